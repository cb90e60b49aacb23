import { DxError, type Warn } from '../../core/errors.js';
import { isList } from '../../core/options.js';
import { plural } from '../../core/text.js';
import type { ColumnType } from '../../data/cells.js';
import { namesCodes } from '../../data/column-names.js';
import { type MissingOption, missingCodesOf } from '../../data/missing.js';
import { isIdentifier, type Notation, numberFromText } from '../../data/number-text.js';
import type { Table } from '../../data/table.js';
import { badLine } from '../lines.js';
import { unreadable } from '../source.js';
import type { Notations } from './notation.js';

/** A line of delimited text, or cells that a workbook or an SPSS file has already told into numbers and text. */
export type Row = string | readonly (string | number)[];

/** What is known of a table once its header has been read. */
export interface Layout {
  readonly file: string;
  readonly header: readonly string[];
  /** Absent where rows come already cut into cells. */
  readonly delimiter?: string;
  readonly notations: Notations;
  readonly types: ReadonlyMap<string, ColumnType>;
  /** The user's own codes for "missing". */
  readonly missing?: MissingOption;
  readonly maxCells?: number;
  /** About how many rows there will be, where the file's size tells. */
  readonly expectedRows?: number;
  /** In a file with a line for each feature: the positions of the columns that are no samples. */
  readonly annotations?: readonly number[];
  readonly warn: Warn;
}

/** Builds a table from the rows under a header. */
export interface TableBuilder {
  readonly add: (row: Row, line: number) => void;
  readonly finish: () => Table;
}

/** Rows are stored in slabs of about this many numbers, as their count is not known beforehand. */
export const SLAB_LENGTH = 2 ** 19;

const MOST_LINES = 1e7;

/** Room for a file's numbers. */
export function allocate({ file }: Layout, length: number): Float64Array {
  try {
    return new Float64Array(length);
  } catch (cause) {
    throw unreadable(file, cause);
  }
}

/** Whether a column's cells must be kept as they are written, even if all are numbers. */
export function needsSpelling({ types, missing }: Layout, name: string): boolean {
  return types.has(name) || namesCodes(name) || (!isList(missing) && missingCodesOf(missing, name) !== undefined);
}

/** The number in a cell that the quick reading passed over; NaN if it is missing; undefined if it is a word. */
export function numberInCell({ missing }: Layout, cell: string, notation: Notation): number | undefined {
  if (Array.isArray(missing) && missing.includes(cell)) return NaN;
  return isIdentifier(cell) ? undefined : numberFromText(cell, notation);
}

/** The error for a line with too few or too many cells. */
export function wrongWidth({ file, header }: Layout, line: number, count: number): DxError {
  const remedy =
    'Give every line a cell for each column, and quote cells that hold the delimiter; or set "delimiter" or "skip".';
  return badLine(file, line, `has ${plural(count, 'cell')}, but the header has ${header.length}. ${remedy}`, {
    option: 'delimiter',
  });
}

/** Refuses a table that is past the limits. */
export function checkCellCount(file: string, lines: number, width: number, maxCells = 5e8): void {
  if (lines > MOST_LINES)
    throw new DxError('TOO_LARGE', `${file} has more than ${MOST_LINES} lines. Read a part of it.`);
  if (lines * width <= maxCells) return;
  throw new DxError('TOO_LARGE', `${file} has more than ${maxCells} cells. Raise "maxCells" if you have the memory.`, {
    option: 'maxCells',
  });
}
