import { sum } from '../core/arrays.js';
import type { Dataset } from './dataset.js';
import type { ColumnReport, RowFlow } from './origin.js';
import type { Table } from './table.js';
import { howRead } from './table-sheet.js';

/** How each column of a data set's table was read, and whether it is used. */
export function describeColumns({ origin, table }: Dataset): ColumnReport[] {
  if (origin) return origin().columns();
  return table.names.map((name, position) => ({ name, role: 'feature', read: howRead(table.blockAt(position)) }));
}

/** How many rows were read, how many were left out and why, and how many are used. */
export function rowFlow({ origin, rowCount: used }: Dataset): RowFlow {
  if (!origin) return { read: used, leftOut: [], used };
  const { table, leftOut } = origin();
  const others = table.rowCount - used - sum(leftOut.map(({ rows }) => rows));
  return {
    read: table.rowCount,
    leftOut: others > 0 ? [...leftOut, { reason: 'not chosen', rows: others }] : leftOut,
    used,
  };
}

/** Columns on a data set's rows, be they features or not. */
export function columnsOf({ origin, table }: Dataset, names: readonly string[]): Table {
  if (!origin || names.every((name) => table.has(name))) return table.select(names);
  return origin().table.select(names).take(origin().rows);
}
