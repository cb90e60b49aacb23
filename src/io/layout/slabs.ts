// Stores rows of numbers column after column, though the count of rows is not known until the end.
import { allocate, type Layout, SLAB_LENGTH } from './layout.js';

/** Room for some rows. Cell (row, column) is at `column x height + row - firstRow`. */
export interface Slab {
  readonly values: Float64Array;
  readonly height: number;
  readonly firstRow: number;
}

// Not a power of two, at which the cells of a row would crowd into a few cache sets.
const MOST_ROWS_PER_SLAB = 1000;
const COLUMNS_PER_BAND = 64;
const SPARE_ROWS = 1.05;
// A table keeps its slab's spare room, unless that is more than this.
const MOST_WASTE = 1.25;
const MOST_EXPECTED_CELLS = 2 ** 28;

/** The slab to follow `last`. The first has room for all the rows that are expected, so that none need be joined. */
export function nextSlab(layout: Layout, last: Slab | undefined): Slab {
  const { header, expectedRows = 0, maxCells = Infinity } = layout;
  const usual = Math.ceil(Math.min(SLAB_LENGTH / header.length, MOST_ROWS_PER_SLAB));
  const expected = Math.ceil(SPARE_ROWS * expectedRows) | 1;
  const trustsEstimate =
    !last && expectedRows > 0 && expected * header.length <= Math.min(maxCells, MOST_EXPECTED_CELLS);
  const height = trustsEstimate ? expected : usual;
  return { values: allocate(layout, height * header.length), height, firstRow: last ? last.firstRow + last.height : 0 };
}

/** The first rows of the slabs as one array, column after column. The slabs are used up. */
export function joinSlabs(layout: Layout, slabs: readonly Slab[], rowCount: number): Float64Array {
  const width = layout.header.length;
  if (slabs.length === 1 && slabs[0].height <= MOST_WASTE * rowCount) {
    const [{ values, height }] = slabs;
    for (let column = 1; column < width; column++)
      values.copyWithin(column * rowCount, column * height, column * height + rowCount);
    return values.subarray(0, width * rowCount);
  }
  const joined = allocate(layout, width * rowCount);
  // A band's columns stay in the cache from one slab to the next.
  for (let left = 0; left < width; left += COLUMNS_PER_BAND) {
    for (const { values, height, firstRow } of slabs) {
      const rows = Math.min(height, rowCount - firstRow);
      for (let column = left; column < Math.min(width, left + COLUMNS_PER_BAND); column++) {
        const from = column * height;
        const to = column * rowCount + firstRow;
        if (rows > 32) joined.set(values.subarray(from, from + rows), to);
        else for (let row = 0; row < rows; row++) joined[to + row] = values[from + row];
      }
    }
  }
  return joined;
}
