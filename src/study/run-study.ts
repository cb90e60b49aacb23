import { auditData } from '../audit/audit-data.js';
import { auditFolds } from '../audit/audit-folds.js';
import { auditValidation } from '../audit/audit-validation.js';
import { groupRows } from '../audit/group-rows.js';
import { sum } from '../core/arrays.js';
import { withSheets } from '../core/display.js';
import { collectWarnings, distinctWarnings } from '../core/errors.js';
import { checkOption, checkOptions } from '../core/options.js';
import { DEFAULT_SEED, deriveSeed } from '../core/random.js';
import { VERSION } from '../core/version.js';
import { aDataset, type Dataset } from '../data/dataset.js';
import { fitInRun } from '../recipe/fit.js';
import { mostFolds } from '../recipe/folds.js';
import { withParts } from '../recipe/model.js';
import { startRun } from '../recipe/run.js';
import { plannedFits, type Step, shapeOf } from '../recipe/step.js';
import { compareValidations } from '../validate/compare.js';
import { prepareFolds, validateInRun } from '../validate/cross-validate.js';
import { forFinalModel } from '../validate/final-model.js';
import type { Folds, PlannedFold } from '../validate/resampling.js';
import { validateModel } from '../validate/validate-model.js';
import type { Validation } from '../validate/validation.js';
import { candidatesFor } from './candidates.js';
import { comparatorFor, type Reference, validateBaseline } from './reference-models.js';
import type { Study, StudyFolds } from './study.js';
import { recordCalls } from './study-calls.js';
import { describedFeatures, describeNamed, summariseData } from './study-data.js';
import { type RunStudyOptions, studyRules } from './study-options.js';
import { studySheets } from './study-sheets.js';
import { withThreshold } from './threshold.js';

const OWNER = 'runStudy';
const ROWS_TO_TEST = 1000;
const MOST_REPEATS = 5;

function schemeOf(folds: Folds | undefined): Pick<StudyFolds, 'scheme' | 'holdOut'> {
  if (typeof folds === 'object')
    return 'holdOut' in folds ? { scheme: 'holdOut', holdOut: folds.holdOut } : { scheme: 'given' };
  return { scheme: folds === 'leaveOneOut' ? folds : 'stratified' };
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
  const checked = checkOptions(OWNER, options, studyRules());
  const { recipes, prevalence, external, seed = DEFAULT_SEED } = checked;
  const scheme = schemeOf(checked.folds);
  const noticed = collectWarnings();
  // Folds that the user drew are theirs to keep; relatives across them are warned of.
  const data = scheme.scheme === 'given' ? given : await groupRows(given, noticed.warn, checked.signal);
  const {
    repeats = scheme.scheme === 'stratified' ? Math.min(MOST_REPEATS, Math.ceil(ROWS_TO_TEST / data.rowCount)) : 1,
  } = checked;
  const { plan, warnings, warn } = prepareFolds(OWNER, data, { ...checked, repeats }, auditFolds);

  const candidates = candidatesFor(data.table, allowsInnerFolds(data, plan));
  const { recipe, alike, rule } = withThreshold(recipes ?? [candidates.recipe], data, checked.threshold);
  const plain = { recipe: alike(candidates.baseline), data };
  const inUse = checked.comparator && comparatorFor(OWNER, data, checked.comparator);
  const fitsOf = (each: Step): number => plannedFits(each, shapeOf(data));
  const onFolds = [recipe, plain.recipe, ...(inUse ? [alike(inUse.recipe)] : [])];
  const run = startRun(checked, plan.length * sum(onFolds.map(fitsOf)) + fitsOf(recipe), warn);
  const validate = async (each: Reference): Promise<Validation> =>
    (await validateInRun([each.recipe], each.data, plan, run, warnings, prevalence))[0];

  const ofFolds = await validate({ recipe, data });
  const baseline = await validateBaseline(plain, validate, alike, noticed.warn);
  const comparator = inUse && {
    columns: inUse.data.table.names,
    validation: await validate({ ...inUse, recipe: alike(inUse.recipe) }),
  };
  const fitted = await fitInRun(recipe, data, { ...run, seed: deriveSeed(seed, 'final') });
  const model = (prevalence === undefined ? fitted : withParts(fitted, { prevalence })) as Study['model'];

  const validation = forFinalModel(ofFolds, model, data, prevalence);
  const isBaseline = !recipes && candidates.recipe === candidates.baseline;
  const audit = [...auditData(data), ...auditValidation(validation, isBaseline ? undefined : baseline.validation)];
  const described = describedFeatures(data, []);
  const study: Study = {
    model,
    recipe,
    validation,
    baseline: baseline.validation,
    baselineRecipe: baseline.recipe,
    gain: compareValidations(validation, baseline.validation),
    comparator,
    addedValue: comparator && compareValidations(validation, comparator.validation),
    external: external && validateModel(model, external, { prevalence }),
    warnings: distinctWarnings([...warnings, ...noticed.warnings, ...audit, ...validation.warnings, ...model.warnings]),
    data: summariseData(data, described),
    description: describeNamed(data, [...described, ...(checked.comparator ?? [])]),
    folds: { ...scheme, count: plan.length / repeats, repeats },
    thresholdRule: rule,
    calls: recordCalls(given, { ...checked, seed }),
    seed,
    prevalence,
    version: VERSION,
  };
  return withSheets(study, studySheets);
}
