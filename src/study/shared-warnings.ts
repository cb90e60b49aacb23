import type { Warning } from '../core/errors.js';
import { plural, showList } from '../core/text.js';

/** Warnings with a count in place of their rows. That a given row has an unusual value is a fact about a patient. */
export function withoutRows(warnings: readonly Warning[]): Warning[] {
  return warnings.map(({ rows, ...warning }) =>
    rows
      ? {
          ...warning,
          message: warning.message.replace(`at row index ${showList(rows)}`, `in ${plural(rows.length, 'row')}`),
        }
      : warning,
  );
}
