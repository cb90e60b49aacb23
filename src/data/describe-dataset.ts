import { sum } from '../core/arrays.js';
import type { Sheet } from '../core/display.js';
import type { Warning } from '../core/errors.js';
import { checkOption } from '../core/options.js';
import type { Target } from '../core/target.js';
import { plural } from '../core/text.js';
import { readFeatures, reportColumns } from './features.js';
import type { ColumnReport, Origin, RowFlow } from './origin.js';
import { aTable, Table } from './table.js';
import { columnLines, howRead } from './table-sheet.js';

/** The parts of a data set that describe it. */
export interface Described {
  readonly table: Table;
  /** @internal */
  readonly origin?: () => Origin;
}

/** How each column of a data set's table was read, and whether it is used. Of a table: what `dataset` would do. */
export function describeColumns(data: Described | Table): ColumnReport[] {
  if (data instanceof Table) return reportColumns(data, readFeatures(data, false), {});
  checkOption('describeColumns', 'data', data?.table, { ...aTable(), allowed: 'a table or a data set' });
  return columnReports(data);
}

function columnReports({ origin, table }: Described): ColumnReport[] {
  if (origin) return origin().columns();
  return table.names.map((name, position) => ({ name, role: 'feature', read: howRead(table.blockAt(position)) }));
}

/** How many rows were read, how many were left out and why, and how many are used. */
export function rowFlow(data: Described): RowFlow {
  // Unpacked here, as the published types would otherwise name the internal field.
  const { origin } = data;
  const used = data.table.rowCount;
  if (!origin) return { read: used, leftOut: [], used };
  const { table, leftOut } = origin();
  const rows = table.rowCount - used - sum(leftOut.map((each) => each.rows));
  const all = rows > 0 ? [...leftOut, { reason: 'not chosen', rows }] : leftOut;
  return { read: table.rowCount, leftOut: all.map((each) => ({ ...each })), used };
}

/** Columns on a data set's rows, be they features or not. Spellings and missing codes are read as in features. */
export function columnsOf({ origin, table }: Described, names: readonly string[]): Table {
  if (!origin || names.every((name) => table.has(name))) return table.select(names);
  const { table: source, read, rows } = origin();
  // Features that were made from a column, as a systolic pressure is, are not in the table that was read.
  const made = names.filter((name) => table.has(name) && !source.has(name));
  return made
    .reduce(
      (all, name) => all.withColumn(name, table.kind(name) === 'numeric' ? table.numbers(name) : table.strings(name)),
      read(names.filter((name) => !made.includes(name))).take(rows),
    )
    .select(names);
}

/** A data set as it prints: its rows, its classes, and how each column was read. */
export function datasetSheets(data: Described & Target & { readonly warnings: readonly Warning[] }): Sheet[] {
  const { read, leftOut, used } = rowFlow(data);
  const counts = data.classes.map(
    (label, index) => `${label}: ${data.outcome.filter((code) => code === index).length}`,
  );
  const omitted = leftOut.map(({ reason, rows }) => `${rows} (${reason})`).join(', ');
  const columns = columnReports(data).map(({ name, role, read }): [string, string] => [
    name,
    role === 'feature' ? read : `${role}: ${read}`,
  ]);
  return [
    {
      title: `Data set of ${plural(used, 'row')} and ${plural(data.table.names.length, 'feature')}`,
      notes: [`Classes: ${counts.join(', ')}`, ...(omitted ? [`Of ${read} rows read, left out ${omitted}`] : [])],
    },
    { title: 'How each column was read', notes: columnLines(columns) },
    { notes: data.warnings.map(({ message }) => message) },
  ];
}
