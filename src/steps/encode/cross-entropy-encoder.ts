import { concatenate, dropMissing } from '../../core/arrays.js';
import { FEWEST_PATIENTS, roundOutwards, safeQuantile } from '../../core/disclosure.js';
import { DxError } from '../../core/errors.js';
import { aBoolean } from '../../core/options.js';
import { pause, pauseIsDue } from '../../core/pause.js';
import { countBelow } from '../../core/quantile.js';
import { show } from '../../core/text.js';
import { applyRule } from '../../density/bandwidth.js';
import { logDensity } from '../../distributions/densities.js';
import { estimateFamilies } from '../../distributions/estimate.js';
import { type Family, type Law, lowerEnd, someFamilies } from '../../distributions/families.js';
import { quantileAt } from '../../distributions/quantiles.js';
import { logTail } from '../../distributions/tails.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns } from '../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../recipe/define-step.js';
import {
  type CrossEntropyCode,
  type CrossEntropyEncoderState,
  crossEntropyEncoderApplier,
} from './cross-entropy-encoder-apply.js';
import { highestMode } from './highest-mode.js';

/** Options of `crossEntropyEncoder`. */
export interface CrossEntropyEncoderOptions extends ColumnOptions {
  /** The families to choose among, by AIC. Default: the paper's five, which are all but the lognormal. */
  families?: readonly Family[];
  /** Let the patients with no diagnosis into the densities and fits, as the paper does. Default false. */
  unlabelled?: boolean;
}

const OWNER = 'crossEntropyEncoder';
const PAPER_FAMILIES: readonly Family[] = ['normal', 'exponential', 'weibull', 'pareto', 'gamma'];

// The knee lies below every training value at which F is above 0, so all of those get the paper's code exactly.
// It is worked out from rounded values, so that none can be read back from it.
function kneeOf(law: Law, sorted: Float64Array): number {
  const justBelow = (value: number): number => roundOutwards(value, value)[0];
  const [least] = sorted;
  if (law.family === 'normal') return justBelow(least) - 1000 * law.params.sd;
  const end = lowerEnd(law);
  if (least > end) return justBelow(least) / 10 || least;
  const next = sorted.find((value) => value > end) as number;
  const belowNext = end + justBelow(next - end);
  const expectedLeast = quantileAt(law, 1 / (sorted.length + 1));
  return Math.min(belowNext > end ? belowNext : next, expectedLeast > end ? expectedLeast : next);
}

function isRare(sorted: Float64Array, value: number): boolean {
  const first = countBelow(sorted, value);
  return sorted[first] === value && sorted[first + FEWEST_PATIENTS - 1] !== value;
}

function learnCode(column: string, sorted: Float64Array, families: readonly Family[]): CrossEntropyCode {
  const { maxima, skipped } = estimateFamilies(sorted, families);
  if (maxima.length === 0) {
    const [{ family, code, reason }] = skipped;
    const remedy = 'Add "normal" to "families", or the column to "except".';
    throw new DxError(code, `${OWNER} cannot fit the ${family} to column ${show(column)}: ${reason}. ${remedy}`, {
      column,
      option: 'families',
    });
  }
  const law = { family: maxima[0].family, params: maxima[0].params } as Law;
  const peak = highestMode(sorted, Math.sqrt(5) * applyRule(OWNER, sorted, 'paper'));
  const mode = isRare(sorted, peak) ? safeQuantile(sorted, countBelow(sorted, peak) / (sorted.length - 1)) : peak;
  const knee = kneeOf(law, sorted);
  // A mode on the end of the support, as at a detection limit, would give a target of 0 and erase the column.
  const target = Math.exp(logTail(law, Math.max(knee, mode)));
  return { column, ...law, mode, target, knee, kneeWidth: Math.exp(logTail(law, knee) - logDensity(law, knee)) };
}

/**
 * The periodontitis paper's encoding: a value x becomes -F(mode) ln F(x), where F is the distribution that fits its
 * column best. Codes are finite, and fall as values rise.
 */
export const crossEntropyEncoder: TransformFactory<
  'crossEntropyEncoder',
  CrossEntropyEncoderOptions,
  CrossEntropyEncoderState
> = /* @__PURE__ */ defineStep({
  applier: crossEntropyEncoderApplier,
  description: 'cross-entropy encoding',
  checkOptions(options: CrossEntropyEncoderOptions) {
    const rules = { families: someFamilies(), unlabelled: aBoolean() };
    return checkColumnOptions(OWNER, options, rules);
  },
  usesOutcome: false,
  async fit({ table, unlabelled }, options, { signal }) {
    const tables = options.unlabelled && unlabelled ? [table, unlabelled()] : [table];
    const codes: CrossEntropyCode[] = [];
    const constant: string[] = [];
    const exactLeast: string[] = [];
    for (const position of chooseColumns(table, options)) {
      const column = table.names[position];
      const sorted = dropMissing(concatenate(tables.map((rows) => rows.numbers(column)))).sort();
      if (sorted[0] < sorted[sorted.length - 1]) {
        const code = learnCode(column, sorted, options.families ?? PAPER_FAMILIES);
        codes.push(code);
        if (code.family === 'pareto' && isRare(sorted, code.params.min)) exactLeast.push(column);
      } else constant.push(column);
      if (pauseIsDue()) await pause(signal);
    }
    return { codes, constant, exactLeast };
  },
});
