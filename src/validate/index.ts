export { type CrossValidateOptions, crossValidate } from './cross-validate.js';
export type { Folds } from './resampling.js';
export type { FoldResult, MetricName, Validation } from './validation.js';
