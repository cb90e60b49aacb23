import { collectWarnings, DxError, type Warn } from '../core/errors.js';
import { aBoolean, aRecord, aString, checkOption, checkOptions, listOf, oneOf, wholeNumber } from '../core/options.js';
import { plural, show } from '../core/text.js';
import { checkTypes, type TableOptions } from '../data/build.js';
import { numberFromText } from '../data/number-text.js';
import type { Table } from '../data/table.js';
import { byColumns } from './by-columns.js';
import { byRows } from './by-rows.js';
import { splitCells } from './cells.js';
import { findDelimiter, findHeader, findNotation } from './dialect.js';
import { isBlank, type TableBuilder } from './layout.js';
import { badLine, splitLines } from './lines.js';
import { type ReadOptions, readRules, type Source, sourceName, streamText } from './source.js';

/** Options of `readCsv` and `parseCsv`. What is not given is worked out from the file's first lines. */
export interface CsvOptions extends ReadOptions, TableOptions {
  /** One character. A comma, semicolon, tab or bar is found by itself. */
  delimiter?: string;
  decimal?: '.' | ',';
  /** How many lines stand above the header. */
  skip?: number;
  /** With false, the columns are called x0, x1, … */
  header?: boolean;
  /** Codes for a missing value, such as `'-999'`, beside the usual ones. */
  missing?: readonly string[];
  /** The file has a line for each feature and a column for each sample. The samples' names become the column `sample`. */
  transpose?: boolean;
}

type Line = readonly [text: string, number: number];

const SAMPLE_LINES = 200;
const SAMPLE_CHARACTERS = 2 ** 17;

function checkCsvOptions(owner: string, options: CsvOptions): CsvOptions {
  const delimiter = {
    allowed: 'one character that is no quote or part of a number',
    test: (value: unknown) => typeof value === 'string' && /^[^"\n\d.+-]$/.test(value),
  };
  return checkOptions(owner, options, {
    delimiter,
    decimal: oneOf('.', ','),
    skip: wholeNumber(0),
    header: aBoolean(),
    missing: listOf(aString()),
    transpose: aBoolean(),
    types: aRecord(),
    ...readRules(),
  });
}

// Spreadsheets add empty columns at the right, and R leaves the row names without a header cell.
function fitHeader(given: readonly string[], body: readonly string[][]): string[] {
  const used = (cells: readonly string[]): number => cells.findLastIndex((cell) => cell !== '') + 1;
  const widest = body.reduce((most, cells) => Math.max(most, used(cells)), 0);
  const hasRowNames =
    widest === given.length + 1 &&
    body.every(({ length }) => length === widest) &&
    new Set(body.map(([name]) => name)).size === body.length;
  return hasRowNames ? ['', ...given] : given.slice(0, Math.max(used(given), widest));
}

function startTable(
  owner: string,
  file: string,
  sample: readonly Line[],
  options: CsvOptions,
  warn: Warn,
): TableBuilder {
  const lines = sample.filter(([text]) => !/^"?sep=."?$/i.test(text));
  if (lines.length === 0) throw new DxError('BAD_FILE', `There is no table in ${file}: it is empty.`);
  const delimiter = options.delimiter ?? findDelimiter(lines.map(([text]) => text));
  const rows = lines.map(([text]) => splitCells(text, delimiter));
  const top = options.skip === undefined && options.header !== false ? findHeader(rows) : 0;
  if (top > 0)
    warn(
      'TITLE_SKIPPED',
      `Skipped ${plural(top, 'line')} above the header, from ${show(lines[0][0])}. Set "skip" if that is wrong.`,
    );
  const first = options.header === false ? top : top + 1;
  const body = rows.slice(first);
  const notation = options.decimal ? { decimal: options.decimal, certain: true } : findNotation(body, delimiter);
  if (
    options.header === undefined &&
    !options.transpose &&
    rows[top].every((cell) => numberFromText(cell, notation) !== undefined)
  ) {
    throw badLine(
      file,
      lines[top][1],
      'holds numbers, not column names. Set "header" to false if there are none, or to true.',
    );
  }
  const header = options.header === false ? rows[0].map((_, position) => `x${position}`) : fitHeader(rows[top], body);
  if (options.transpose && header.length < 2) throw badLine(file, lines[top][1], 'names no samples.');
  const types = checkTypes(owner, options.types, options.transpose ? undefined : header);
  const layout = {
    file,
    header,
    delimiter,
    notation,
    types,
    missing: new Set(options.missing),
    maxCells: options.maxCells,
    warn,
  };
  const builder = options.transpose ? byColumns(layout) : byRows(layout);
  for (const [text, number] of lines.slice(first)) builder.add(text, number);
  return builder;
}

function csvReader(
  owner: string,
  file: string,
  options: CsvOptions,
): { push: (text: string) => void; finish: () => Table } {
  const { warnings, warn } = collectWarnings();
  const sample: Line[] = [];
  let characters = 0;
  let builder: TableBuilder | undefined;
  const { push, end } = splitLines(file, true, (line, number) => {
    if (number <= (options.skip ?? 0) || isBlank(line)) return;
    if (builder) return builder.add(line, number);
    characters += line.length;
    if (sample.push([line, number]) >= SAMPLE_LINES || (characters > SAMPLE_CHARACTERS && sample.length > 5)) {
      builder = startTable(owner, file, sample, options, warn);
    }
  });
  const finish = (): Table => {
    end();
    return (builder ?? startTable(owner, file, sample, options, warn)).finish().with({ warnings });
  };
  return { push, finish };
}

/** A table from delimited text. */
export function parseCsv(text: string, options: CsvOptions = {}): Table {
  checkOption('parseCsv', 'text', text, aString());
  const reader = csvReader('parseCsv', 'the text', checkCsvOptions('parseCsv', options));
  reader.push(text);
  return reader.finish();
}

/** A table from a delimited file, which is streamed, and unpacked if it is gzip. */
export async function readCsv(source: Source, options: CsvOptions = {}): Promise<Table> {
  const reader = csvReader('readCsv', sourceName(source), checkCsvOptions('readCsv', options));
  await streamText('readCsv', source, options, reader.push);
  return reader.finish();
}
