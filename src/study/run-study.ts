import { auditData } from '../audit/audit-data.js';
import { auditValidation } from '../audit/audit-validation.js';
import { sum } from '../core/arrays.js';
import { withSheets } from '../core/display.js';
import { DxError, distinctWarnings } from '../core/errors.js';
import { checkOption, checkOptions } from '../core/options.js';
import { DEFAULT_SEED, deriveSeed } from '../core/random.js';
import { VERSION } from '../core/version.js';
import { aDataset, type Dataset } from '../data/dataset.js';
import { fitInRun } from '../recipe/fit.js';
import { type Model, withParts } from '../recipe/model.js';
import { type Run, startRun } from '../recipe/run.js';
import { plannedFits, shapeOf } from '../recipe/step.js';
import { compareValidations } from '../validate/compare.js';
import { fitFolds, validateInRun } from '../validate/cross-validate.js';
import { forFinalModel } from '../validate/final-model.js';
import { heldOutImportance } from '../validate/held-out-importance.js';
import type { Performance } from '../validate/performance.js';
import { subgroupMetrics } from '../validate/subgroups.js';
import { type ValidateModelOptions, validateModel } from '../validate/validate-model.js';
import { summariseFolds, type Validation } from '../validate/validation.js';
import { type Reference, validateComparator } from './added-value.js';
import { validateBaseline } from './baseline.js';
import { neededRows } from './enough-rows.js';
import { describeMarkers } from './markers.js';
import { planStudy, type StudyPlan } from './plan-study.js';
import { validateSitesInRun } from './sites.js';
import type { Study } from './study.js';
import { recordCalls } from './study-calls.js';
import { describedFeatures, describeNamed, summariseData } from './study-data.js';
import { type RunStudyOptions, studyRules } from './study-options.js';
import { studySheets } from './study-sheets.js';

function countFits({ recipe, data, plan, baseline, comparator, sites = [] }: StudyPlan): number {
  const fitsOf = (each: Reference): number => plannedFits(each.recipe, shapeOf(each.data));
  const references = comparator ? [baseline, comparator] : [baseline];
  return (plan.length + sites.length + 1) * fitsOf({ recipe, data }) + plan.length * sum(references.map(fitsOf));
}

// The folds' models are needed for no more than this, so they are let go before the rest is fitted.
async function validateRecipe({ recipe, data, plan, warnings }: StudyPlan, run: Run, prevalence?: number) {
  const [results] = await fitFolds([recipe], data, plan, run);
  return {
    ofFolds: summariseFolds(data, plan, results, [...warnings, ...data.warnings], prevalence),
    importance: (await heldOutImportance(data, plan, results, run)).columns,
  };
}

function validateExternal(model: Model, external: Dataset, options: ValidateModelOptions): Performance {
  try {
    return validateModel(model, external, options);
  } catch (cause) {
    if (!(cause instanceof DxError)) throw cause;
    const { code, message, column, row } = cause;
    throw new DxError(code, `runStudy cannot score "external". ${message}`, { column, row, option: 'external', cause });
  }
}

/**
 * Finds a good model, and says how well it will do and what is wrong with the study. The validation repeats, inside
 * every fold, the very procedure that makes the final model.
 */
export async function runStudy(given: Dataset, options: RunStudyOptions = {}): Promise<Study> {
  checkOption('runStudy', 'data', given, aDataset());
  const checked = checkOptions('runStudy', options, studyRules());
  const { prevalence, external, allowLeakage, seed = DEFAULT_SEED } = checked;
  const planned = await planStudy(given, checked);
  const { data, plan, recipe, warnings, warn } = planned;
  const run = startRun(checked, countFits(planned), warn);

  // Only the final model knows which columns it needs. It comes first, so that unusable external rows cost one fit.
  const fitted = await fitInRun(recipe, data, { ...run, seed: deriveSeed(seed, 'final') });
  const model = (prevalence === undefined ? fitted : withParts(fitted, { prevalence })) as Study['model'];
  const onExternal = external && validateExternal(model, external, { prevalence, allowLeakage });

  const { ofFolds, importance } = await validateRecipe(planned, run, prevalence);
  const validate = async (each: Reference): Promise<Validation> =>
    (await validateInRun([each.recipe], each.data, plan, run, warnings, prevalence))[0];
  const baseline = await validateBaseline(planned.baseline, validate, planned.alike, warn);
  const comparator = planned.comparator && (await validateComparator(planned.comparator, ofFolds, run, prevalence));
  const sites = planned.sites && (await validateSitesInRun(recipe, data, planned.sites, run, prevalence));

  const validation = forFinalModel(ofFolds, model, data, prevalence);
  const audit = [
    ...auditData(data),
    ...auditValidation(validation, planned.isBaseline ? undefined : baseline.validation),
  ];
  const ranked = importance.map(({ name }) => name);
  const described = describedFeatures(data, ranked);
  const alsoDescribed = [checked.comparator ?? [], checked.subgroups ?? [], checked.sites ?? []].flat();
  const study: Study = {
    model,
    recipe,
    validation,
    baseline: baseline.validation,
    baselineRecipe: baseline.recipe,
    gain: compareValidations(validation, baseline.validation),
    importance,
    markers: describeMarkers(
      data,
      model,
      ranked.filter((_, rank) => importance[rank].estimate > 0),
    ),
    comparator,
    addedValue: comparator && compareValidations(validation, comparator.validation),
    subgroups: planned.subgroups && subgroupMetrics(validation, planned.subgroups, planned.subgroups.names),
    sites,
    external: onExternal,
    sampleSize: neededRows(data, validation.metrics.auc.estimate),
    warnings: distinctWarnings([...warnings, ...audit, ...validation.warnings, ...model.warnings]),
    data: summariseData(data, described),
    description: describeNamed(data, [...described, ...alsoDescribed]),
    folds: planned.folds,
    thresholdRule: planned.rule,
    calls: recordCalls(given, { ...checked, seed }),
    seed,
    prevalence,
    version: VERSION,
  };
  return withSheets(study, studySheets);
}
