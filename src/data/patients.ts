// Counting patients, not rows: one patient's five visits do not make a value common.
import { dropMissing } from '../core/arrays.js';
import { FEWEST_PATIENTS } from '../core/disclosure.js';

// Fewer groups than this, or larger ones on average, are sites or batches, and not patients.
const FEWEST_GROUPS = 10;
const MOST_VISITS = 30;

/** Who each row is. */
export interface Visits {
  /** A number for each row, equal where the patient is the same. */
  readonly ids: Int32Array;
  /** The same patient's row before this one, or -1. */
  readonly previous: Int32Array;
}

/** The patients of a data set whose groups are patients or families. Undefined if each row is its own. */
export function patientsOf({ group }: { readonly group?: Int32Array }): Visits | undefined {
  if (!group) return undefined;
  const latest = new Map<number, number>();
  const previous = group.map((id, row) => {
    const before = latest.get(id) ?? -1;
    latest.set(id, row);
    return before;
  });
  const arePatients = latest.size >= FEWEST_GROUPS && group.length <= MOST_VISITS * latest.size;
  return arePatients && latest.size < group.length ? { ids: group, previous } : undefined;
}

/**
 * A column's values without NaN, for the functions of core/disclosure.ts. A value that fewer than five patients share
 * is kept once for each of them. It may reorder `values`.
 */
export function presentValues(values: Float64Array, patients: Visits | undefined): Float64Array {
  if (patients?.previous.some((before, row) => values[before] === values[row])) {
    for (const rows of Map.groupBy(values.keys(), (row) => values[row]).values()) {
      if (rows.length < FEWEST_PATIENTS) continue;
      const holders = new Set(rows.map((row) => patients.ids[row])).size;
      if (holders < FEWEST_PATIENTS) for (const row of rows.slice(holders)) values[row] = NaN;
    }
  }
  return dropMissing(values);
}
