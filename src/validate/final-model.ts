import { gather, mean } from '../core/arrays.js';
import { withSheets } from '../core/display.js';
import type { Dataset } from '../data/dataset.js';
import { confusionFigures, countConfusion } from '../metrics/confusion.js';
import type { Model } from '../recipe/model.js';
import { estimatesOf, OVERLAPPING_FOLDS } from './intervals.js';
import { performanceSheets } from './sheets.js';
import { readHeldOut, type Validation } from './validation.js';

// On its training rows a model's calls are drawn to the true classes, which hides part of a shift. Found by simulation.
const SHIFT_ON_NEW_ROWS = 2;

// With an area surely above this, few rows lie near the threshold, and the intervals hold as they are.
const CLEAR_SIGNAL = 0.6;

/**
 * A validation's intervals for the model that was then fitted on all the rows. With little signal, probabilities crowd
 * the threshold, and it may call rows positive far more or less often than the folds' models did.
 */
export function forFinalModel(validation: Validation, model: Model, data: Dataset, prevalence?: number): Validation {
  if (validation.metrics.auc.lower > CLEAR_SIGNAL) return validation;
  const { probability } = model.predict(data);
  // Each fold's model is met on its own training rows, so that overfitting is not taken for a shift.
  const finals = validation.folds.map(({ trainRows }) =>
    confusionFigures(countConfusion(gather(data.outcome, trainRows), gather(probability, trainRows), model.threshold)),
  );
  const shiftOf = (rate: 'sensitivity' | 'specificity'): number =>
    SHIFT_ON_NEW_ROWS * mean(validation.folds.map(({ training }, index) => finals[index][rate] - training[rate]));
  const shift = { sensitivity: shiftOf('sensitivity'), specificity: shiftOf('specificity') };
  const metrics = estimatesOf(readHeldOut(validation), OVERLAPPING_FOLDS, prevalence, shift);
  return withSheets({ ...validation, metrics }, performanceSheets);
}
