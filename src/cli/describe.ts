import { formatNumber, type Sheet, withSheets } from '../core/display.js';
import { plural } from '../core/text.js';
import { dataset, describeColumns, rowFlow } from '../entries/data.js';
import { readTable } from '../entries/io.js';
import { describeData } from '../entries/study.js';
import { asFlags } from './as-flags.js';
import type { Call } from './command.js';
import { datasetOptions, readingOptions } from './data-flags.js';

function sheetOf(title: string, records: readonly object[]): Sheet {
  const text = (cell: unknown): string => (typeof cell === 'number' ? formatNumber(cell) : String(cell ?? ''));
  return {
    title,
    header: Object.keys(records[0] ?? {}),
    rows: records.map((record) => Object.values(record).map(text)),
  };
}

/** `dxlearn describe`. */
export async function run(call: Call): Promise<void> {
  const table = await readTable(call.files[0], readingOptions(call));
  const data = call.has('outcome') && dataset(table, datasetOptions(call, table));
  const rows = data ? rowFlow(data) : { read: table.rowCount, leftOut: [], used: table.rowCount };
  const columns = describeColumns(data || table);
  const summary = data && describeData(data).toRows();
  const { warnings } = data || table;
  const description = withSheets({ rows, columns, summary, warnings }, () => [
    {
      title: `Read ${plural(rows.read, 'row')}.`,
      notes: rows.leftOut.map((part) => `Left out ${part.rows}: ${part.reason}`),
    },
    sheetOf('Columns', columns),
    ...(summary ? [sheetOf('Table 1', summary)] : []),
    { notes: warnings.map(({ code, message }) => `${code}: ${asFlags(message, call.flags)}`) },
  ]);
  console.log(call.has('json') ? JSON.stringify(description) : String(description));
}
