import { gather, range } from '../core/arrays.js';
import type { Warn } from '../core/errors.js';
import { plural } from '../core/text.js';
import type { Dataset } from '../data/dataset.js';
import type { Table } from '../data/table.js';
import { codeAt, codesOf } from './cells.js';

function splitBy(table: Table, position: number, rows: number[]): number[][] {
  const first = codeAt(table, position, rows[0]);
  if (rows.every((row) => codeAt(table, position, row) === first)) return [rows];
  const parts = Map.groupBy(rows, (row) => codeAt(table, position, row));
  return [...parts.values()].filter((part) => part.length > 1);
}

// Each column splits the sets of rows that are equal so far, so a table without copies is cleared in a few columns.
function equalRows(table: Table): number[][] {
  let sets = [Array.from(range(table.rowCount))];
  for (let position = 0; position < table.names.length && sets.length > 0; position++) {
    sets = sets.flatMap((rows) => splitBy(table, position, rows));
  }
  return sets;
}

// Patients do coincide in a few coarse columns. A set counts if its values are too rare for that, judged by how many
// other rows have each, with a wide margin since columns are not independent.
function beyondCoincidence(table: Table, sets: readonly number[][]): number[][] {
  const enough = Math.log(1e4 * table.rowCount ** 2);
  const surprise = new Float64Array(sets.length);
  for (let position = 0; position < table.names.length && surprise.some((value) => value < enough); position++) {
    const codes = codesOf(table, position);
    const counts = new Map<number, number>();
    for (const code of codes) counts.set(code, (counts.get(code) ?? 0) + 1);
    sets.forEach((rows, i) => {
      const code = codes[rows[0]];
      if (!Number.isNaN(code)) surprise[i] += Math.log(codes.length / ((counts.get(code) as number) - rows.length + 1));
    });
  }
  return sets.filter((_, i) => surprise[i] >= enough);
}

/** The sets of rows that are equal in every column, and in too many to be so by chance. */
export function findCopies(table: Table): number[][] {
  return beyondCoincidence(table, equalRows(table));
}

/** Warns of rows that are equal in all of `table`'s columns and that folds may part. */
export function auditDuplicates(table: Table, { group }: Dataset, warn: Warn): void {
  const copies = findCopies(table).filter((rows) => !group || rows.some((row) => group[row] !== group[rows[0]]));
  if (copies.length === 0) return;
  const count = copies.reduce((total, rows) => total + rows.length - 1, 0);
  const [first, second] = gather(table.sourceRows(), copies[0]);
  const example =
    first === second ? `${copies[0][0]} and ${copies[0][1]}` : `${first} and ${second} of the table as read`;
  warn(
    'DUPLICATE_ROWS',
    `Found ${plural(count, 'repeated row')}, such as row indices ${example}. A copy in the ` +
      'training rows gives a test row away. Drop the copies, or give them one "group".',
    { rows: copies.flat(), option: 'group' },
  );
}
