import { range } from '../core/arrays.js';
import { withSheets } from '../core/display.js';
import { collectWarnings, DxError, distinctWarnings, type Warn } from '../core/errors.js';
import { aBoolean, aShare, checkOption, checkOptions } from '../core/options.js';
import type { Label, Target } from '../core/target.js';
import { loosely, show, showList } from '../core/text.js';
import { aDataset, type Dataset } from '../data/dataset.js';
import { spelling } from '../data/outcome.js';
import { heldOutOf, testRowsOf } from '../metrics/held-out.js';
import { FROZEN_MODEL } from '../metrics/held-out-intervals.js';
import { guardLeakage, sameAsTraining } from '../recipe/leakage.js';
import { aFittedRecipe, type Model } from '../recipe/model.js';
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

const same = (a: Label, b: Label): boolean => loosely(spelling(a)) === loosely(spelling(b));

function matchPositiveClass({ labels }: Model, data: Dataset, warn: Warn): void {
  const { positive, negative } = data.labels;
  if (same(positive, labels.positive)) return;
  const both = `model detects ${show(labels.positive)}, but the data's positive class is ${show(positive)}`;
  if (same(positive, labels.negative) || same(negative, labels.positive)) {
    throw new DxError(
      'BAD_OUTCOME',
      `${OWNER}: the ${both}. Set "positive" to ${show(negative)}, or recode the outcome.`,
      { column: data.outcomeName, option: 'positive' },
    );
  }
  warn('OTHER_LABELS', `The ${both}. They were taken to be the same.`, { column: data.outcomeName });
}

// The data's outcome in the model's terms. Of three or more classes, the data may list them otherwise, or lack some.
function matchClasses(model: Model, data: Dataset, warn: Warn): Target {
  const { classes, ordered } = model;
  if (classes.length === 2 && data.classes.length === 2) {
    matchPositiveClass(model, data, warn);
    return data;
  }
  const positions = data.classes.map((label) =>
    classes.includes(label) ? classes.indexOf(label) : classes.findIndex((known) => same(known, label)),
  );
  const unknown = data.classes.filter((_, index) => positions[index] < 0);
  if (unknown.length === 0) return { classes, ordered, outcome: data.outcome.map((index) => positions[index]) };
  throw new DxError(
    'BAD_OUTCOME',
    `${OWNER}: the model knows the classes ${showList(classes)}, but the data also has ${showList(unknown)}. Recode the outcome, or leave those rows out.`,
    { column: data.outcomeName },
  );
}

function guardTrainingRows(model: Model, data: Dataset, allowed: boolean, warn: Warn): void {
  guardLeakage(OWNER, data, allowed, warn);
  if (allowed || !sameAsTraining(model.parts, data)) return;
  const remedy = 'Give other patients, or use crossValidate on the recipe.';
  const message = `${OWNER}: the model was trained on some of these rows, so any score would be too good. ${remedy}`;
  throw new DxError('LEAKAGE', message, { option: 'allowLeakage' });
}

/** Scores a finished model on patients from elsewhere. Nothing is fitted, and its own threshold serves. */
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
  const target = matchClasses(model, data, warn);
  guardTrainingRows(model, data, allowLeakage, warn);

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
