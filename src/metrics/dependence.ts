// Predictions are not independent: a row is tested once in each repeat, and the rows of a group are alike.
import { dot, extent, sum } from '../core/arrays.js';
import { Z_95 } from './estimate.js';
import type { TestRows } from './held-out.js';

/** The values added up for each row or group. */
export function totalsBy(unit: Float64Array, values: Float64Array): Float64Array {
  const totals = new Float64Array(extent(unit)[1] + 1);
  for (let i = 0; i < unit.length; i++) totals[unit[i]] += values[i];
  return totals;
}

function squaredTotals(unit: Float64Array, values: Float64Array): number {
  const totals = totalsBy(unit, values);
  return dot(totals, totals);
}

/** How many distinct rows or groups the marked predictions are of. By default all are marked. */
export function countDistinct(unit: Float64Array, marked: Float64Array = unit.map(() => 1)): number {
  return sum(totalsBy(unit, marked).map(Math.sign));
}

// A variance taken from few units is too small and uncertain. This holds Student's t to within 2% for 3 units or more.
function allowanceForFew(units: number): number {
  return units > 2 ? (units / (units - 1)) * (1 + 2.37 / (Z_95 * (units - 2))) ** 2 : Infinity;
}

/** The sandwich variance of a figure, with groups, or else rows, as the independent units. NaN for fewer than 3. */
export function sandwichVariance({ row, group = row }: TestRows, influence: Float64Array): number {
  const units = countDistinct(group);
  return units > 2 ? squaredTotals(group, influence) * allowanceForFew(units) : NaN;
}

/**
 * How many times groups multiply a figure's variance: from 1, if their rows are unrelated, up to Kish's figure for
 * rows that are copies, which also serves when the data cannot tell. `marked` says which predictions count.
 */
export function designEffect({ row, group }: TestRows, influence: Float64Array, marked?: Float64Array): number {
  if (!group) return 1;
  const counted = marked ?? row.map(() => 1);
  const ifCopies = squaredTotals(group, counted) / squaredTotals(row, counted);
  const measured =
    (squaredTotals(group, influence) / squaredTotals(row, influence)) * allowanceForFew(countDistinct(group, counted));
  return measured < ifCopies ? Math.max(1, measured) : ifCopies;
}
