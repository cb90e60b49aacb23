import { DxError, type Warn } from '../core/errors.js';
import { plural } from '../core/text.js';
import type { ColumnType } from '../data/cells.js';
import type { Notation } from '../data/number-text.js';
import type { Table } from '../data/table.js';
import { badLine } from './lines.js';

/** What is known of a delimited file once its header has been read. */
export interface Layout {
  readonly file: string;
  readonly header: readonly string[];
  readonly delimiter: string;
  readonly notation: Notation;
  readonly types: ReadonlyMap<string, ColumnType>;
  /** The user's own codes for "missing". */
  readonly missing: ReadonlySet<string>;
  readonly maxCells: number | undefined;
  readonly warn: Warn;
}

/** Builds a table from the lines under a header. */
export interface TableBuilder {
  readonly add: (line: string, number: number) => void;
  readonly finish: () => Table;
}

/** Lines are stored in slabs of about this many numbers, as their count is not known beforehand. */
export const SLAB_LENGTH = 2 ** 19;

const MOST_LINES = 1e7;

/** Whether a line holds nothing but delimiters, quotes and space. */
export function isBlank(line: string): boolean {
  return !/[^\s,;|"]/.test(line);
}

/** The decimal mark for `scanCells`; none where a quick reading could be wrong. */
export function quickMark({ notation, delimiter }: Layout): number {
  return notation.dotInDoubt || notation.decimal === delimiter ? -1 : notation.decimal.charCodeAt(0);
}

/** The error for a line with too few or too many cells. */
export function wrongWidth({ file, header }: Layout, number: number, count: number): DxError {
  const remedy =
    'Give every line a cell for each column, and quote cells that hold the delimiter; or set "delimiter" or "skip".';
  return badLine(file, number, `has ${plural(count, 'cell')}, but the header has ${header.length}. ${remedy}`);
}

/** Refuses a table that has grown past the limit. */
export function checkCellCount({ file, header, maxCells = 5e8 }: Layout, lines: number): void {
  if (lines > MOST_LINES)
    throw new DxError('TOO_LARGE', `${file} has more than ${MOST_LINES} lines. Read a part of it.`);
  if (lines * header.length > maxCells)
    throw new DxError('TOO_LARGE', `${file} has more than ${maxCells} cells. Raise "maxCells" if you have the memory.`);
}
