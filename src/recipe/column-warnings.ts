// Warnings about new patients' cells. They name the column and the rows, and quote no cell, as they may reach a report.
import type { Warn } from '../core/errors.js';
import { show, showList } from '../core/text.js';

// Further columns share one warning, so that a wide table does not give thousands.
const MOST_NAMED_COLUMNS = 20;

/** Warns once for each column, of the rows found in it. `message` is given a subject, such as 'Column "age" has'. */
export function warnByColumn(
  code: string,
  found: ReadonlyMap<string, readonly number[]>,
  message: (subject: string, rows: readonly number[]) => string,
  warn: Warn,
): void {
  const entries = [...found].filter(([, rows]) => rows.length > 0);
  for (const [column, rows] of entries.slice(0, MOST_NAMED_COLUMNS))
    warn(code, message(`Column ${show(column)} has`, rows), { column, rows });
  const rest = entries.slice(MOST_NAMED_COLUMNS);
  if (rest.length === 0) return;
  const rows = [...new Set(rest.flatMap(([, ofColumn]) => ofColumn))].sort((a, b) => a - b);
  warn(code, message(`Columns ${showList(rest.map(([name]) => name))} have`, rows), { column: rest[0][0], rows });
}

/** Warns of the rows whose levels a step does not know. `treatment` says what it makes of them. */
export function warnOfNewLevels(found: ReadonlyMap<string, readonly number[]>, treatment: string, warn: Warn): void {
  const message = (subject: string): string => `${subject} a level that is new, or was rare in training. ${treatment}`;
  warnByColumn('NEW_LEVEL', found, message, warn);
}
