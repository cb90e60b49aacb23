import { logistic } from '../core/logistic.js';
import { finiteLogOdds } from '../metrics/calibration-line.js';
import { type Applier, type FittedStep, handingOver, predictFitted } from '../recipe/fitted.js';

/** What `decisionThreshold` learnt. */
export interface DecisionThresholdState {
  /** The probability from which a row is called positive. */
  readonly threshold: number;
  readonly model: FittedStep;
}

/** What `recalibrate` learnt: new log odds = intercept + slope x old log odds. */
export interface RecalibrateState {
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
export function thresholdApplier(): Applier<DecisionThresholdState> {
  return { ...handingOver<DecisionThresholdState>('decisionThreshold'), threshold: ({ threshold }) => threshold };
}

/** Passes the model's probabilities through the learnt line. */
export function recalibrationApplier(): Applier<RecalibrateState> {
  return {
    ...handingOver<RecalibrateState>('recalibrate'),
    predict: ({ intercept, slope, model }, table, context) =>
      finiteLogOdds(predictFitted(model, table, context)).map((logOdds) => logistic(intercept + slope * logOdds)),
  };
}

/** Predicts with the model that was trained on weighted rows. */
export function classWeightsApplier(): Applier<ClassWeightsState> {
  return handingOver('classWeights');
}
