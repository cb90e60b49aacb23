// A category with an indicator for every level always has one too many. A plain fit takes the last as the reference,
// which changes no prediction and no odds ratio, so it is not worth a warning.
import type { Table } from '../../../data/table.js';

const ROUNDING = 1e-9;

// Indicators may have been scaled on the way, so each is measured from its least value to its greatest.
function addUpToOne(table: Table, names: readonly string[]): boolean {
  const totals = new Float64Array(table.rowCount);
  for (const name of names) {
    const values = table.numbers(name);
    const least = values.reduce((a, b) => Math.min(a, b));
    const greatest = values.reduce((a, b) => Math.max(a, b));
    for (let row = 0; row < totals.length; row++) totals[row] += (values[row] - least) / (greatest - least);
  }
  return totals.every((total) => Math.abs(total - 1) < ROUNDING);
}

// Either side of `column=level` may hold an "=" of its own, as in "age=>=65".
function isLastLevel(table: Table, name: string): boolean {
  const last = table.position(name);
  return [...name.matchAll(/=/g)].some(({ index }) => {
    const prefix = name.slice(0, index + 1);
    let first = last;
    while (table.names[first - 1]?.startsWith(prefix)) first--;
    return first < last && addUpToOne(table, table.names.slice(first, last + 1));
  });
}

/** Some columns that follow from earlier ones, less each category's last level and its products with other columns. */
export function withoutReferenceLevels(table: Table, aliased: readonly string[]): string[] {
  const references = aliased.filter((name) => isLastLevel(table, name));
  return aliased.filter(
    (name) => !references.some((level) => name === level || name.startsWith(`${level}:`) || name.endsWith(`:${level}`)),
  );
}
