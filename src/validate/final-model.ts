// Cross-validation scores the folds' models, but the one that is used is fitted afresh on all the rows. It ranks
// patients about as they do. Yet it tunes its own penalty, so it may be bolder or more timid than they were, and call
// a class more or less often. Both can be seen without any outcome, by comparing the models on the same training rows.
import { mean } from '../core/arrays.js';
import { withSheets } from '../core/display.js';
import { logistic } from '../core/logistic.js';
import type { Dataset } from '../data/dataset.js';
import { finiteLogOdds } from '../metrics/calibration-line.js';
import { eachAgainstRest, type HeldOut, takeScores } from '../metrics/held-out.js';
import { OVERLAPPING_FOLDS } from '../metrics/held-out-intervals.js';
import type { Model } from '../recipe/model.js';
import { takeTarget } from '../recipe/score-folds.js';
import { estimatesOf, type FinalModel } from './intervals.js';
import { readHeldOut, scoresFrom } from './performance.js';
import { type ScoreSummary, summariseScores } from './score-summary.js';
import { performanceSheets } from './sheets.js';
import type { Validation } from './validation.js';

/** A fold's model and the final one, on that fold's training rows. */
interface Pair {
  readonly fold: ScoreSummary;
  readonly final: ScoreSummary;
}

// A shift that hardly shows against the folds' models on their own training rows is only overfitting.
const LEAST_SHARE_SEEN = 0.1;

// With an AUC surely above this, few rows lie near the threshold, and the intervals of calls hold as they are.
const CLEAR_SIGNAL = 0.6;

// Log odds that vary less than this are constant but for rounding.
const LEAST_SPREAD = 1e-9;

function callShiftOf({ predicted }: HeldOut, pairs: readonly Pair[], onTestRows: ScoreSummary): number {
  const shift = onTestRows.calledShare - mean(predicted);
  const onTrainingRows = mean(pairs.map(({ fold, final }) => final.calledShare - fold.calledShare));
  return Math.abs(onTrainingRows) < LEAST_SHARE_SEEN * Math.abs(shift) ? 0 : shift;
}

// Each fold's held-out predictions, as they would be if its model were as bold as the final one.
function rescaled({ probability, fold: foldOf }: HeldOut, pairs: readonly Pair[]): Float64Array {
  return finiteLogOdds(probability).map((logOdds, i) => {
    const { fold, final } = pairs[foldOf[i]];
    const ratio = Math.min(fold.spread, final.spread) > LEAST_SPREAD ? final.spread / fold.spread : 1;
    return logistic(final.center + ratio * (logOdds - fold.center));
  });
}

/** A validation's intervals for the model that was then fitted on all the rows. The estimates stay as they are. */
export function forFinalModel(validation: Validation, model: Model, data: Dataset, prevalence?: number): Validation {
  const heldOut = readHeldOut(validation);
  const { probabilities } = model.predict(data);
  const scores = scoresFrom(data, (label) => probabilities[String(label)]);
  const summariseOn = (rows: Int32Array): ScoreSummary[] =>
    summariseScores(takeTarget(data, rows), takeScores(data, scores, rows), model.threshold);
  const onTestRows = summariseOn(Int32Array.from(heldOut.row));
  const onTrainingRows = validation.folds.map(({ trainRows }) => summariseOn(trainRows));
  const finals = eachAgainstRest(heldOut).map((ofClass, index): FinalModel => {
    const pairs = validation.folds.map(({ trainingScores }, at) => ({
      fold: trainingScores[index],
      final: onTrainingRows[at][index],
    }));
    const isClear = validation.metrics.auc.lower > CLEAR_SIGNAL;
    return {
      callShift: isClear ? 0 : callShiftOf(ofClass, pairs, onTestRows[index]),
      rescaled: rescaled(ofClass, pairs),
    };
  });
  return withSheets(
    { ...validation, ...estimatesOf(heldOut, OVERLAPPING_FOLDS, prevalence, finals) },
    performanceSheets,
  );
}
