import { logistic } from '../core/logistic.js';
import { finiteLogOdds } from '../metrics/calibration-line.js';
import { type Applier, type FittedStep, handingOver, predictFitted } from '../recipe/fitted.js';

/** What `decisionThreshold` learnt. */
export interface ThresholdState {
  /** The probability from which a row is called positive. */
  readonly threshold: number;
  readonly model: FittedStep;
}

/** What `recalibrate` learnt: new log odds = intercept + slope x old log odds. */
export interface RecalibrationState {
  readonly intercept: number;
  readonly slope: number;
  readonly model: FittedStep;
}

/** What `classWeights` learnt. */
export interface ClassWeightsState {
  /** The weight of a negative row and of a positive one. Over the training rows they average 1. */
  readonly negativeWeight: number;
  readonly positiveWeight: number;
  readonly model: FittedStep;
}

/** Keeps the model's probabilities, and moves the point at which they are called positive. */
export function thresholdApplier(): Applier<ThresholdState> {
  return { ...handingOver<ThresholdState>('decisionThreshold'), threshold: ({ threshold }) => threshold };
}

/** Passes the model's probabilities through the learnt line. */
export function recalibrationApplier(): Applier<RecalibrationState> {
  return {
    ...handingOver<RecalibrationState>('recalibrate'),
    predict: ({ intercept, slope, model }, table, context) =>
      finiteLogOdds(predictFitted(model, table, context)).map((logOdds) => logistic(intercept + slope * logOdds)),
  };
}

/** Predicts with the model that was trained on weighted rows. */
export function classWeightsApplier(): Applier<ClassWeightsState> {
  return handingOver('classWeights');
}
