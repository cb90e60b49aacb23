// How closely one column follows the outcome. Each measure comes with its evidence: minus the log of a bound on the
// chance of so close a tie, which the audit sets against the number of columns that it has tried.
import { gather, indicesWhere, sum } from '../core/arrays.js';
import { classIndicator, type Target } from '../core/target.js';
import { areaUnderCurve } from '../metrics/roc-area.js';

/** A column's AUC on its own, in whichever direction is better, over the rows in which it is present. */
export interface Association {
  readonly auc: number;
  readonly evidence: number;
}

/** The association of a column of numbers, by the Mann-Whitney statistic. */
export function ofNumbers(outcome: Float64Array, values: Float64Array): Association {
  const present = indicesWhere(values.length, (row) => !Number.isNaN(values[row]));
  const truth = gather(outcome, present);
  const gap = Math.abs(areaUnderCurve(truth, gather(values, present)) - 0.5);
  const positives = sum(truth);
  return { auc: 0.5 + gap, evidence: (6 * gap * gap * positives * (truth.length - positives)) / (truth.length + 1) };
}

/** The association of categories (NaN for missing), by Pearson's chi-squared. `strength` is Cramér's V, less its bias. */
export function ofLevels(
  outcome: Float64Array,
  codes: Float64Array,
): Association & { strength: number; levels: number } {
  const present = indicesWhere(codes.length, (row) => !Number.isNaN(codes[row]));
  const tallies = new Map<number, { rows: number; events: number }>();
  for (const row of present) {
    const { rows = 0, events = 0 } = tallies.get(codes[row]) ?? {};
    tallies.set(codes[row], { rows: rows + 1, events: events + outcome[row] });
  }
  const truth = gather(outcome, present);
  const share = sum(truth) / truth.length;
  const chiSquared =
    sum(Array.from(tallies.values(), ({ rows, events }) => (events - share * rows) ** 2 / rows)) /
    (share * (1 - share));
  const freedom = tallies.size - 1;
  const excess = Math.max(0, chiSquared - freedom);
  const rateOf = new Map(Array.from(tallies, ([code, { rows, events }]) => [code, events / rows]));
  return {
    auc: areaUnderCurve(
      truth,
      Float64Array.from(present, (row) => rateOf.get(codes[row]) as number),
    ),
    // Chernoff's bound on the upper tail.
    evidence: (excess - freedom * Math.log1p(excess / freedom)) / 2,
    strength: Math.sqrt(excess / (truth.length - freedom)),
    levels: tallies.size,
  };
}

/** Whether chance would give such evidence less than once in 100 audits of so many columns. */
export function isBeyondChance({ evidence }: Association, columnsTried: number): boolean {
  return evidence > Math.log(100 * columnsTried);
}

/** The outcome as 0 and 1: once for two classes, and for more, once for each class that occurs, against the rest. */
export function eachAgainstRest({ classes, outcome }: Target): Float64Array[] {
  if (classes.length === 2) return [outcome];
  return classes.map((_, index) => classIndicator(outcome, index)).filter((truth) => truth.includes(1));
}
