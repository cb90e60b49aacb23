// Where a study's models cut their probabilities into calls.
import { DxError } from '../core/errors.js';
import { aRecord, either, numberThat, type Rule } from '../core/options.js';
import { type Classes, targetKind } from '../core/target.js';
import { type Step, stepsWithin } from '../recipe/step.js';
import { tune } from '../steps/combine/tune.js';
import {
  type DecisionThresholdOptions,
  decisionThreshold,
  decisionThresholdStep,
} from '../steps/decide/decision-threshold.js';

/** A fixed probability, or the options of `decisionThreshold`. */
export type ThresholdRule = number | DecisionThresholdOptions;

/** A study's recipe and baseline, each with its threshold. */
export interface Thresholded {
  readonly recipe: Step;
  /** Puts the study's threshold on a recipe that the study's own is compared with. */
  readonly alike: (recipe: Step) => Step;
  /** Absent on three or more classes, and where the recipe sets its threshold in some way of its own. */
  readonly rule: DecisionThresholdOptions | undefined;
}

const AT_PREVALENCE: DecisionThresholdOptions = { at: 'prevalence' };

/** The rule for a `threshold` option. */
export function aThresholdRule(): Rule {
  return either(
    numberThat('a probability from 0 to 1', (value) => value >= 0 && value <= 1),
    { ...aRecord(), allowed: 'the options of decisionThreshold, such as { sensitivity: 0.9 }' },
  );
}

const thresholdStepsOf = (recipe: Step): Step[] =>
  stepsWithin(recipe).filter(({ definition }) => definition.applier.threshold);

const oneOfThese = (recipes: readonly Step[]): Step => (recipes.length > 1 ? tune(recipes) : recipes[0]);

// The one rule by which some recipes set their thresholds, if they have one that a baseline can follow too.
function ownRule(recipes: readonly Step[]): DecisionThresholdOptions | undefined {
  const rules = recipes.map((recipe) => {
    const [outermost] = thresholdStepsOf(recipe);
    if (outermost?.definition !== decisionThresholdStep.definition) return undefined;
    const { recipe: _, ...rule } = outermost.options as DecisionThresholdOptions & { recipe: Step };
    return rule;
  });
  return new Set(rules.map((rule) => JSON.stringify(rule))).size === 1 ? rules[0] : undefined;
}

/** Joins a study's candidates into one recipe. It cuts by `given`, or else as they say, or else at the prevalence. */
export function withThreshold(
  owner: string,
  recipes: readonly Step[],
  target: Classes,
  given?: ThresholdRule,
): Thresholded {
  if (targetKind(target) !== 'binary') {
    if (given === undefined) return { recipe: oneOfThese(recipes), alike: (recipe) => recipe, rule: undefined };
    throw new DxError(
      'BAD_OPTION',
      `${owner}: "threshold" is for two classes. Of three or more, the likeliest is called. Leave the option out.`,
      { option: 'threshold' },
    );
  }
  const setsOwn = (recipe: Step): boolean => thresholdStepsOf(recipe).length > 0;
  const keepsOwn = given === undefined && recipes.some(setsOwn);
  const rule = keepsOwn ? ownRule(recipes) : typeof given === 'number' ? { at: given } : (given ?? AT_PREVALENCE);
  const alike = (recipe: Step): Step => decisionThreshold(recipe, rule ?? AT_PREVALENCE);
  const recipe = keepsOwn
    ? oneOfThese(recipes.map((each) => (setsOwn(each) ? each : alike(each))))
    : alike(oneOfThese(recipes));
  return { recipe, alike, rule };
}
