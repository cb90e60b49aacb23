export { type ClassWeightsOptions, classWeights } from './class-weights.js';
export type { ClassWeightsState, DecisionThresholdState, RecalibrateState } from './decide-apply.js';
export { type DecisionThresholdOptions, decisionThreshold } from './decision-threshold.js';
export { type RecalibrateOptions, recalibrate } from './recalibrate.js';
