import type { Warn } from '../core/errors.js';
import { show } from '../core/text.js';
import type { Table } from './table.js';

const PATIENT_NAME =
  /^((patient|subject|participant|person|donor|individual)[\s._-]*(id|no|num|number|code)?|id|mrn|seqn|eid)$/i;
// Identifiers come before the measurements, and a table may have 500,000 of those.
const COLUMNS_SEARCHED = 200;
const FEWEST_PATIENTS = 5;

/** Warns if a column that names patients, feature or not, has one in several of the given rows. */
export function warnOfRepeatedPatients(table: Table, rows: Int32Array, warn: Warn): void {
  for (const name of table.names.slice(0, COLUMNS_SEARCHED).filter((each) => PATIENT_NAME.test(each))) {
    const patients = table
      .take(rows)
      .strings(name)
      .filter((patient) => patient !== null);
    const distinct = new Set(patients).size;
    if (distinct === patients.length || distinct < FEWEST_PATIENTS) continue;
    const found = `Column ${show(name)} has only ${distinct} different values in ${patients.length} rows.`;
    warn(
      'REPEATED_PATIENTS',
      `${found} If it names patients, set group: ${show(name)}; otherwise their rows leak across folds and flatter every figure.`,
    );
  }
}
