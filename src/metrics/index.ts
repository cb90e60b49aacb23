export { type Calibration, type CalibrationCurve, calibration, calibrationCurve } from './calibration.js';
export type { Truth } from './check.js';
export { compareAuc, type Difference } from './compare-auc.js';
export { type Confusion, type ConfusionFigure, confusionMatrix } from './confusion.js';
export { type ConfusionMetricsOptions, confusionMetrics } from './confusion-metrics.js';
export {
  averagePrecision,
  type PrecisionRecallCurve,
  precisionRecallCurve,
  type RocCurve,
  rocCurve,
  type YoudenCut,
  youdenCuts,
} from './curves.js';
export type { Estimate } from './estimate.js';
export { brierScore, logLoss } from './losses.js';
export { type NetBenefit, type NetBenefitOptions, netBenefit } from './net-benefit.js';
export { type ShiftPrevalenceOptions, shiftPrevalence } from './prevalence.js';
export { type ProportionOptions, proportion, type ShareInterval } from './proportion.js';
export { rocAuc } from './roc-area.js';
