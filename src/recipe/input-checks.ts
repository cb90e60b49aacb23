// What is doubtful about new patients: values outside the training range, and gaps.
import { DxError, type Warn } from '../core/errors.js';
import { show, showList } from '../core/text.js';
import { codesOf } from '../data/levels.js';
import type { Table } from '../data/table.js';
import { warnByColumn } from './column-warnings.js';
import type { InputSchema } from './input-schema.js';

// A value is refused this many widths of the training range beyond it: the most on the side of a long tail.
const FEWEST_WIDTHS = 4;
const MOST_WIDTHS = 20;
// A measurement whose least value is at least this share of its median keeps away from zero, as height does.
const CLEAR_OF_ZERO = 1 / 4;
// There, a value this many times smaller than the least is refused too.
const TIMES_TOO_SMALL = 5;
// A measurement is skewed if it reaches this many times further above its median than below.
const SKEWED = 3;

/** The values of a numeric input beyond which a wrong unit, or a code for "missing", is likelier than a patient. */
export function plausibleRange({ least, greatest, medians, whole }: InputSchema, input: number): [number, number] {
  const low = least[input];
  const high = greatest[input];
  // A model learns nothing from a constant, so no value of it can mislead.
  if (!(high > low)) return [-Infinity, Infinity];
  const median = medians[input];
  const reach = (tail: number, other: number): number =>
    (high - low) * Math.min(MOST_WIDTHS, Math.max(FEWEST_WIDTHS, tail / other));
  const isSmallCount = whole[input] === 1 && low <= TIMES_TOO_SMALL;
  const keepsFromZero = low > 0 && low >= CLEAR_OF_ZERO * median && !isSmallCount;
  // A count or a skewed concentration cannot be negative, so -1 or -9 is a code.
  const stopsAtZero = low >= 0 && (whole[input] === 1 || high - median > SKEWED * (median - low));
  const floor = keepsFromZero ? low / TIMES_TOO_SMALL : stopsAtZero ? 0 : -Infinity;
  return [Math.max(floor, low - reach(median - low, high - median)), high + reach(high - median, median - low)];
}

function atRows(rows: readonly number[], rowCount: number): string {
  return rowCount > 1 ? ` at row index ${showList(rows)}` : '';
}

function refuseFar(schema: InputSchema, input: number, value: number, row: number, rowCount: number): never {
  const column = schema.names[input];
  const found = `Column ${show(column)} has ${value}${atRows([row], rowCount)}`;
  const usual = `far outside the training range of ${schema.least[input]} to ${schema.greatest[input]}`;
  const remedy = 'Check its unit, and give null for a missing value. If it is right, set "extrapolate".';
  throw new DxError('FAR_OUTSIDE_RANGE', `${found}, ${usual}. ${remedy}`, { column, row, option: 'extrapolate' });
}

function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/**
 * Looks over conformed patients, and returns the inputs that each row lacks. A value far outside the training range
 * is refused, unless `extrapolate` is set. Warnings quote no value, as they may reach a report.
 */
export function checkInputs(
  schema: InputSchema,
  table: Table,
  extrapolate: boolean,
  warn: Warn,
): (readonly string[])[] {
  const { names, least, greatest } = schema;
  const { rowCount } = table;
  const none: string[] = Object.freeze([]) as never;
  const lacking = new Array<string[]>(rowCount).fill(none);
  const lack = (row: number, name: string): void => {
    if (lacking[row] === none) lacking[row] = [name];
    else lacking[row].push(name);
  };
  const outside = new Map<string, number[]>();
  const farOutside = new Map<string, number[]>();
  const values = new Float64Array(rowCount);
  names.forEach((name, i) => {
    if (Number.isNaN(least[i])) {
      const { codes } = codesOf(table, i);
      for (let row = 0; row < rowCount; row++) if (codes[row] < 0) lack(row, name);
      return;
    }
    const low = least[i];
    const high = greatest[i];
    table.readNumbers(i, values);
    for (let row = 0; row < rowCount; row++) {
      const value = values[row];
      if (value >= low && value <= high) continue;
      if (Number.isNaN(value)) {
        lack(row, name);
        continue;
      }
      const [floor, ceiling] = plausibleRange(schema, i);
      const isFar = value < floor || value > ceiling;
      if (isFar && !extrapolate) refuseFar(schema, i, value, row, rowCount);
      addTo(isFar ? farOutside : outside, name, row);
    }
  });

  warnByColumn(
    'FAR_OUTSIDE_RANGE',
    farOutside,
    (subject, rows) =>
      `${subject} a value many times beyond the training range${atRows(rows, rowCount)}. Do not trust the answer until its unit is checked.`,
    warn,
  );
  warnByColumn(
    'OUTSIDE_RANGE',
    outside,
    (subject, rows) =>
      `${subject} a value outside the training range${atRows(rows, rowCount)}. The model is extrapolating.`,
    warn,
  );
  const rows: number[] = [];
  for (let row = 0; row < rowCount; row++) if (lacking[row].length > names.length / 2) rows.push(row);
  if (rows.length > 0) {
    const message = `Most inputs are missing${atRows(rows, rowCount)}, so the answer says little about the patient.`;
    warn('MOSTLY_MISSING', message, { column: lacking[rows[0]][0], rows });
  }
  return lacking;
}
