import type { Block } from '../../data/blocks.js';
import { blankMissingCodes, tableFromBlocks } from '../../data/build.js';
import { blockFromTexts } from '../../data/cells.js';
import { missingCodesOf } from '../../data/missing.js';
import type { Notation } from '../../data/number-text.js';
import type { Table } from '../../data/table.js';
import { detached } from '../lines.js';
import type { WordSink } from '../text/cells.js';
import {
  allocate,
  checkCellCount,
  type Layout,
  needsSpelling,
  numberInCell,
  type Row,
  SLAB_LENGTH,
  type TableBuilder,
  wrongWidth,
} from './layout.js';
import { uniqueNames } from './names.js';
import { cellsOf, READ, rowScanner, spell } from './rows.js';

// The first lines are kept, so that a column which turns out to be text has its digits exactly as they were written.
const KEPT_CHARACTERS = 2 ** 22;

// Not a power of two, at which the cells of a row would crowd into a few cache sets.
const MOST_ROWS_PER_SLAB = 1000;
const COLUMNS_PER_BAND = 64;

// Each slab holds some rows, column after column. A band's columns stay in the cache from one slab to the next.
function joinSlabs(layout: Layout, slabs: readonly Float64Array[], height: number, rowCount: number): Float64Array {
  const width = layout.header.length;
  const values = allocate(layout, width * rowCount);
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
  const { file, header, notations, types, missing } = layout;
  const names = uniqueNames(header, layout.warn);
  const width = header.length;
  const rowsPerSlab = Math.ceil(Math.min(SLAB_LENGTH / width, MOST_ROWS_PER_SLAB));
  const slabs: Float64Array[] = [];
  const lines: number[] = [];
  const kept: Row[] = [];
  const keptCells: string[][] = [];
  const texts: ((string | null)[] | undefined)[] = names.map((name, column) =>
    needsSpelling(layout, name) || (column === 0 && header[0] === '') ? [] : undefined,
  );
  const modes = Uint8Array.from(texts, (cells) => (cells ? READ.asText : READ.quickly));
  let row = 0;
  let offset = 0;
  let keptCharacters = 0;
  let overflows = false;
  let slab: Float64Array;

  const notationOf = (column: number): Notation => notations.exceptions.get(column) ?? notations.usual;
  const earlierText = (earlier: number, column: number): string | null => {
    if (earlier < kept.length) {
      keptCells[earlier] ??= cellsOf(layout, kept[earlier]);
      return detached(keptCells[earlier][column]);
    }
    const value = slabs[Math.floor(earlier / rowsPerSlab)][column * rowsPerSlab + (earlier % rowsPerSlab)];
    return Number.isNaN(value) ? null : spell(layout, column, value);
  };
  const takeWord: WordSink = (column, word) => {
    if (column >= width) {
      overflows ||= word !== '';
      return;
    }
    if (!texts[column]) {
      const number = word === '' ? NaN : numberInCell(layout, word, notationOf(column));
      slab[column * rowsPerSlab + offset] = number ?? NaN;
      if (number !== undefined) return;
      texts[column] = Array.from({ length: row }, (_, earlier) => earlierText(earlier, column));
      modes[column] = READ.asText;
    }
    texts[column].push(detached(word));
  };
  const scan = rowScanner(layout, modes, takeWord);

  const add = (cells: Row, line: number): void => {
    checkCellCount(file, row + 1, width, layout.maxCells);
    offset = row % rowsPerSlab;
    if (offset === 0) slab = slabs[slabs.push(allocate(layout, rowsPerSlab * width)) - 1];
    const count = scan(cells, slab, offset, rowsPerSlab);
    if (count < width || overflows) throw wrongWidth(layout, line, count);
    if (keptCharacters < KEPT_CHARACTERS) keptCharacters += kept[kept.push(cells) - 1].length;
    row = lines.push(line);
  };

  const textBlock = (cells: readonly (string | null)[], column: number): Block =>
    blockFromTexts(cells, {
      name: names[column],
      // An unnamed first column holds row names, which must not become a feature.
      type: types.get(names[column]) ?? (column === 0 && header[0] === '' ? 'text' : undefined),
      notation: notationOf(column),
      missing: missingCodesOf(missing, names[column]),
      line: (at) => lines[at],
      place: (at) => `on line ${lines[at]} of ${file}`,
    });
  const finish = (): Table => {
    const values = joinSlabs(layout, slabs, rowsPerSlab, row);
    const table = tableFromBlocks(names, row, [{ kind: 'numeric', values, height: row }]);
    const blockOf = table.parts.blockOf.slice();
    const columnOf = table.parts.columnOf.slice();
    const blocks: Block[] = [...table.parts.blocks];
    texts.forEach((cells, column) => {
      if (!cells) return;
      blockOf[column] = blocks.push(textBlock(cells, column)) - 1;
      columnOf[column] = 0;
    });
    return blankMissingCodes(table.with({ blocks, blockOf, columnOf }), missing, notations.usual);
  };
  return { add, finish };
}
