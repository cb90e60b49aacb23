// One pass over a wide table gives all that variances and per-column regressions need.
import type { Table } from '../data/table.js';
import { columnsKernels } from '../kernels/columns.js';
import { padded, withWorkspace } from '../kernels/workspace.js';

/**
 * A column's sums over the rows that have a value, after one of those values is taken from them all. One object
 * serves every column, so do not keep it.
 */
export interface Moments {
  sum: number;
  squares: number;
  /** The inner product with each direction. */
  readonly products: Float64Array;
  /** The rows that have no value. */
  readonly gaps: number[];
}

// A block of columns should fit the first-level cache.
const CELLS_PER_BLOCK = 3072;

// Neighbours in storage are copied in one move.
function readColumns(table: Table, positions: Int32Array, from: number, count: number, out: Float64Array): void {
  const { blockOf, columnOf } = table.parts;
  for (let j = 0, run = 1; j < count; j += run, run = 1) {
    const first = positions[from + j];
    const { values, height, rows } = table.numberBlockAt(first);
    for (; !rows && j + run < count; run++) {
      const next = positions[from + j + run];
      if (blockOf[next] !== blockOf[first] || columnOf[next] !== columnOf[first] + run) break;
    }
    if (run === 1) table.readNumbers(first, out, j * table.rowCount);
    else out.set(values.subarray(columnOf[first] * height, (columnOf[first] + run) * height), j * height);
  }
}

// Filled with the value that the kernel takes away, a gap adds nothing to any sum.
function fillGaps(block: Float64Array, start: number, height: number, gaps: number[]): void {
  let filler = 0;
  for (let row = height - 1; row >= 0; row--) {
    if (Number.isNaN(block[start + row])) gaps.push(row);
    else filler = block[start + row];
  }
  for (const row of gaps) block[start + row] = filler;
}

/** Shows `visit` the moments of each numeric column, and its index among the positions. */
export function visitMoments(
  table: Table,
  positions: Int32Array,
  directions: readonly Float64Array[],
  visit: (moments: Moments, index: number) => void,
): void {
  const height = table.rowCount;
  const [stride, passes] = [padded(height), Math.max(1, directions.length)];
  const width = Math.ceil(CELLS_PER_BLOCK / (height + 1));
  const lengths = { block: width * height, along: passes * stride, out: 3 * passes * width };
  withWorkspace(columnsKernels, lengths, ({ shiftedMoments }, { block, along, out }) => {
    for (let d = 0; d < directions.length; d++) along.set(directions[d], d * stride);
    const [blockAt, alongAt, outAt] = [block.byteOffset, along.byteOffset, out.byteOffset];
    const measure = (j: number, count: number): void => {
      for (let d = 0; d < passes; d++) {
        const target = outAt + 24 * (j * passes + d);
        shiftedMoments(target, 24 * passes, blockAt + 8 * j * height, count, 8 * height, alongAt + 8 * d * stride);
      }
    };
    const moments: Moments = { sum: NaN, squares: NaN, products: new Float64Array(directions.length), gaps: [] };
    for (let from = 0; from < positions.length; from += width) {
      const count = Math.min(width, positions.length - from);
      readColumns(table, positions, from, count, block);
      measure(0, count);
      for (let j = 0, at = 0; j < count; j++, at += 3 * passes) {
        if (moments.gaps.length > 0) moments.gaps.length = 0;
        if (Number.isNaN(out[at])) {
          fillGaps(block, j * height, height, moments.gaps);
          measure(j, 1);
        }
        moments.sum = out[at];
        moments.squares = out[at + 1];
        for (let d = 0; d < directions.length; d++) moments.products[d] = out[at + 3 * d + 2];
        visit(moments, from + j);
      }
    }
  });
}
