import type { Block } from '../../data/blocks.js';
import { blankMissingCodes, tableFromBlocks } from '../../data/build.js';
import { blockFromTexts } from '../../data/cells.js';
import { missingCodesOf } from '../../data/missing.js';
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
import { cellsOf, READ, rowScanner } from './rows.js';

/**
 * Reads a file with a line for each feature, and the samples in its header. Each line is already a column of the
 * table, so the slabs become its storage and nothing is copied. `described` are columns to put after `sample`.
 */
export function byColumns(layout: Layout, described: ReadonlyMap<string, Block> = new Map()): TableBuilder {
  const { file, header, types, missing, annotations = [] } = layout;
  const notation = layout.notations.usual;
  const modes = new Uint8Array(header.length);
  for (const position of [0, ...annotations]) modes[position] = READ.asText;
  const samples = header.flatMap((_, position) => (modes[position] === READ.asText ? [] : [position]));
  const height = samples.length;
  const sampleNames = samples.map((position) => header[position]);
  const names = ['sample', ...described.keys()];
  const blocks = [
    blockFromTexts(sampleNames, { name: 'sample', type: 'text', place: () => '' }),
    ...described.values(),
  ];
  const numbers = new Float64Array(header.length);
  let slab: Float64Array = new Float64Array(0);
  let start = 0;
  let offset = 0;
  let name = '';
  let hasWords = false;
  let overflows = false;

  const closeRun = (): void => {
    if (offset > start) blocks.push({ kind: 'numeric', values: slab.subarray(start, offset), height });
    start = offset;
  };
  const takeWord: WordSink = (position, word) => {
    if (position === 0) name = detached(word);
    else if (position >= header.length) overflows ||= word !== '';
    else if (modes[position] !== READ.asText) {
      const number = numberInCell(layout, word, notation);
      hasWords ||= number === undefined;
      numbers[position] = number ?? NaN;
    }
  };
  const scan = rowScanner(layout, modes, takeWord);
  const sampleNumbers = numbers.subarray(1);

  const add = (row: Row, line: number): void => {
    checkCellCount(file, names.length, header.length, layout.maxCells);
    if (offset === slab.length) {
      closeRun();
      slab = allocate(layout, height * Math.ceil(Math.min(SLAB_LENGTH / height, 4 * names.length)));
      start = 0;
      offset = 0;
    }
    hasWords = false;
    const count = scan(row, numbers, 0, 1);
    if (count < header.length || overflows) throw wrongWidth(layout, line, count);
    names.push(name);
    if (!hasWords && !needsSpelling(layout, name)) {
      if (annotations.length === 0) slab.set(sampleNumbers, offset);
      else for (let i = 0; i < height; i++) slab[offset + i] = numbers[samples[i]];
      offset += height;
      return;
    }
    closeRun();
    const cells = cellsOf(layout, row);
    const column = { name, type: types.get(name), notation, missing: missingCodesOf(missing, name) };
    blocks.push(
      blockFromTexts(
        samples.map((position) => detached(cells[position])),
        { ...column, line: () => line, place: () => `on line ${line} of ${file}` },
      ),
    );
  };

  const finish = (): Table => {
    closeRun();
    return blankMissingCodes(tableFromBlocks(uniqueNames(names, layout.warn), height, blocks), missing, notation);
  };
  return { add, finish };
}
