import { checkOption } from '../../core/options.js';
import { ALL_TARGETS } from '../../core/target.js';
import { type Dataset, datasetFromParts } from '../../data/dataset.js';
import { refuseRepeatedNames } from '../../data/header.js';
import { commonLevels } from '../../data/levels.js';
import type { StepState } from '../../recipe/applier.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns } from '../../recipe/columns.js';
import { defineStep, type ModelFactory } from '../../recipe/define-step.js';
import { aModel, type FitContext, type Predicting, plannedFits, type StatesOf, type Step } from '../../recipe/step.js';
import { crossFitLevels, drawParts, MOST_INDICATED_LEVELS } from './level-scores.js';
import { type TargetEncodingState, targetEncodingApplier, withScores } from './target-encoding-apply.js';

/** Options of `targetEncoding`. By default it takes the categorical columns with more than 12 common levels. */
export type TargetEncodingOptions = ColumnOptions;

type Settings = TargetEncodingOptions & { readonly model: Step };

async function fitEncoding(data: Dataset, settings: Settings, context: FitContext): Promise<TargetEncodingState> {
  const { table } = data;
  const positions = chooseColumns(table, settings, (kind) => kind === 'categorical').filter(
    (position) => settings.columns || commonLevels(table, position).length > MOST_INDICATED_LEVELS,
  );
  const parts = drawParts(data, context.random);
  const found = Array.from(positions).flatMap((position) => {
    const column = table.names[position];
    return crossFitLevels(data, position, parts).map((scores, index) => ({
      ...scores,
      column,
      name: `${column}:score${index > 0 ? index + 1 : ''}`,
    }));
  });
  const names = found.map(({ name }) => name);
  if (names.length > 0) refuseRepeatedNames(table.names.concat(names));
  const training = found.map((each) => each.training);
  const encoded = withScores(table, table.namesAt(positions), names, training);
  const model = await context.fit(settings.model, datasetFromParts({ ...data, table: encoded, unlabelled: undefined }));
  return { scored: found.map(({ column, name, levels, scores }) => ({ column, name, levels, scores })), model };
}

/** Scores the levels, and fits the model on scores that each row's own outcome had no part in. */
export const targetEncodingStep: ModelFactory<'targetEncoding', Settings, TargetEncodingState> =
  /* @__PURE__ */ defineStep<'targetEncoding', TargetEncodingState, Settings>({
    applier: targetEncodingApplier,
    description: 'cross-fitted target encoding of the features with many levels, and then',
    wraps: 'model',
    targets: ALL_TARGETS,
    usesOutcome: true,
    plan: ({ model }, shape) => plannedFits(model, shape),
    fit: fitEncoding,
  });

/**
 * Gives a model one number in place of a column with many levels, such as a ward or a diagnosis code: the level's mean
 * outcome, shrunk towards the overall mean. A column whose levels differ only by chance is left out. It wraps the
 * model because the training rows need other scores than new rows do.
 */
export function targetEncoding<Recipe extends Step>(
  model: Predicting<Recipe>,
  options: TargetEncodingOptions = {},
): Step<'model', StepState<'targetEncoding', TargetEncodingState> | StatesOf<Recipe>> {
  checkOption('targetEncoding', 'model', model, aModel());
  return targetEncodingStep({ model, ...checkColumnOptions('targetEncoding', options, {}) }) as never;
}
