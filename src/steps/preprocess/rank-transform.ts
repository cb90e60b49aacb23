import { FEWEST_PATIENTS, safeQuantile, safeRange } from '../../core/disclosure.js';
import { oneOf, wholeNumber } from '../../core/options.js';
import { normalQuantile } from '../../core/special/normal-quantile.js';
import { patientsOf, presentValues } from '../../data/patients.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns, visitColumns } from '../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../recipe/define-step.js';
import { type RankTransformState, rankTransformApplier } from './rank-transform-apply.js';

/** Options of `rankTransform`. */
export interface RankTransformOptions extends ColumnOptions {
  /** About the most knots to keep for each column. Each stands for at least five patients. Default 200. */
  quantiles?: number;
  /** With `normal`, a share becomes its standard normal quantile. Default `uniform`. */
  to?: 'uniform' | 'normal';
}

/** A value, and the ranks that it stands for: from `from` up to `to`. */
interface Knot {
  readonly value: number;
  readonly from: number;
  readonly to: number;
}

function endOfRun(sorted: Float64Array, from: number): number {
  let to = from + 1;
  while (to < sorted.length && sorted[to] === sorted[from]) to++;
  return to;
}

/** A knot for each value that `size` patients share, and between those a smoothed one for each `size` patients. */
function innerKnots(sorted: Float64Array, size: number): Knot[] {
  const knots: Knot[] = [];
  const add = (from: number, to: number): void => {
    if (to - from < FEWEST_PATIENTS) return;
    const value = safeQuantile(sorted, (from + to - 1) / 2 / (sorted.length - 1));
    if (!(value <= knots[knots.length - 1]?.value)) knots.push({ value, from, to });
  };
  let from = 0;
  for (let at = 0; at < sorted.length;) {
    const to = endOfRun(sorted, at);
    if (to - at >= size) {
      add(from, at);
      from = at;
    }
    if (to - from >= size || to === sorted.length) {
      add(from, to);
      from = to;
    }
    at = to;
  }
  return knots;
}

/** Where the line ends: half a gap beyond the outer knots, or with no gap to go by, at round numbers. */
function endsOf(sorted: Float64Array, knots: readonly Knot[]): [number, number] {
  const last = knots.length - 1;
  if (last < 0) return safeRange(sorted);
  if (last === 0) return safeRange(sorted.subarray(Math.max(0, knots[0].from - 1), knots[0].to + 1));
  const beyond = (end: Knot, next: Knot): number => end.value + (end.value / 2 - next.value / 2);
  return [beyond(knots[0], knots[1]), beyond(knots[last], knots[last - 1])];
}

/** The inner knots, and one more at each end that has patients beyond it. */
function knotsOf(sorted: Float64Array, size: number): Knot[] {
  const count = sorted.length;
  if (count === 0) return [];
  if (sorted[0] === sorted[count - 1] && count < FEWEST_PATIENTS) return [{ value: 0, from: 0, to: count }];
  const knots = innerKnots(sorted, size);
  const last = knots.length - 1;
  const [low, high] = endsOf(sorted, knots);
  const isEnd = (value: number, knot: Knot | undefined, extreme: number): boolean =>
    Number.isFinite(value) && value !== knot?.value && extreme !== knot?.value;
  if (isEnd(high, knots[last], sorted[count - 1])) knots.push({ value: high, from: count - 1, to: count });
  if (isEnd(low, last < 0 ? undefined : knots[0], sorted[0])) knots.unshift({ value: low, from: 0, to: 1 });
  return knots;
}

/**
 * Replaces each number by about (its mid-rank - 1/2) / n among the training values, which tames skew and outliers.
 * Ranks are interpolated between smoothed knots, so no patient's value is stored, and are held at the ends. Gaps stay gaps.
 */
export const rankTransform: TransformFactory<'rankTransform', RankTransformOptions, RankTransformState> =
  /* @__PURE__ */ defineStep({
    applier: rankTransformApplier,
    description: 'a rank transformation of the numeric features',
    checkOptions: (options: RankTransformOptions) =>
      checkColumnOptions('rankTransform', options, { quantiles: wholeNumber(2), to: oneOf('uniform', 'normal') }),
    usesOutcome: false,
    fit(data, options) {
      const { table } = data;
      const positions = chooseColumns(table, options);
      const visits = patientsOf(data);
      const values: number[] = [];
      const ranks: number[] = [];
      const starts = new Int32Array(positions.length + 1);
      const scores = new Map<number, number>();
      // Columns with as many values have the same scores, so each is worked out once.
      const scoreOf = (share: number): number => {
        if (options.to !== 'normal') return share;
        if (!scores.has(share)) scores.set(share, normalQuantile(share));
        return scores.get(share) as number;
      };
      visitColumns(table, positions, (column, j) => {
        const sorted = presentValues(column, visits).sort();
        const size = Math.max(FEWEST_PATIENTS, Math.ceil(sorted.length / (options.quantiles ?? 200)));
        for (const { value, from, to } of knotsOf(sorted, size)) {
          values.push(value);
          ranks.push(scoreOf((from + to) / (2 * sorted.length)));
        }
        starts[j + 1] = values.length;
      });
      const columns = table.namesAt(positions);
      return { columns, values: Float64Array.from(values), ranks: Float64Array.from(ranks), starts, smoothed: true };
    },
  });
