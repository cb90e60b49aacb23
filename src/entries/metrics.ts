export { type Calibration, type CalibrationCurve, calibration, calibrationCurve } from '../metrics/calibration.js';
export type { Truth } from '../metrics/check.js';
export { compareAuc, type Difference } from '../metrics/compare-auc.js';
export { type Confusion, type ConfusionFigure, confusionMatrix } from '../metrics/confusion.js';
export { type ConfusionMetricsOptions, confusionMetrics } from '../metrics/confusion-metrics.js';
export {
  averagePrecision,
  type PrecisionRecallCurve,
  precisionRecallCurve,
  type RocCurve,
  rocCurve,
  type YoudenCut,
  youdenCuts,
} from '../metrics/curves.js';
export type { Estimate } from '../metrics/estimate.js';
export { brierScore, logLoss } from '../metrics/losses.js';
export { type NetBenefit, type NetBenefitOptions, netBenefit } from '../metrics/net-benefit.js';
export { type PartialAucOptions, partialAuc } from '../metrics/partial-auc.js';
export { type ShiftPrevalenceOptions, shiftPrevalence } from '../metrics/prevalence.js';
export { type ProportionOptions, proportion, type ShareInterval } from '../metrics/proportion.js';
export { rocAuc } from '../metrics/roc-area.js';
export {
  type SampleSize,
  type SampleSizeCriterion,
  type SampleSizeOptions,
  sampleSize,
} from '../metrics/sample-size.js';
export { type SmoothCalibration, smoothCalibration } from '../metrics/smooth-calibration.js';
