import type { Block } from '../data/blocks.js';
import { tableFromBlocks } from '../data/build.js';
import { blockFromTexts } from '../data/cells.js';
import { isIdentifier, numberFromText } from '../data/number-text.js';
import type { Table } from '../data/table.js';
import { scanCells, splitCells, type WordSink } from './cells.js';
import { checkCellCount, type Layout, quickMark, SLAB_LENGTH, type TableBuilder, wrongWidth } from './layout.js';
import { detached } from './lines.js';
import { uniqueNames } from './names.js';

/**
 * Reads a file with a line for each feature, and the samples in its header. Each line is already a column of the
 * table, so the slabs become its storage and nothing is copied. `described` are columns to put after `sample`.
 */
export function byColumns(layout: Layout, described: ReadonlyMap<string, Block> = new Map()): TableBuilder {
  const { file, header, delimiter, notation, types, missing } = layout;
  const height = header.length - 1;
  const mark = quickMark(layout);
  const names = ['sample', ...described.keys()];
  const blocks = [
    blockFromTexts(header.slice(1), { name: 'sample', type: 'text', place: () => '' }),
    ...described.values(),
  ];
  const asText = new Uint8Array(header.length).fill(Number(missing.size > 0)).fill(1, 0, 1);
  let slab = new Float64Array(0);
  let start = 0;
  let offset = 0;
  let name = '';
  let hasWords = false;
  let overflows = false;

  const closeRun = (): void => {
    if (offset > start) blocks.push({ kind: 'numeric', values: slab.subarray(start, offset), height });
    start = offset;
  };
  const takeWord: WordSink = (index, word) => {
    if (index === 0) name = detached(word);
    else if (index > height) overflows ||= word !== '';
    else {
      const number = missing.has(word) ? NaN : isIdentifier(word) ? undefined : numberFromText(word, notation);
      hasWords ||= number === undefined;
      slab[offset + index - 1] = number ?? NaN;
    }
  };

  const add = (line: string, number: number): void => {
    checkCellCount(layout, names.length);
    if (offset === slab.length) {
      closeRun();
      slab = new Float64Array(height * Math.ceil(Math.min(SLAB_LENGTH / height, 4 * names.length)));
      start = 0;
      offset = 0;
    }
    hasWords = false;
    const count = scanCells(line, delimiter, mark, asText, slab, offset - 1, 1, takeWord);
    if (count <= height || overflows) throw wrongWidth(layout, number, count);
    names.push(name);
    const type = types.size > 0 ? types.get(name) : undefined;
    if (!hasWords && !type) {
      offset += height;
      return;
    }
    closeRun();
    const cells = splitCells(line, delimiter)
      .slice(1, height + 1)
      .map((cell) => (missing.has(cell) ? null : detached(cell)));
    blocks.push(blockFromTexts(cells, { name, type, notation, place: () => `on line ${number} of ${file}` }));
  };

  const finish = (): Table => {
    closeRun();
    return tableFromBlocks(uniqueNames(names, layout.warn), height, blocks);
  };
  return { add, finish };
}
