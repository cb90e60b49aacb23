import { gatherIntegers, indicesWhere } from '../../../core/arrays.js';
import { DxError } from '../../../core/errors.js';
import { aFraction, aString, listOf, oneOf } from '../../../core/options.js';
import { fPValue } from '../../../core/special/beta-cdf.js';
import { ALL_TARGETS } from '../../../core/target.js';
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

// The search runs over √F / (1 + √F), which brings every F into a finite range.
function criticalF(alpha: number, classDf: number, df: number): number {
  const fAt = (share: number): number => (share / (1 - share)) ** 2;
  return fAt(bisect((share) => fPValue(fAt(share), classDf, df) - alpha, 0, 1));
}

// One critical F for each pair of degrees of freedom takes the place of 500,000 p-values.
function significant({ f, classDf, df }: Effects, among: Int32Array, alpha: number): Int32Array {
  const critical: number[][] = [];
  const passes = (index: number): boolean => {
    const i = among[index];
    critical[classDf[i]] ??= [];
    critical[classDf[i]][df[i]] ??= criticalF(alpha, classDf[i], df[i]);
    return f[i] > critical[classDf[i]][df[i]];
  };
  return gatherIntegers(among, indicesWhere(among.length, passes));
}

// Benjamini-Hochberg keeps the largest set whose k p-values are all below alpha k / m, so shrink until that holds.
function discoveries(effects: Effects, tested: Int32Array, alpha: number): Int32Array {
  for (let kept = tested; ;) {
    const fewer = significant(effects, kept, (alpha * kept.length) / tested.length);
    if (fewer.length === kept.length) return kept;
    kept = fewer;
  }
}

// With equal degrees of freedom, F orders the columns as their p-values do.
function meritOf({ f, classDf, df }: Effects, ranked: Int32Array): Float64Array {
  if (ranked.every((i) => df[i] === df[ranked[0]] && classDf[i] === classDf[ranked[0]])) return f;
  const merit = f.slice();
  for (const i of ranked) {
    const p = fPValue(f[i], classDf[i], df[i]);
    if (p > 0) merit[i] = -p;
  }
  return merit;
}

/**
 * Keeps the numeric columns that differ between the classes in a linear model of each: by a two-sided t-test, or on
 * three or more classes by an F test. Its `scores` are those statistics; `columnTests` gives the p-values.
 */
export const pValueFilter: TransformFactory<'pValueFilter', PValueFilterOptions, FilterState> =
  /* @__PURE__ */ defineStep({
    applier: pValueFilterApplier,
    description: 'a filter by each feature’s t-test or F test',
    checkOptions(options: PValueFilterOptions) {
      const checked = checkFilterOptions('pValueFilter', options, {
        alpha: aFraction(),
        adjust: oneOf('none', 'bh'),
        covariates: listOf(aString()),
        ...quotaRules(),
      });
      if (checked.adjust === 'bh' && checked.alpha === undefined && (checked.count ?? checked.fraction) !== undefined)
        throw new DxError('BAD_OPTION', 'pValueFilter: beside "count" or "fraction", "adjust" needs an "alpha".', {
          option: 'alpha',
        });
      return checked;
    },
    usesOutcome: true,
    targets: ALL_TARGETS,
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
      const scores = data.classes.length === 2 ? effects.t : effects.f;
      return keepColumns('pValueFilter', { table, positions, scores, merit }, passing, options, warn);
    },
  });
