import { collectWarnings, DxError } from '../core/errors.js';
import { aRecord, checkOptions } from '../core/options.js';
import { checkTypes, type TableOptions } from '../data/build.js';
import { blockFromTexts } from '../data/cells.js';
import type { Table } from '../data/table.js';
import { byColumns } from './by-columns.js';
import { splitCells } from './cells.js';
import { isBlank, type Layout, type TableBuilder } from './layout.js';
import { badLine, splitLines } from './lines.js';
import { type ReadOptions, readRules, type Source, sourceName, streamText } from './source.js';

// GEO packs each sample's characteristics to the top, so one line may hold different keys: each cell is read alone.
function startProbes(layout: Layout, characteristics: readonly string[][]): TableBuilder {
  const count = layout.header.length - 1;
  const columns = new Map<string, (string | null)[]>();
  for (const cells of characteristics) {
    cells.slice(1, count + 1).forEach((cell, sample) => {
      if (cell === '') return;
      const colon = cell.includes(': ') ? cell.indexOf(': ') : cell.indexOf(':');
      const key = colon > 0 ? cell.slice(0, colon).trim() : 'characteristic';
      let name = key === 'sample' ? 'sample_2' : key;
      for (let use = 2; columns.get(name)?.[sample]; use++) name = `${key}_${use}`;
      const values = columns.get(name) ?? new Array(count).fill(null);
      values[sample] = cell.slice(colon + 1);
      columns.set(name, values);
    });
  }
  const place = (sample: number): string => `for sample ${layout.header[sample + 1]} of ${layout.file}`;
  return byColumns(
    layout,
    new Map(
      Array.from(columns, ([name, texts]) => [
        name,
        blockFromTexts(texts, { name, type: layout.types.get(name), place }),
      ]),
    ),
  );
}

/** A table from a GEO series matrix file, streamed: a row per sample, with `sample`, its characteristics, then the probes. */
export async function readSeriesMatrix(
  source: Source,
  options: ReadOptions & Pick<TableOptions, 'types'> = {},
): Promise<Table> {
  const owner = 'readSeriesMatrix';
  const { maxCells } = checkOptions(owner, options, { ...readRules(), types: aRecord() });
  const file = sourceName(source);
  const types = checkTypes(owner, options.types);
  const { warnings, warn } = collectWarnings();
  const characteristics: string[][] = [];
  let part = 'description' as 'description' | 'table' | 'end';
  let probes = 0;
  let builder: TableBuilder | undefined;
  let unchecked: [string, number] | undefined;

  const { push, end } = splitLines(file, false, (line, number) => {
    if (isBlank(line)) return;
    if (part === 'end') throw badLine(file, number, 'follows the end of the table. Give one series matrix at a time.');
    if (part === 'description') {
      if (/^"?!sample_characteristics/i.test(line)) characteristics.push(splitCells(line, '\t'));
      if (/^"?!series_matrix_table_begin/i.test(line)) part = 'table';
    } else if (builder) {
      // A line waits for the next, so that a download which broke off is called cut short and not ragged.
      if (unchecked) builder.add(...unchecked);
      if (/^"?!series_matrix_table_end/i.test(line)) part = 'end';
      else {
        unchecked = [line, number];
        probes = probes + 1;
      }
    } else {
      const header = splitCells(line.trimEnd(), '\t');
      if (header.length < 2) throw badLine(file, number, 'should name the samples, with tabs between them.');
      const notation = { decimal: '.', certain: false } as const;
      builder = startProbes(
        { file, header, delimiter: '\t', notation, types, missing: new Set(), maxCells, warn },
        characteristics,
      );
    }
  });
  await streamText(owner, source, options, push);
  end();

  if (part === 'description')
    throw new DxError('BAD_FILE', `${file} has no "!series_matrix_table_begin": it is cut short, or no series matrix.`);
  if (part === 'table' || !builder)
    throw new DxError('BAD_FILE', `${file} is cut short: its table has no end marker. Download it again.`);
  if (probes === 0) {
    throw new DxError(
      'BAD_FILE',
      `${file} holds no values. They are in the series' supplementary files: read those with readCsv and "transpose".`,
    );
  }
  return builder.finish().with({ warnings });
}
