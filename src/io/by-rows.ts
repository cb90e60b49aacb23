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

const BAND = 256;

function transpose(slabs: readonly Float64Array[], width: number, rowCount: number): Float64Array {
  const values = new Float64Array(width * rowCount);
  let first = 0;
  for (const slab of slabs) {
    const rows = Math.min(slab.length / width, rowCount - first);
    // In bands of rows, whose cache lines serve several columns.
    for (let top = 0; top < rows; top += BAND) {
      const bottom = Math.min(rows, top + BAND);
      for (let column = 0; column < width; column++) {
        const start = column * rowCount + first;
        for (let row = top; row < bottom; row++) values[start + row] = slab[row * width + column];
      }
    }
    first += rows;
  }
  return values;
}

/** Reads a file with a line for each patient. */
export function byRows(layout: Layout): TableBuilder {
  const { file, header, delimiter, notation, types, missing } = layout;
  const [width, mark] = [header.length, quickMark(layout)];
  const rowsPerSlab = Math.ceil(Math.min(SLAB_LENGTH / width, 1024));
  const [slabs, lineNumbers, kept]: [Float64Array[], number[], (string | string[])[]] = [[], [], []];
  const texts = new Map<number, (string | null)[]>();
  // An unnamed first column holds row names, which must not become a feature.
  const typeOf = (column: number) =>
    types.get(header[column]) ?? (column === 0 && header[0] === '' ? 'text' : undefined);
  const asText = Uint8Array.from(header, (_, column) => Number(missing.size > 0 || typeOf(column) !== undefined));
  let [row, offset, keptCharacters, overflows] = [0, 0, 0, false];
  let slab: Float64Array;

  const earlierText = (earlier: number, column: number): string | null => {
    const value = slabs[Math.floor(earlier / rowsPerSlab)][(earlier % rowsPerSlab) * width + column];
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
      slab[offset + column] = number ?? NaN;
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
    offset = (row % rowsPerSlab) * width;
    if (offset === 0) slab = slabs[slabs.push(new Float64Array(rowsPerSlab * width)) - 1];
    const count = scanCells(line, delimiter, mark, asText, slab, offset, takeWord);
    if (count < width || overflows) throw wrongWidth(layout, number, count);
    if (keptCharacters < KEPT_CHARACTERS) keptCharacters += kept[kept.push(line) - 1].length;
    row = lineNumbers.push(number);
  };

  const finish = (): Table => {
    const names = uniqueNames(header, layout.warn);
    const table = tableFromBlocks(names, row, [{ kind: 'numeric', values: transpose(slabs, width, row), height: row }]);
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
