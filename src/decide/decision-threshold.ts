import { DxError } from '../core/errors.js';
import {
  aRecord,
  aShare,
  checkOption,
  checkOptions,
  numberThat,
  positiveNumber,
  wholeNumber,
} from '../core/options.js';
import { showList } from '../core/text.js';
import { countCuts } from '../metrics/curves.js';
import type { Learnt } from '../recipe/fitted.js';
import { aModel, makeStep, plannedFits, type Step, type StepDefinition, type SummaryOf } from '../recipe/step.js';
import { chooseThreshold, type ThresholdAim } from './choose-cut.js';
import { type DecisionThresholdState, thresholdApplier } from './decide-apply.js';
import { planHeldOut, predictHeldOut, type Wrapping } from './inner-folds.js';

/** Options of `decisionThreshold`. Give at most one of `at`, `sensitivity`, `specificity` and `costs`. */
export interface DecisionThresholdOptions extends ThresholdAim {
  /** A fixed probability. Nothing is then learnt. */
  at?: number;
  /** The count of inner folds. Default 5, or fewer if a class is too rare. */
  folds?: number;
}

const OWNER = 'decisionThreshold';

/** Chooses the threshold on inner folds, then fits the recipe. */
export const thresholdDefinition: StepDefinition<DecisionThresholdOptions & Wrapping, DecisionThresholdState> = {
  applier: /* @__PURE__ */ thresholdApplier(),
  usesOutcome: true,
  plan: (settings, shape) =>
    settings.at === undefined ? planHeldOut(settings, shape) : plannedFits(settings.recipe, shape),
  async fit(data, settings, context) {
    const threshold =
      settings.at ??
      chooseThreshold(
        countCuts(data.outcome, await predictHeldOut(OWNER, data, settings, context)),
        settings,
        context.warn,
      );
    return { threshold, model: await context.fit(settings.recipe, data) };
  },
};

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
  recipe: Recipe,
  options: DecisionThresholdOptions = {},
): Step<'model', Learnt<'decisionThreshold', DecisionThresholdState> | SummaryOf<Recipe>> {
  checkOption(OWNER, 'recipe', recipe, aModel());
  const checked = checkOptions(OWNER, options, {
    at: numberThat('a probability from 0 to 1', (value) => value >= 0 && value <= 1),
    sensitivity: aShare(),
    specificity: aShare(),
    costs: aRecord(),
    folds: wholeNumber(2),
  });
  const aims = Object.keys(checked).filter((name) => name !== 'folds' || 'at' in checked);
  if (aims.length > 1) throw new DxError('BAD_OPTION', `${OWNER}: give only one of ${showList(aims)}.`);
  return makeStep('model', thresholdDefinition, {
    recipe,
    ...checked,
    ...(checked.costs && { costs: checkCosts(checked.costs) }),
  });
}
