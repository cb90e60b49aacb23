import { FEWEST_PATIENTS } from '../core/disclosure.js';
import { type Sheet, withSheets } from '../core/display.js';
import type { Table } from '../data/table.js';

/** What stands in for a count that would single patients out. */
export const TOO_FEW = '<5';

/** The result of `describeData`, laid out for reading. */
export function descriptionSheet(description: Table): Sheet {
  const groups = description.names.slice(3, -2);
  const records = description.toRows();
  const shown = (value: unknown, digits: number): string =>
    typeof value === 'number' && !Number.isNaN(value) ? value.toFixed(digits) : '';
  const rows = records.map((record, i) => [
    record.level === null ? String(record.variable) : `${record.variable}: ${record.level}`,
    ...groups.map((name, column) => String(record[name] ?? (column === 0 ? record.summary : ''))),
    i > 1 && records[i - 1].variable === record.variable ? '' : shown(record.missing, 0),
    shown(record.standardizedDifference, 2),
  ]);
  const summaries = new Set(records.slice(1).flatMap(({ summary, overall }) => (overall === null ? [] : [summary])));
  const isBlurred = rows.some((cells) => cells.slice(1).some((cell) => cell.endsWith(TOO_FEW)));
  const notes = [
    summaries.size > 0 ? `Cells give ${[...summaries].join(' or ')}.` : '',
    `SMD is the standardised mean difference${groups.length > 3 ? ', the greatest between any two classes' : ''}.`,
    isBlurred
      ? `Counts under ${FEWEST_PATIENTS} are hidden. Those marked ~ are rounded to keep them so, and their percentages and SMD are approximate.`
      : '',
  ];
  return { header: ['', 'Overall', ...groups.slice(1), 'Missing', 'SMD'], rows, notes: [notes.join(' ').trim()] };
}

/** Makes a table of `describeData`'s columns print in full. */
export function asDescription(table: Table): Table {
  return withSheets(table, (description) => [descriptionSheet(description)]);
}
