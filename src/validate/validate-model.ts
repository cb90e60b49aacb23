import { range } from '../core/arrays.js';
import { withSheets } from '../core/display.js';
import { collectWarnings, DxError, distinctWarnings, type Warn } from '../core/errors.js';
import { aBoolean, aShare, checkOption, checkOptions } from '../core/options.js';
import type { Target } from '../core/target.js';
import { showList } from '../core/text.js';
import { aDataset, type Dataset } from '../data/dataset.js';
import { heldOutOf, testRowsOf } from '../metrics/held-out.js';
import { FROZEN_MODEL } from '../metrics/held-out-intervals.js';
import { guardLeakage, sameAsTraining } from '../recipe/leakage.js';
import { aFittedRecipe, type Model } from '../recipe/model.js';
import { matchClasses } from './match-classes.js';
import { checkPrevalence, type Performance, performanceOf, scoresFrom } from './performance.js';
import { performanceSheets } from './sheets.js';

/** Options of `validateModel`. */
export interface ValidateModelOptions {
  /** The share of positives where the model will be used. `ppv` and `npv` are then for it, and not for the sample. */
  prevalence?: number;
  /** Score rows that the model is known to have learnt from. It always adds a warning. */
  allowLeakage?: boolean;
}

const OWNER = 'validateModel';

function guardTrainingRows(model: Model, data: Dataset, allowed: boolean, warn: Warn): void {
  guardLeakage(OWNER, data, allowed, warn);
  if (allowed || !sameAsTraining(model.parts, data)) return;
  const remedy = 'Give other patients, or use crossValidate on the recipe.';
  const message = `${OWNER}: the model was trained on some of these rows, so any score would be too good. ${remedy}`;
  throw new DxError('LEAKAGE', message, { option: 'allowLeakage' });
}

function warnOfAbsentClasses({ classes, outcome }: Target, column: string | undefined, warn: Warn): void {
  const absent = classes.filter((_, index) => !outcome.includes(index));
  if (absent.length === 0) return;
  const result =
    classes.length - absent.length > 1
      ? 'Such a class has no AUC or sensitivity, and the means of those are over the other classes'
      : 'With one class there is no AUC, and only that class has a sensitivity';
  warn('NO_AREA', `No validated row has the outcome ${showList(absent)}. ${result}.`, { column });
}

/**
 * Scores a finished model on patients from elsewhere. Nothing is fitted, and its own threshold serves. If they lack a
 * class, the figures that need it are NaN, with a warning.
 */
export function validateModel(model: Model, data: Dataset, options: ValidateModelOptions = {}): Performance {
  checkOption(OWNER, 'model', model, aFittedRecipe());
  checkOption(OWNER, 'data', data, aDataset());
  const { prevalence, allowLeakage = false } = checkOptions(OWNER, options, {
    prevalence: aShare(),
    allowLeakage: aBoolean(),
  });
  if (data.rowCount === 0) throw new DxError('TOO_FEW_ROWS', `${OWNER}: the data has no rows.`);
  const { warnings, warn } = collectWarnings();
  checkPrevalence(OWNER, model, prevalence);
  const target = matchClasses(OWNER, model, data, warn);
  guardTrainingRows(model, data, allowLeakage, warn);
  warnOfAbsentClasses(target, data.outcomeName, warn);

  const { probabilities, warnings: noticed } = model.predict(data);
  const scores = scoresFrom(model, (label) => probabilities[String(label)]);
  const rows = testRowsOf({ ...target, group: data.group }, [{ test: range(data.rowCount) }]);
  const heldOut = heldOutOf(rows, [{ test: scores, threshold: model.threshold }]);
  const performance: Performance = {
    ...performanceOf(data.table, heldOut, FROZEN_MODEL, prevalence),
    warnings: distinctWarnings([...warnings, ...data.warnings, ...noticed]),
  };
  return withSheets(performance, performanceSheets);
}
