import { collectWarnings, DxError } from '../../core/errors.js';
import { aRecord, checkOptions } from '../../core/options.js';
import { checkTypes, type TableOptions } from '../../data/build.js';
import { blockFromTexts } from '../../data/cells.js';
import { aMissingOption, missingCodesOf } from '../../data/missing.js';
import type { Table } from '../../data/table.js';
import { readText } from '../decode.js';
import { byColumns } from '../layout/by-columns.js';
import type { Layout, TableBuilder } from '../layout/layout.js';
import { fixedNotation } from '../layout/notation.js';
import { isBlank } from '../layout/rows.js';
import { badLine, checkLineLength, splitLines } from '../lines.js';
import { openFile, type ReadOptions, readRules, type Source } from '../source.js';
import { splitCells } from '../text/cells.js';
import { type SampleLine, sampleColumns } from './characteristics.js';

const SAMPLE_LINE = /^"?!sample_(title|source_name|characteristics)(?:_ch(\d))?\b/i;
const TABLE_END = /^"?!series_matrix_table_end/i;

function startProbes(layout: Layout, description: readonly string[]): TableBuilder {
  const { file, header, types, missing } = layout;
  const lines = description.flatMap((line): SampleLine[] => {
    const [, field, channel] = SAMPLE_LINE.exec(line) ?? [];
    const cells = field ? splitCells(line, '\t').slice(1) : [];
    return field ? [{ field: field.toLowerCase() as SampleLine['field'], channel, cells }] : [];
  });
  const place = (sample: number): string => `for sample ${header[sample + 1]} of ${file}`;
  const blocks = Array.from(sampleColumns(lines, header.length - 1), ([name, texts]) => {
    const type = types.get(name) ?? (name === 'title' ? 'text' : undefined);
    return [name, blockFromTexts(texts, { name, type, missing: missingCodesOf(missing, name), place })] as const;
  });
  return byColumns(layout, new Map(blocks));
}

/**
 * A table from a GEO series matrix file, streamed. Each sample is a row, with `sample`, its characteristics, `title`,
 * `source_name`, and then the probes.
 */
export async function readSeriesMatrix(source: Source, options: ReadOptions & TableOptions = {}): Promise<Table> {
  const owner = 'readSeriesMatrix';
  const rules = { ...readRules(), types: aRecord(), missing: aMissingOption() };
  const { maxCells, missing, encoding } = checkOptions(owner, options, rules);
  const types = checkTypes(owner, options.types);
  const opened = await openFile(owner, source, options);
  const file = opened.name;
  const { warnings, warn } = collectWarnings();
  const description: string[] = [];
  let part = 'description' as 'description' | 'table' | 'end';
  let continues = false;
  let builder: TableBuilder | undefined;
  let waiting: [string, number] | undefined;

  const describe = (line: string, number: number): void => {
    if (/^"?!series_matrix_table_begin/i.test(line)) part = 'table';
    else if (/^"?!/.test(line)) description.push(/^"?!sample_/i.test(line) ? line : '');
    else if (continues && description.at(-1)) {
      // A carriage return inside a field does not end its line.
      description[description.length - 1] += `\r${line}`;
      checkLineLength(file, number, description[description.length - 1].length);
    }
  };
  const readHeader = (line: string, number: number): TableBuilder => {
    const accessions = description.find((each) => /^"?!sample_geo_accession/i.test(each));
    const header = splitCells((TABLE_END.test(line) ? (accessions ?? line) : line).trimEnd(), '\t');
    if (header.length < 2) throw badLine(file, number, 'should name the samples, with tabs between them.');
    const layout = { file, header, delimiter: '\t', notations: fixedNotation(), types, missing, maxCells, warn };
    return startProbes(layout, description);
  };
  const { push, end } = splitLines(file, (line, number, ending) => {
    if (part === 'description') describe(line, number);
    else if (isBlank(line)) return;
    else if (part === 'end')
      throw badLine(file, number, 'follows the end of the table. Give one series matrix at a time.');
    else {
      // A line waits for the next, so that a download which broke off is called cut short and not ragged.
      if (waiting) builder?.add(...waiting);
      if (TABLE_END.test(line)) part = 'end';
      else if (builder) waiting = [line, number];
      builder ??= readHeader(line, number);
    }
    continues = ending === '\r';
  });
  for await (const text of readText(opened, encoding)) push(text);
  end();

  if (part === 'description')
    throw new DxError('BAD_FILE', `${file} has no "!series_matrix_table_begin": it is cut short, or no series matrix.`);
  if (part === 'table' || !builder)
    throw new DxError('BAD_FILE', `${file} is cut short: its table has no end marker. Download it again.`);
  if (!waiting) {
    const remedy = `They are in its supplementary files: read those with readTable and "transpose", then use joinTables.`;
    warn('NO_VALUES', `The series holds no values, so the table has only its samples. ${remedy}`);
  }
  return builder.finish().with({ warnings });
}
