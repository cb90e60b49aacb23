import { auditData } from '../audit/audit-data.js';
import { auditFolds } from '../audit/audit-folds.js';
import { auditValidation } from '../audit/audit-validation.js';
import { withSimilarityGroups } from '../audit/sequence-groups.js';
import { mean, sum } from '../core/arrays.js';
import { withSheets } from '../core/display.js';
import { collectWarnings, distinctWarnings } from '../core/errors.js';
import { checkOption, checkOptions, listOf } from '../core/options.js';
import { DEFAULT_SEED, deriveSeed } from '../core/random.js';
import { VERSION } from '../core/version.js';
import { aDataset, type Dataset } from '../data/dataset.js';
import { fitInRun } from '../recipe/fit.js';
import { mostFolds } from '../recipe/folds.js';
import { startRun } from '../recipe/run.js';
import { aModel, plannedFits, type Step, shapeOf } from '../recipe/step.js';
import { tune } from '../steps/combine/tune.js';
import { columnMissingShares } from '../steps/select/filters/column-statistics.js';
import { compareValidations } from '../validate/compare.js';
import {
  type CrossValidateOptions,
  crossValidateRules,
  prepareFolds,
  validateInRun,
} from '../validate/cross-validate.js';
import { forFinalModel } from '../validate/final-model.js';
import type { Folds, PlannedFold } from '../validate/resampling.js';
import { candidatesFor } from './candidates.js';
import type { Study, StudyData, StudyFolds } from './study.js';
import { studySheets } from './study-sheets.js';

/** Options of `runStudy`. By default it takes five folds, repeated until about 1000 rows have been tested, at most five times. */
export interface RunStudyOptions extends CrossValidateOptions {
  /** Your own candidates, in place of the default. Several are chosen among inside the folds. */
  recipes?: readonly Step[];
}

const OWNER = 'runStudy';
const ROWS_TO_TEST = 1000;
const MOST_REPEATS = 5;

function schemeOf(folds: Folds | undefined): Pick<StudyFolds, 'scheme' | 'holdOut'> {
  if (typeof folds === 'object')
    return 'holdOut' in folds ? { scheme: 'holdOut', holdOut: folds.holdOut } : { scheme: 'given' };
  return { scheme: folds === 'leaveOneOut' ? folds : 'stratified' };
}

function describeData({ table, outcome, outcomeName, labels, group, unlabelled }: Dataset): StudyData {
  const used = table.rowCount;
  const positives = sum(outcome);
  const features = table.names.length;
  return {
    outcomeName,
    labels,
    used,
    positives,
    negatives: used - positives,
    leftOut: unlabelled?.().rowCount ?? 0,
    groups: group && new Set(group).size,
    features,
    missingShare: mean(columnMissingShares(table).values),
  };
}

// With a few rows of a class to spare, every training set can be split again.
function allowsInnerFolds(data: Dataset, plan: readonly PlannedFold[]): boolean {
  const units = mostFolds(data);
  return plan.every(({ train }) => units - (data.rowCount - train.length) >= 3 || mostFolds(data.take(train)) >= 3);
}

/**
 * Finds a good model, and says how well it will do and what is wrong with the study. The validation repeats, inside
 * every fold, the very procedure that makes the final model.
 */
export async function runStudy(given: Dataset, options: RunStudyOptions = {}): Promise<Study> {
  checkOption(OWNER, 'data', given, aDataset());
  const checked = checkOptions(OWNER, options, { recipes: listOf(aModel(), 1), ...crossValidateRules() });
  const { recipes, prevalence, seed = DEFAULT_SEED } = checked;
  const scheme = schemeOf(checked.folds);
  const grouping = collectWarnings();
  // Folds that the user drew are theirs to keep; relatives across them are warned of.
  const data = scheme.scheme === 'given' ? given : withSimilarityGroups(given, grouping.warn);
  const {
    repeats = scheme.scheme === 'stratified' ? Math.min(MOST_REPEATS, Math.ceil(ROWS_TO_TEST / data.rowCount)) : 1,
  } = checked;
  const { plan, warnings, warn } = prepareFolds(OWNER, data, { ...checked, repeats }, auditFolds);

  const { recipe: byDefault, baseline: baselineRecipe } = candidatesFor(data.table, allowsInnerFolds(data, plan));
  const recipe: Step = !recipes ? byDefault : recipes.length > 1 ? tune(recipes) : recipes[0];
  const fits = [recipe, baselineRecipe].map((each) => plannedFits(each, shapeOf(data)));
  const run = startRun(checked, plan.length * sum(fits) + fits[0], warn);
  const [ofFolds, baseline] = await validateInRun([recipe, baselineRecipe], data, plan, run, warnings, prevalence);
  const model = await fitInRun(recipe, data, { ...run, seed: deriveSeed(seed, 'final') });

  const validation = forFinalModel(ofFolds, model, data, prevalence);
  const audit = [...auditData(data), ...auditValidation(validation, recipe === baselineRecipe ? undefined : baseline)];
  const study: Study = {
    model: model as Study['model'],
    recipe,
    validation,
    baseline,
    baselineRecipe,
    gain: compareValidations(validation, baseline),
    warnings: distinctWarnings([
      ...warnings,
      ...grouping.warnings,
      ...audit,
      ...validation.warnings,
      ...model.warnings,
    ]),
    data: describeData(data),
    folds: { ...scheme, count: plan.length / repeats, repeats },
    seed,
    prevalence,
    version: VERSION,
  };
  return withSheets(study, studySheets);
}
