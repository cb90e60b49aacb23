import { DxError } from '../../core/errors.js';
import { show } from '../../core/text.js';
import { gammaLogTail } from '../../distributions/gamma-tail.js';
import type { Model } from '../../recipe/model.js';
import type { RegressionEstimates } from '../../recipe/regression-estimates.js';
import { type Term, termKey, termsOf, variableName } from '../../steps/models/linear/terms.js';
import { findRegression } from './read-regression.js';

/** Whether a regression's further terms improve its fit. */
export interface LikelihoodRatioTest {
  /** Twice the gain in log likelihood. */
  readonly statistic: number;
  /** How many more coefficients the larger model has. */
  readonly degreesOfFreedom: number;
  readonly pValue: number;
}

const OWNER = 'likelihoodRatioTest';

function whyNoTest({ noPValues, errors, firth, parameters }: RegressionEstimates): string | undefined {
  if (noPValues) return noPValues;
  if (firth) return "Firth's correction is a penalty. Use the Wald tests of oddsRatios";
  if (parameters === undefined) return 'it is from an earlier release. Fit it again';
  if (errors === 'model') return undefined;
  return `its rows are ${errors === 'cluster' ? 'grouped' : 'weighted'}, so the statistic is not chi-square. Use the robust tests of oddsRatios`;
}

function plainRegression(model: Model, argument: string): RegressionEstimates & { terms: Term[] } {
  const { state, before } = findRegression(OWNER, model, argument);
  const reason = whyNoTest(state);
  if (!reason) return { ...state, terms: termsOf(state.columns, before) };
  throw new DxError('BAD_RECIPE', `${OWNER} cannot test the ${argument} model: ${reason}.`, { option: argument });
}

/** Compares two plain regressions on the same rows, where the larger has every term of the smaller, as R's `anova`. */
export function likelihoodRatioTest(smaller: Model, larger: Model): LikelihoodRatioTest {
  const small = plainRegression(smaller, 'smaller');
  const large = plainRegression(larger, 'larger');
  const statistic = 2 * (large.logLik - small.logLik);
  const degreesOfFreedom = (large.parameters ?? 0) - (small.parameters ?? 0);
  const differ = (): DxError =>
    new DxError(
      'BAD_DATA',
      `${OWNER}: the models were not fitted to the same rows and outcome. Fit both to one table.`,
    );
  if (small.outcomeChecksum !== large.outcomeChecksum || small.ordered !== large.ordered) throw differ();
  const keys = new Set(large.terms.map(({ variables }) => termKey(variables)));
  const lacking = small.terms.find(({ variables }) => !keys.has(termKey(variables)))?.variables;
  if (lacking || degreesOfFreedom < 1) {
    const cause = lacking
      ? `lacks the first one's term ${show(lacking.map(variableName).join(' × '))}`
      : 'adds nothing';
    const remedy = 'Give the smaller model first, and then one with all its terms and more.';
    throw new DxError('BAD_RECIPE', `${OWNER}: the second model ${cause}. ${remedy}`, { column: lacking?.[0].column });
  }
  if (statistic < -1e-6) throw differ();
  const gain = Math.max(0, statistic);
  const pValue = gain > 0 ? Math.exp(gammaLogTail({ shape: degreesOfFreedom / 2, scale: 2 }, gain, true)) : 1;
  return { statistic: gain, degreesOfFreedom, pValue };
}
