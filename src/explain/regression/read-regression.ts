import { DxError } from '../../core/errors.js';
import { aBoolean, aString, checkOption, either, numberThat, type Rule, recordOf } from '../../core/options.js';
import { show, showList } from '../../core/text.js';
import type { FittedStep } from '../../recipe/applier.js';
import { finalModel } from '../../recipe/final-model.js';
import { aFittedRecipe, type Model } from '../../recipe/model.js';
import type { RegressionEstimates } from '../../recipe/regression-estimates.js';
import { type References, type Term, termsOf } from '../../steps/models/linear/terms.js';

/** A model's regression, and the steps before it. */
export interface FoundRegression {
  readonly state: RegressionEstimates;
  readonly before: readonly FittedStep[];
}

/** The option that chooses reference levels. */
export interface ReferenceOptions {
  /** The level that a category's others are compared with, such as `{ smoking: 'never' }`. Default: its first. */
  reference?: References;
}

/** The rule for that option. */
export function someReferences(): Rule {
  const level = either(aString(), numberThat('a number'), aBoolean());
  return recordOf(level, "an object of levels by column, such as { smoking: 'never' }");
}

/** The regression whose probabilities a model gives. Any other model is refused. */
export function findRegression(owner: string, model: Model, argument = 'model'): FoundRegression {
  checkOption(owner, argument, model, aFittedRecipe());
  const { before, last } = finalModel(model.parts.fitted);
  if (last.applier.regression) return { before, state: last.applier.regression(last.state) };
  const remedy =
    'Fit pipeline(impute(), oneHot({ dropFirst: true }), logisticRegression()), or give that to runStudy in "recipes". Or use explain, which takes any model.';
  throw new DxError(
    'BAD_RECIPE',
    `${owner} is for a logistic regression, but this model ends in ${last.kind}. ${remedy}`,
  );
}

function checkReferences(owner: string, { state, before }: FoundRegression, references: References): void {
  const variables = termsOf(state.columns, before).flatMap((term) => term.variables);
  for (const [column, level] of Object.entries(references)) {
    const ofColumn = variables.filter((variable) => variable.column === column && variable.level !== undefined);
    const levels = [...new Set(ofColumn.flatMap((variable) => [variable.reference, variable.level]))];
    if (levels.includes(String(level))) continue;
    const found = levels.length > 0 ? `The levels are ${showList(levels, 20)}` : 'The model has no such category';
    const message = `${owner}: ${show(level)} cannot be the reference of ${show(column)}. ${found}.`;
    throw new DxError('BAD_OPTION', message, { column, option: 'reference' });
  }
}

/** The regression's terms in the user's own columns, the intercept first. A column that a step has bent is refused. */
export function ownTerms(owner: string, regression: FoundRegression, references?: References): Term[] {
  const terms = termsOf(regression.state.columns, regression.before, references);
  const bent = terms.flatMap(({ variables }) => variables).find(({ bentBy }) => bentBy);
  if (bent) {
    const cause = `${show(bent.column)} has passed through ${bent.bentBy}, so it has no one effect for each of its own units`;
    const remedy = `Take ${bent.bentBy} out of the recipe (splines gives curves that can be read), or use explain.`;
    throw new DxError('BAD_RECIPE', `${owner}: ${cause}. ${remedy}`, { column: bent.column });
  }
  if (references) checkReferences(owner, regression, references);
  return terms;
}
