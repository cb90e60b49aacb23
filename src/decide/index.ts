export { type ClassWeightsOptions, classWeights } from './class-weights.js';
export type { ClassWeightsState, RecalibrationState, ThresholdState } from './decide-apply.js';
export { decisionThreshold, type ThresholdOptions } from './decision-threshold.js';
export { type RecalibrateOptions, recalibrate } from './recalibrate.js';
