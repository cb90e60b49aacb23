import { dropMissing } from '../../core/arrays.js';
import { oneOf, wholeNumber } from '../../core/options.js';
import { normalQuantile } from '../../core/special/normal-quantile.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns, visitColumns } from '../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../recipe/define-step.js';
import { type RankTransformState, rankTransformApplier } from './rank-transform-apply.js';

/** Options of `rankTransform`. */
export interface RankTransformOptions extends ColumnOptions {
  /** The most training values to keep for each column, at evenly spaced ranks. Default 1000. */
  quantiles?: number;
  /** With `normal`, a share becomes its standard normal quantile. Default `uniform`. */
  to?: 'uniform' | 'normal';
}

/**
 * Replaces each number by (its mid-rank - 1/2) / n among the training values, which tames skew and outliers. A new
 * value is interpolated, and held at the ends of the training range. Gaps stay gaps.
 */
export const rankTransform: TransformFactory<'rankTransform', RankTransformOptions, RankTransformState> =
  /* @__PURE__ */ defineStep({
    applier: rankTransformApplier,
    description: 'a rank transformation of the numeric features',
    checkOptions: (options: RankTransformOptions) =>
      checkColumnOptions('rankTransform', options, { quantiles: wholeNumber(2), to: oneOf('uniform', 'normal') }),
    usesOutcome: false,
    fit({ table }, options) {
      const positions = chooseColumns(table, options);
      const most = Math.min(options.quantiles ?? 1000, table.rowCount);
      const values = new Float64Array(most * positions.length);
      const ranks = new Float64Array(most * positions.length);
      const starts = new Int32Array(positions.length + 1);
      const scores = new Map<number, Float64Array>();
      // Columns with as many values have the same scores, so each is worked out once.
      const scoreOf = (twiceRank: number, count: number): number => {
        if (options.to !== 'normal') return twiceRank / (2 * count);
        const known = scores.get(count) ?? new Float64Array(2 * count);
        if (!scores.has(count)) scores.set(count, known);
        known[twiceRank] ||= normalQuantile(twiceRank / (2 * count));
        return known[twiceRank];
      };
      let kept = 0;
      visitColumns(table, positions, (column, j) => {
        const sorted = dropMissing(column).sort();
        const count = sorted.length;
        const spacing = count > most ? (count - 1) / (most - 1) : 1;
        // Each run of equal values is one corner, kept if it reaches the next of the evenly spaced ranks.
        for (let from = 0, to = 0, corner = 0; from < count; from = to) {
          while (to < count && sorted[to] === sorted[from]) to++;
          if (Math.round(corner * spacing) >= to) continue;
          while (Math.round(corner * spacing) < to) corner++;
          values[kept] = sorted[from];
          ranks[kept++] = scoreOf(from + to, count);
        }
        starts[j + 1] = kept;
      });
      return { columns: table.namesAt(positions), values: values.slice(0, kept), ranks: ranks.slice(0, kept), starts };
    },
  });
