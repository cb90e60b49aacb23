import { aString, checkOption, checkOptions, oneOf, type Rules } from '../../core/options.js';
import type { Table } from '../../data/table.js';
import { readText } from '../decode.js';
import type { TableBuilder } from '../layout/layout.js';
import { type LayoutOptions, layoutRules } from '../layout/options.js';
import { isBlank } from '../layout/rows.js';
import { isSampleFull, type TableJob, tableReader } from '../layout/table-reader.js';
import { type LineSink, splitLines } from '../lines.js';
import { type OpenFile, openFile, type Source } from '../source.js';
import { findDelimiter } from './delimiter.js';
import { joinRecords, type Quotes, type RecordJoiner } from './records.js';

/** Options of `readCsv` and `parseCsv`. What is not given is worked out from the file's first lines. */
export interface CsvOptions extends LayoutOptions {
  /** One character. A comma, semicolon, tab, bar or space is found by itself. */
  delimiter?: string;
  /** How a quote inside a quoted cell is written: as two, or after a backslash. With `none`, quotes are plain text. */
  quotes?: Quotes;
}

/** Takes delimited text in pieces. */
export interface CsvReader {
  readonly push: (text: string) => void;
  readonly finish: () => Table;
}

/** The rules of the options. */
export function csvRules(): Rules<CsvOptions> {
  const delimiter = {
    allowed: 'one character that is no quote or part of a number',
    test: (value: unknown) => typeof value === 'string' && /^[^"\r\n\d.+-]$/.test(value),
  };
  return { delimiter, quotes: oneOf('double', 'backslash', 'none'), ...layoutRules() };
}

/** A reader that holds back the first lines until it knows their delimiter. */
export function csvReader(job: TableJob & { readonly options: CsvOptions }): CsvReader {
  const { file, options } = job;
  const held: Parameters<LineSink>[] = [];
  const sample: string[] = [];
  let length = 0;
  let stated: string | undefined;
  let started: { records: RecordJoiner; table: TableBuilder } | undefined;

  const start = (): NonNullable<typeof started> => {
    const dialect = { ...findDelimiter(sample, options.delimiter ?? stated), quotes: options.quotes };
    const table = tableReader({ ...job, delimiter: dialect.delimiter });
    const records = joinRecords(file, dialect, table.add);
    for (const line of held.splice(0)) records.add(...line);
    return { records, table };
  };
  const lines = splitLines(file, (line, number, ending) => {
    if (started) return started.records.add(line, number, ending);
    if (number <= (options.skip ?? 0) || (sample.length === 0 && isBlank(line))) return;
    // Excel's way to state the delimiter.
    if (sample.length === 0 && /^"?sep=."?[,;\t]*$/i.test(line)) {
      stated = line[line.indexOf('=') + 1];
      return;
    }
    held.push([line, number, ending]);
    length += line.length;
    if (!isBlank(line)) sample.push(line);
    if (isSampleFull(Math.max(sample.length, held.length / 100), length)) started = start();
  });
  const finish = (): Table => {
    lines.end();
    const { records, table } = started ?? start();
    records.end();
    return table.finish();
  };
  return { push: lines.push, finish };
}

/** A table from an open file of delimited text. */
export async function readDelimited(owner: string, file: OpenFile, options: CsvOptions): Promise<Table> {
  const reader = csvReader({ owner, file: file.name, size: file.size, options });
  for await (const text of readText(file, options.encoding)) reader.push(text);
  return reader.finish();
}

/** A table from delimited text. */
export function parseCsv(text: string, options: CsvOptions = {}): Table {
  const owner = 'parseCsv';
  checkOption(owner, 'text', text, aString());
  const reader = csvReader({
    owner,
    file: 'the text',
    size: text.length,
    options: checkOptions(owner, options, csvRules()),
  });
  reader.push(text);
  return reader.finish();
}

/** A table from a delimited file, which is streamed, and unpacked if it is gzip. */
export async function readCsv(source: Source, options: CsvOptions = {}): Promise<Table> {
  const checked = checkOptions('readCsv', options, csvRules());
  return readDelimited('readCsv', await openFile('readCsv', source, checked), checked);
}
