// What a data set remembers of the table that it was made from. None of it is sent to a worker or written as JSON.
import type { DatasetOptions } from './dataset-options.js';
import type { Table } from './table.js';

/** Rows that were left out for one reason. */
export interface RowsLeftOut {
  /** Such as "no outcome". */
  readonly reason: string;
  readonly rows: number;
}

/** What became of the table's rows. */
export interface RowFlow {
  readonly read: number;
  readonly leftOut: readonly RowsLeftOut[];
  readonly used: number;
}

/** What a data set made of one column. */
export interface ColumnReport {
  readonly name: string;
  /** `excluded` is the user's choice, and `left out` the data set's. */
  readonly role: 'feature' | 'outcome' | 'group' | 'excluded' | 'left out';
  /** How it was read and why, in words that quote no patient's value: "numbers in mmol/L; 999 is missing". */
  readonly read: string;
}

/** Where a data set came from. */
export interface Origin {
  /** Every column of the table, as it was read, on all of its rows. */
  readonly table: Table;
  /** The rows of that table that the data set has. */
  readonly rows: Int32Array;
  readonly leftOut: readonly RowsLeftOut[];
  /** The options that `dataset` was given. `outcome` and `group` may be arrays of patients' values. */
  readonly options: DatasetOptions;
  /** Some of the table's columns, with spellings merged and missing codes blanked. */
  readonly read: (names: readonly string[]) => Table;
  readonly columns: () => ColumnReport[];
}
