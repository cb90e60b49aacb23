import type { Block } from '../../data/blocks.js';
import { blankMissingCodes, tableFromBlocks } from '../../data/build.js';
import { blockFromTexts } from '../../data/cells.js';
import { missingCodesOf } from '../../data/missing.js';
import type { Notation } from '../../data/number-text.js';
import type { Table } from '../../data/table.js';
import { detached } from '../lines.js';
import type { WordSink } from '../text/cells.js';
import {
  checkCellCount,
  type Layout,
  needsSpelling,
  numberInCell,
  type Row,
  type TableBuilder,
  wrongWidth,
} from './layout.js';
import { uniqueNames } from './names.js';
import { cellsOf, READ, rowScanner, spell } from './rows.js';
import { joinSlabs, nextSlab, type Slab } from './slabs.js';

// The first lines are kept, so that a column which turns out to be text has its digits exactly as they were written.
const KEPT_CHARACTERS = 2 ** 22;

// A label that repeats is stored once, which spares the garbage collector.
const MOST_SHARED_LABELS = 4096;

/** Reads a file with a line for each patient. */
export function byRows(layout: Layout): TableBuilder {
  const { file, header, notations, types, missing } = layout;
  const names = uniqueNames(header, layout.warn);
  const width = header.length;
  const slabs: Slab[] = [];
  const lines: number[] = [];
  const kept: Row[] = [];
  const labels = new Map<string, string>();
  const keptCells: string[][] = [];
  const texts: ((string | null)[] | undefined)[] = names.map((name, column) =>
    needsSpelling(layout, name) || (column === 0 && header[0] === '') ? [] : undefined,
  );
  const modes = Uint8Array.from(texts, (cells) => (cells ? READ.asText : READ.quickly));
  let row = 0;
  let keptCharacters = 0;
  let overflows = false;
  let slab: Slab;

  const notationOf = (column: number): Notation => notations.exceptions.get(column) ?? notations.usual;
  const earlierTexts = (column: number): (string | null)[] => {
    const cells: (string | null)[] = [];
    for (const { values, height, firstRow } of slabs) {
      for (let earlier = firstRow; earlier < Math.min(row, firstRow + height); earlier++) {
        const value = values[column * height + earlier - firstRow];
        if (earlier < kept.length) keptCells[earlier] ??= cellsOf(layout, kept[earlier]);
        cells.push(keptCells[earlier]?.[column] ?? (Number.isNaN(value) ? null : spell(layout, column, value)));
      }
    }
    return cells;
  };
  const shared = (word: string): string => {
    const known = labels.get(word);
    if (known !== undefined) return known;
    const label = detached(word);
    if (labels.size < MOST_SHARED_LABELS) labels.set(label, label);
    return label;
  };
  const takeWord: WordSink = (column, word) => {
    if (column >= width) {
      overflows ||= word !== '';
      return;
    }
    if (!texts[column]) {
      const number = word === '' ? NaN : numberInCell(layout, word, notationOf(column));
      slab.values[column * slab.height + row - slab.firstRow] = number ?? NaN;
      if (number !== undefined) return;
      texts[column] = earlierTexts(column);
      modes[column] = READ.asText;
    }
    texts[column].push(shared(word));
  };
  const scan = rowScanner(layout, modes, takeWord);

  const add = (cells: Row, line: number): void => {
    checkCellCount(file, row + 1, width, layout.maxCells);
    if (row === 0 || row === slab.firstRow + slab.height) slab = slabs[slabs.push(nextSlab(layout, slabs.at(-1))) - 1];
    const count = scan(cells, slab.values, row - slab.firstRow, slab.height);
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
    const values = joinSlabs(layout, slabs, row);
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
