export { type ClassWeightsOptions, classWeights } from '../steps/decide/class-weights.js';
export type { ClassWeightsState } from '../steps/decide/class-weights-apply.js';
export { type DecisionThresholdOptions, decisionThreshold } from '../steps/decide/decision-threshold.js';
export type { DecisionThresholdState } from '../steps/decide/decision-threshold-apply.js';
export { type RecalibrateOptions, recalibrate } from '../steps/decide/recalibrate.js';
export type { RecalibrateState } from '../steps/decide/recalibrate-apply.js';
