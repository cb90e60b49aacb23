import { withSheets } from '../../core/display.js';
import { checkOptions } from '../../core/options.js';
import type { Model } from '../../recipe/model.js';
import { type Effect, effectName, effectsOf, formatEffect } from '../../steps/models/linear/effects.js';
import { waldPValue } from '../../steps/models/linear/wald-tests.js';
import { findRegression, ownTerms, type ReferenceOptions, someReferences } from './read-regression.js';

/** How many times one unit of a column, or one level against the reference, multiplies the odds. */
export interface OddsRatio extends Effect {
  /** The two-sided Wald p-value. */
  readonly pValue: number;
  /** Why the interval and the p-value are NaN, if they are. */
  readonly reason?: string;
}

function formatPValue(pValue: number): string {
  return Number.isNaN(pValue) ? '–' : pValue < 0.001 ? '<0.001' : pValue.toFixed(3);
}

/**
 * A logistic regression's odds ratios in the columns' own units, with 95% Wald intervals. A level is compared with
 * its reference, and each knot of a spline with the first. With ordered classes, the odds are of a higher grade.
 */
export function oddsRatios(model: Model, options: ReferenceOptions = {}): OddsRatio[] {
  const regression = findRegression('oddsRatios', model);
  const { reference } = checkOptions('oddsRatios', options, { reference: someReferences() });
  const { state } = regression;
  const reasonFor = ({ estimate }: Effect): string =>
    Number.isNaN(estimate)
      ? 'it has no estimate, as it is constant, follows from other columns or separates the classes'
      : (state.noPValues ?? 'the model holds no covariance, as it is very large or from an earlier release');
  const ratios = effectsOf(state, ownTerms('oddsRatios', regression, reference), model).map((effect): OddsRatio => {
    const pValue = waldPValue(effect.logOddsRatio / effect.standardError, state.degreesOfFreedom);
    return { ...effect, pValue, ...(Number.isNaN(pValue) && { reason: reasonFor(effect) }) };
  });
  return withSheets(ratios, (shown) => [
    {
      header: ['Term', 'Odds ratio (95% interval)', 'p'],
      rows: shown.map((ratio) => [effectName(ratio), formatEffect(ratio), formatPValue(ratio.pValue)]),
      notes: [...new Set(shown.flatMap(({ reason }) => (reason ? [`Where there is no p-value, ${reason}.`] : [])))],
    },
  ]);
}
