import type { Block } from '../data/blocks.js';
import { tableFromBlocks } from '../data/build.js';
import { blockFromTexts } from '../data/cells.js';
import { isIdentifier, numberFromText } from '../data/number-text.js';
import type { Table } from '../data/table.js';
import { scanCells, splitCells, type WordSink } from './cells.js';
import { checkCellCount, type Layout, quickMark, SLAB_LENGTH, type TableBuilder, wrongWidth } from './layout.js';
import { detached } from './lines.js';
import { uniqueNames } from './names.js';

// The first lines are kept, so that a column which turns out to be text has its digits exactly as they were written.
const KEPT_CHARACTERS = 2 ** 22;

// Not a power of two, at which the cells of a row would crowd into a few cache sets.
const MOST_ROWS_PER_SLAB = 1000;
const COLUMNS_PER_BAND = 64;

// Each slab holds some rows, column after column. A band's columns stay in the cache from one slab to the next.
function joinSlabs(slabs: readonly Float64Array[], width: number, height: number, rowCount: number): Float64Array {
  const values = new Float64Array(width * rowCount);
  for (let left = 0; left < width; left += COLUMNS_PER_BAND) {
    slabs.forEach((slab, index) => {
      const rows = Math.min(height, rowCount - index * height);
      for (let column = left; column < Math.min(width, left + COLUMNS_PER_BAND); column++) {
        const from = column * height;
        const to = column * rowCount + index * height;
        if (rows > 32) values.set(slab.subarray(from, from + rows), to);
        else for (let row = 0; row < rows; row++) values[to + row] = slab[from + row];
      }
    });
  }
  return values;
}

/** Reads a file with a line for each patient. */
export function byRows(layout: Layout): TableBuilder {
  const { file, header, delimiter, notation, types, missing } = layout;
  const width = header.length;
  const mark = quickMark(layout);
  const rowsPerSlab = Math.ceil(Math.min(SLAB_LENGTH / width, MOST_ROWS_PER_SLAB));
  const slabs: Float64Array[] = [];
  const lineNumbers: number[] = [];
  const kept: (string | string[])[] = [];
  const texts = new Map<number, (string | null)[]>();
  // An unnamed first column holds row names, which must not become a feature.
  const typeOf = (column: number) =>
    types.get(header[column]) ?? (column === 0 && header[0] === '' ? 'text' : undefined);
  const asText = Uint8Array.from(header, (_, column) => Number(missing.size > 0 || typeOf(column) !== undefined));
  let row = 0;
  let offset = 0;
  let keptCharacters = 0;
  let overflows = false;
  let slab: Float64Array;

  const earlierText = (earlier: number, column: number): string | null => {
    const value = slabs[Math.floor(earlier / rowsPerSlab)][column * rowsPerSlab + (earlier % rowsPerSlab)];
    if (Number.isNaN(value)) return null;
    if (typeof kept[earlier] === 'string') kept[earlier] = splitCells(kept[earlier] as string, delimiter);
    return kept[earlier]?.[column] ?? String(value).replace('.', notation.decimal);
  };
  const takeWord: WordSink = (column, word) => {
    if (column >= width) {
      overflows ||= word !== '';
      return;
    }
    const text = missing.has(word) ? '' : word;
    if (!texts.has(column)) {
      const number = typeOf(column) || isIdentifier(text) ? undefined : numberFromText(text, notation);
      slab[column * rowsPerSlab + offset] = number ?? NaN;
      if (number !== undefined) return;
      texts.set(
        column,
        Array.from({ length: row }, (_, earlier) => earlierText(earlier, column)),
      );
      asText[column] = 1;
    }
    texts.get(column)?.push(detached(text));
  };

  const add = (line: string, number: number): void => {
    checkCellCount(layout, row + 1);
    offset = row % rowsPerSlab;
    if (offset === 0) slab = slabs[slabs.push(new Float64Array(rowsPerSlab * width)) - 1];
    const count = scanCells(line, delimiter, mark, asText, slab, offset, rowsPerSlab, takeWord);
    if (count < width || overflows) throw wrongWidth(layout, number, count);
    if (keptCharacters < KEPT_CHARACTERS) keptCharacters += kept[kept.push(line) - 1].length;
    row = lineNumbers.push(number);
  };

  const finish = (): Table => {
    const names = uniqueNames(header, layout.warn);
    const table = tableFromBlocks(names, row, [
      { kind: 'numeric', values: joinSlabs(slabs, width, rowsPerSlab, row), height: row },
    ]);
    const blockOf = table.parts.blockOf.slice();
    const columnOf = table.parts.columnOf.slice();
    const blocks: Block[] = [...table.parts.blocks];
    for (const [column, cells] of texts) {
      const place = (at: number): string => `on line ${lineNumbers[at]} of ${file}`;
      blockOf[column] =
        blocks.push(blockFromTexts(cells, { name: names[column], type: typeOf(column), notation, place })) - 1;
      columnOf[column] = 0;
    }
    return table.with({ blocks, blockOf, columnOf });
  };
  return { add, finish };
}
