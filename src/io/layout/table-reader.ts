// Turns rows into a table, whether they are lines of text or rows of a sheet.
import { collectWarnings, DxError, type Warn } from '../../core/errors.js';
import { showList } from '../../core/text.js';
import { checkTypes } from '../../data/build.js';
import { missingColumns } from '../../data/header.js';
import { resemblesNumber } from '../../data/number-text.js';
import type { Table } from '../../data/table.js';
import { badLine } from '../lines.js';
import { splitCells } from '../text/cells.js';
import { findAnnotations } from './annotations.js';
import { byColumns } from './by-columns.js';
import { byRows } from './by-rows.js';
import { withoutFooter } from './footer.js';
import { findHeader, type SampleRow } from './header.js';
import type { Layout, Row, TableBuilder } from './layout.js';
import { uniqueNames } from './names.js';
import { findNotations, fixedNotation } from './notation.js';
import { type LayoutOptions, typesOf } from './options.js';
import { isBlank } from './rows.js';

/** Where rows come from, and what is to be made of them. */
export interface TableJob {
  /** The function that the user called. */
  readonly owner: string;
  readonly file: string;
  readonly options: LayoutOptions;
  readonly delimiter?: string;
  /** The length of the text, if it is known. */
  readonly size?: number;
  /** Takes the place of `byRows`. */
  readonly build?: (layout: Layout) => TableBuilder;
}

type NumberedRow = readonly [row: Row, line: number];

const SAMPLE_ROWS = 200;
const SAMPLE_CHARACTERS = 2 ** 17;
const FEWEST_SAMPLE_ROWS = 6;

/** Whether so many first rows, of such a total length, are enough to tell a file's layout. */
export function isSampleFull(rows: number, length: number): boolean {
  return rows >= SAMPLE_ROWS || (length > SAMPLE_CHARACTERS && rows >= FEWEST_SAMPLE_ROWS);
}

function annotationsOf(
  { options }: TableJob,
  names: readonly string[],
  body: readonly SampleRow[],
  warn: Warn,
): number[] {
  const absent = options.annotations?.filter((name) => !names.includes(name)) ?? [];
  if (absent.length > 0) throw missingColumns(names, absent);
  if (options.annotations) return options.annotations.map((name) => names.indexOf(name));
  const found = findAnnotations(
    names,
    body.map(({ cells }) => cells),
  );
  if (found.length > 0) {
    const list = showList(found.map((position) => names[position]));
    const message = `Left out ${list}, which describe the features and are no samples. Set "annotations" if that is wrong.`;
    warn('TITLE_SKIPPED', message, { column: names[found[0]], option: 'annotations' });
  }
  return found;
}

function startTable(job: TableJob, first: readonly NumberedRow[], warn: Warn): TableBuilder {
  const { owner, file, options, delimiter } = job;
  const { transpose, missing, maxCells } = options;
  if (first.length === 0) throw new DxError('BAD_FILE', `There is no table in ${file}: it is empty.`);
  const sample = first.map(
    ([row, line]): SampleRow =>
      typeof row === 'string'
        ? { cells: splitCells(row, delimiter as string), line, startsQuoted: row.startsWith('"') }
        : { cells: row.map(String), line },
  );
  const { names: header, line, firstRow } = findHeader(file, sample, options, warn);
  const body = sample.slice(firstRow);
  const annotations = transpose ? annotationsOf(job, header, body, warn) : [];
  if (transpose && header.length - annotations.length < 2) throw badLine(file, line, 'names no samples.');

  // What a sheet stores as a number says nothing of how its text is written.
  const written = first.slice(firstRow).map(([row], i) => (typeof row === 'string' ? body[i].cells : row));
  const textAt = (cells: Row, j: number): string => (typeof cells[j] === 'string' ? cells[j] : '');
  const columns = transpose
    ? [written.flatMap((cells) => header.map((_, j) => (j === 0 || annotations.includes(j) ? '' : textAt(cells, j))))]
    : header.map((_, j) => written.map((cells) => textAt(cells, j)));
  const found = options.decimal ? fixedNotation(options.decimal) : findNotations(columns, delimiter);
  const notations = transpose ? { usual: found.exceptions.get(0) ?? found.usual, exceptions: new Map() } : found;

  const types = transpose
    ? checkTypes(owner, options.types)
    : typesOf(
        owner,
        options,
        uniqueNames(header, () => {}),
      );
  const sampled = first.slice(firstRow).reduce((sum, [row]) => sum + row.length + 1, 0);
  const expectedRows = job.size && sampled > 0 ? (job.size * body.length) / sampled : undefined;
  const layout = { expectedRows, file, header, delimiter, notations, types, missing, maxCells, annotations, warn };
  const firsts = body.map(({ cells }) => cells[0]);
  const builder = withoutFooter(layout, (transpose ? byColumns : (job.build ?? byRows))(layout), {
    // Under numbers for names, a row of data might equal the header.
    headerRow: header.some(resemblesNumber) || header.length < 2 ? undefined : first.find(([, at]) => at === line)?.[0],
    mayTotal:
      header.length > 1 && (new Set(firsts).size === firsts.length || firsts.slice(0, -1).every(resemblesNumber)),
  });
  for (const [row, at] of first.slice(firstRow)) builder.add(row, at);
  return builder;
}

/** A builder that takes every row of a file, and finds the header and the notation from the first of them. */
export function tableReader(job: TableJob): TableBuilder {
  const { warnings, warn } = collectWarnings();
  const sample: NumberedRow[] = [];
  let length = 0;
  let builder: TableBuilder | undefined;
  const add = (row: Row, line: number): void => {
    if (line <= (job.options.skip ?? 0) || isBlank(row)) return;
    if (builder) builder.add(row, line);
    else {
      length += row.length;
      if (isSampleFull(sample.push([row, line]), length)) builder = startTable(job, sample, warn);
    }
  };
  const finish = (): Table => (builder ?? startTable(job, sample, warn)).finish().with({ warnings });
  return { add, finish };
}
