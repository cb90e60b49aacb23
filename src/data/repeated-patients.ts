import { dropMissing, groupBy, mean, range, sum } from '../core/arrays.js';
import type { Warn } from '../core/errors.js';
import { show } from '../core/text.js';
import type { Table } from './table.js';

const PATIENT_NAME =
  /^((patient|subject|participant|person|donor|individual)[\s._-]*(id|no|num|number|code)?|(p|pt|pat|u?subj|r)[\s._-]*id|id|mrn|seqn|eid)$/i;
// Identifiers come before the measurements, and a table may have 500,000 of those.
const COLUMNS_SEARCHED = 200;
const FEWEST_PATIENTS = 5;
// Without such a name, a column needs this many repeats, in sets this small, nearly all of one outcome.
const FEWEST_REPEATS = 20;
const MOST_ROWS_EACH = 12;
const LEAST_AGREEMENT = 0.95;

function looksLikePatients(patients: Map<string | null, number[]>, outcome: Float64Array, isNumeric: boolean): boolean {
  const sets = [...patients.values()];
  const repeats = sets.flatMap(([first, ...rest]) => rest.map((row) => Number(outcome[row] === outcome[first])));
  if (repeats.length < FEWEST_REPEATS || repeats.length > (MOST_ROWS_EACH - 1) * sets.length) return false;
  // With a rare class most rows agree anyway, so that class must repeat too.
  const shared = [0, 1].every((label) =>
    sets.some((rows) => rows.length > 1 && rows.every((row) => outcome[row] === label)),
  );
  if (!shared || mean(repeats) < LEAST_AGREEMENT) return false;
  if (!isNumeric) return true;
  // A measurement that the outcome was cut from agrees too, but its rows are scattered and its classes part at a value.
  const labels = [...patients].sort(([a], [b]) => Number(a) - Number(b)).map(([, rows]) => outcome[rows[0]]);
  const changes = sum(labels.map((label, i) => Number(i > 0 && label !== labels[i - 1])));
  const areTogether = sets.every((rows) => rows[rows.length - 1] - rows[0] < rows.length);
  return areTogether || changes > labels.length / 10;
}

/** Warns of a column that names patients, by its name or, if it is no feature, by its shape, and has one in several rows. */
export function warnOfRepeatedPatients(
  table: Table,
  features: Table,
  rows: Int32Array,
  outcome: Float64Array,
  warn: Warn,
): void {
  const first = table.pick(range(Math.min(COLUMNS_SEARCHED, table.names.length)));
  const featureNames = new Set(features.names.slice(0, COLUMNS_SEARCHED));
  for (const name of first.names) {
    const isNamed = PATIENT_NAME.test(name);
    if (!isNamed && featureNames.has(name)) continue;
    const column = first.select([name]).take(rows);
    const isNumeric = column.kind(name) === 'numeric';
    // A fraction shows a measurement, and spares turning the column into text.
    if (!isNamed && isNumeric && !dropMissing(column.numbers(name)).every(Number.isInteger)) continue;
    const cells = column.strings(name);
    const patients = groupBy(cells.keys(), (row) => cells[row]);
    const count = cells.length - (patients.get(null)?.length ?? 0);
    patients.delete(null);
    if (patients.size === count || patients.size < FEWEST_PATIENTS) continue;
    if (!isNamed && !looksLikePatients(patients, outcome, isNumeric)) continue;
    const found = `Column ${show(name)} has only ${patients.size} different values in ${count} rows.`;
    warn(
      'REPEATED_PATIENTS',
      `${found} If it names patients, set group: ${show(name)}; otherwise their rows leak across folds and flatter every figure.`,
    );
  }
}
