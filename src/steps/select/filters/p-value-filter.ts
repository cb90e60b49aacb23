import { gatherIntegers, indicesWhere } from '../../../core/arrays.js';
import { DxError } from '../../../core/errors.js';
import { aFraction, aString, listOf, oneOf } from '../../../core/options.js';
import { studentPValue } from '../../../core/special/beta-cdf.js';
import { bisect } from '../../../optimize/root.js';
import { defineStep, type TransformFactory } from '../../../recipe/define-step.js';
import { type FilterOptions, judgedColumns } from '../judged-columns.js';
import { checkFilterOptions, inChunks, keepColumns, type Quota, quotaRules } from './filter.js';
import { type FilterState, pValueFilterApplier } from './filter-apply.js';
import { type Effects, emptyEffects, fitColumns, linearModel } from './linear-model.js';

/** Options of `pValueFilter`. */
export interface PValueFilterOptions extends FilterOptions, Quota {
  /** Keep the columns whose p-value is below this. Default 0.05, unless `count` or `fraction` is given. */
  alpha?: number;
  /** With `bh`, alpha bounds the false discovery rate (Benjamini-Hochberg). Default `none`. */
  adjust?: 'none' | 'bh';
  /** Columns to adjust each test for, numeric or categorical. They pass by the filter. */
  covariates?: readonly string[];
}

// The search runs over t / (1 + t), which brings every t into a finite range.
function criticalT(alpha: number, df: number): number {
  const share = bisect((at) => studentPValue(at / (1 - at), df) - alpha, 0, 1);
  return share / (1 - share);
}

// One critical t for each number of degrees of freedom takes the place of 500,000 p-values.
function significant({ t, df }: Effects, among: Int32Array, alpha: number): Int32Array {
  const critical: number[] = [];
  const passes = (i: number): boolean => {
    const degrees = df[among[i]];
    critical[degrees] ??= criticalT(alpha, degrees);
    return Math.abs(t[among[i]]) > critical[degrees];
  };
  return gatherIntegers(among, indicesWhere(among.length, passes));
}

// Benjamini-Hochberg keeps the largest set whose k p-values are all below alpha k / m, so shrink until that holds.
function discoveries(effects: Effects, tested: Int32Array, alpha: number): Int32Array {
  for (let kept = tested; ; ) {
    const fewer = significant(effects, kept, (alpha * kept.length) / tested.length);
    if (fewer.length === kept.length) return kept;
    kept = fewer;
  }
}

// With equal degrees of freedom, |t| orders the columns as their p-values do.
function meritOf({ t, df }: Effects, ranked: Int32Array): Float64Array {
  const merit = t.slice();
  for (let i = 0; i < merit.length; i++) merit[i] = Math.abs(merit[i]);
  if (ranked.every((i) => df[i] === df[ranked[0]])) return merit;
  for (const i of ranked) {
    const p = studentPValue(t[i], df[i]);
    if (p > 0) merit[i] = -p;
  }
  return merit;
}

/**
 * Keeps the numeric columns that differ between the classes, by a two-sided t-test in a linear model of each. Its
 * `scores` are the t statistics; `columnTests` gives the p-values.
 */
export const pValueFilter: TransformFactory<'pValueFilter', PValueFilterOptions, FilterState> =
  /* @__PURE__ */ defineStep({
    applier: pValueFilterApplier,
    description: 'a filter by each feature’s t-test',
    checkOptions(options: PValueFilterOptions) {
      const checked = checkFilterOptions('pValueFilter', options, {
        alpha: aFraction(),
        adjust: oneOf('none', 'bh'),
        covariates: listOf(aString()),
        ...quotaRules(),
      });
      if (checked.adjust === 'bh' && checked.alpha === undefined && (checked.count ?? checked.fraction) !== undefined)
        throw new DxError('BAD_OPTION', 'pValueFilter: beside "count" or "fraction", "adjust" needs an "alpha".');
      return checked;
    },
    usesOutcome: true,
    async fit(data, options, { signal, warn }) {
      const { table } = data;
      const hasQuota = (options.count ?? options.fraction) !== undefined;
      const { covariates = [], alpha = hasQuota ? 1 : 0.05, adjust } = options;
      const model = linearModel('pValueFilter', data, covariates, warn);
      const positions = judgedColumns(table, options, table.positions(covariates));
      const effects = emptyEffects(positions.length);
      await inChunks(table, positions, signal, (some, offset) => fitColumns(model, some, effects, offset));

      const tested = indicesWhere(positions.length, (i) => effects.df[i] > 0);
      const passing = alpha === 1 ? tested : (adjust === 'bh' ? discoveries : significant)(effects, tested, alpha);
      const merit = meritOf(effects, passing.length === 0 ? tested : hasQuota ? passing : new Int32Array(0));
      return keepColumns('pValueFilter', { table, positions, scores: effects.t, merit }, passing, options, warn);
    },
  });
