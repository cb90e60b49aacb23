import { withSheets } from '../core/display.js';
import { distinctWarnings } from '../core/errors.js';
import { plural } from '../core/text.js';
import { dataset, describeColumns, rowFlow } from '../entries/data.js';
import { readTable } from '../entries/io.js';
import { describeData } from '../entries/study.js';
import { auditData } from '../entries/validate.js';
import { descriptionSheet } from '../study/description-sheet.js';
import { asFlags } from './as-flags.js';
import type { Call } from './command.js';
import { datasetOptions, readingOptions } from './data-flags.js';

const ROLE_WIDTH = 'left out'.length;

/** `dxlearn describe`. */
export async function run(call: Call): Promise<void> {
  const table = await readTable(call.files[0], readingOptions(call));
  const data = call.has('outcome') ? dataset(table, datasetOptions(call, table)) : undefined;
  const rows = data ? rowFlow(data) : { read: table.rowCount, leftOut: [], used: table.rowCount };
  const columns = describeColumns(data ?? table);
  const summary = data && describeData(data);
  const width = columns.reduce((widest, { name }) => Math.max(widest, name.length), 0);
  const warnings = data ? distinctWarnings([...data.warnings, ...auditData(data)]) : table.warnings;
  const description = withSheets({ rows, columns, summary: summary?.toRows(), warnings }, () => [
    {
      title: `Read ${plural(rows.read, 'row')}.`,
      notes: rows.leftOut.map((part) => `Left out ${part.rows}: ${part.reason}`),
    },
    {
      title: 'Columns',
      notes: columns.map(({ name, role, read }) => `${name.padEnd(width)}   ${role.padEnd(ROLE_WIDTH)}   ${read}`),
    },
    ...(summary ? [{ ...descriptionSheet(summary), title: 'Table 1' }] : []),
    { notes: warnings.map(({ code, message }) => `${code}: ${asFlags(message, call.flags)}`) },
  ]);
  console.log(call.has('json') ? JSON.stringify(description) : String(description));
}
