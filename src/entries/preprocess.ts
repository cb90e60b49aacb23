export { type ImputeOptions, impute } from '../steps/preprocess/impute.js';
export type { ImputeState } from '../steps/preprocess/impute-apply.js';
export { type OneHotOptions, oneHot } from '../steps/preprocess/one-hot.js';
export type { OneHotState } from '../steps/preprocess/one-hot-apply.js';
export { type RangeScaleOptions, rangeScale } from '../steps/preprocess/range-scale.js';
export { type RankTransformOptions, rankTransform } from '../steps/preprocess/rank-transform.js';
export type { RankTransformState } from '../steps/preprocess/rank-transform-apply.js';
export type { ScaleState, Scaling } from '../steps/preprocess/scale-apply.js';
export { standardize } from '../steps/preprocess/standardize.js';
