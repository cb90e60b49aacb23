import { dot, sum } from '../../core/arrays.js';
import { DxError } from '../../core/errors.js';
import {
  aRecord,
  aShare,
  checkOption,
  checkOptions,
  either,
  numberThat,
  oneOf,
  positiveNumber,
  wholeNumber,
} from '../../core/options.js';
import { showList } from '../../core/text.js';
import type { Dataset } from '../../data/dataset.js';
import { countCuts } from '../../metrics/curves.js';
import type { StepState } from '../../recipe/applier.js';
import { defineStep, type ModelFactory } from '../../recipe/define-step.js';
import { oddsFactorOf } from '../../recipe/fitted.js';
import { aModel, type Predicting, plannedFits, type StatesOf, type Step } from '../../recipe/step.js';
import { chooseThreshold, type ThresholdAim } from './choose-cut.js';
import { type DecisionThresholdState, decisionThresholdApplier } from './decision-threshold-apply.js';
import { planHeldOut, predictHeldOut, type Wrapping } from './inner-folds.js';

/** Options of `decisionThreshold`. Give at most one of `at`, `sensitivity`, `specificity` and `costs`. */
export interface DecisionThresholdOptions extends ThresholdAim {
  /** A fixed probability, or the share of the training rows that are positive. No inner folds are then needed. */
  at?: number | 'prevalence';
  /** The count of inner folds. Default 5, or fewer if a class is too rare. */
  folds?: number;
}

const OWNER = 'decisionThreshold';

// Class weights, around this step or inside it, move the probabilities as a different prevalence would.
function weightedPrevalence({ outcome, weights, rowCount }: Dataset, oddsFactor: number): number {
  const positives = weights ? dot(outcome, weights) : sum(outcome);
  const negatives = (weights ? sum(weights) : rowCount) - positives;
  return (oddsFactor * positives) / (oddsFactor * positives + negatives);
}

/** Chooses the threshold on inner folds, then fits the recipe. */
export const decisionThresholdStep: ModelFactory<
  'decisionThreshold',
  DecisionThresholdOptions & Wrapping,
  DecisionThresholdState
> = /* @__PURE__ */ defineStep<'decisionThreshold', DecisionThresholdState, DecisionThresholdOptions & Wrapping>({
  applier: decisionThresholdApplier,
  description: 'a decision threshold for',
  wraps: 'recipe',
  usesOutcome: true,
  plan: (settings, shape) =>
    settings.at === undefined ? planHeldOut(settings, shape) : plannedFits(settings.recipe, shape),
  async fit(data, settings, context) {
    const at =
      settings.at ??
      chooseThreshold(
        countCuts(data.outcome, await predictHeldOut(OWNER, data, settings, context)),
        settings,
        context.warn,
      );
    const model = await context.fit(settings.recipe, data);
    return { threshold: at === 'prevalence' ? weightedPrevalence(data, oddsFactorOf(model)) : at, model };
  },
});

function checkCosts(costs: NonNullable<ThresholdAim['costs']>): ThresholdAim['costs'] {
  const rules = { falsePositive: positiveNumber(), falseNegative: positiveNumber() };
  const checked = checkOptions(`${OWNER}: "costs"`, costs, rules);
  for (const name of ['falsePositive', 'falseNegative'] as const)
    checkOption(OWNER, `costs.${name}`, checked[name], rules[name]);
  return checked;
}

/**
 * Sets the probability from which a recipe calls a row positive: a fixed one, or one learnt by cross-validation inside
 * the training rows. By default it maximises sensitivity + specificity (Youden's index).
 */
export function decisionThreshold<Recipe extends Step>(
  recipe: Predicting<Recipe>,
  options: DecisionThresholdOptions = {},
): Step<'model', StepState<'decisionThreshold', DecisionThresholdState> | StatesOf<Recipe>> {
  checkOption(OWNER, 'recipe', recipe, aModel());
  const checked = checkOptions(OWNER, options, {
    at: either(
      numberThat('a probability from 0 to 1', (value) => value >= 0 && value <= 1),
      oneOf('prevalence'),
    ),
    sensitivity: aShare(),
    specificity: aShare(),
    costs: aRecord(),
    folds: wholeNumber(2),
  });
  const aims = Object.keys(checked).filter((name) => name !== 'folds' || 'at' in checked);
  if (aims.length > 1)
    throw new DxError('BAD_OPTION', `${OWNER}: give only one of ${showList(aims)}.`, { option: aims[1] });
  return decisionThresholdStep({
    recipe,
    ...checked,
    ...(checked.costs && { costs: checkCosts(checked.costs) }),
  }) as never;
}
