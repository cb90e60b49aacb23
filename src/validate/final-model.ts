import { gather, mean } from '../core/arrays.js';
import { withSheets } from '../core/display.js';
import type { Dataset } from '../data/dataset.js';
import { OVERLAPPING_FOLDS } from '../metrics/held-out-intervals.js';
import type { Model } from '../recipe/model.js';
import { estimatesOf } from './intervals.js';
import { readHeldOut } from './performance.js';
import { performanceSheets } from './sheets.js';
import type { Validation } from './validation.js';

// A shift that hardly shows against the folds' models on their own training rows is only overfitting.
const LEAST_SHARE_SEEN = 0.1;

// With an area surely above this, few rows lie near the threshold, and the intervals hold as they are.
const CLEAR_SIGNAL = 0.6;

/**
 * A validation's intervals for the model that was then fitted on all the rows. With little signal, probabilities crowd
 * the threshold, and it may call rows positive far more or less often than the folds' models did.
 */
export function forFinalModel(validation: Validation, model: Model, data: Dataset, prevalence?: number): Validation {
  if (data.classes.length > 2 || validation.metrics.auc.lower > CLEAR_SIGNAL) return validation;
  const heldOut = readHeldOut(validation);
  const calls = model.predict(data).probability.map((value) => Number(value >= model.threshold));
  const shift = mean(gather(calls, heldOut.row)) - mean(heldOut.predicted);
  const onTrainingRows = validation.folds.map(({ trainRows, training: { sensitivity, specificity } }) => {
    const positives = mean(gather(data.outcome, trainRows));
    return mean(gather(calls, trainRows)) - (positives * sensitivity + (1 - positives) * (1 - specificity));
  });
  if (Math.abs(mean(onTrainingRows)) < LEAST_SHARE_SEEN * Math.abs(shift)) return validation;
  return withSheets(
    { ...validation, ...estimatesOf(heldOut, OVERLAPPING_FOLDS, prevalence, shift) },
    performanceSheets,
  );
}
