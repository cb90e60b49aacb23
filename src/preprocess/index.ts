export { type ImputeOptions, impute } from './impute.js';
export type { ImputeState } from './impute-apply.js';
export { type OneHotOptions, oneHot } from './one-hot.js';
export type { OneHotState } from './one-hot-apply.js';
export { type RangeScaleOptions, rangeScale } from './range-scale.js';
export type { RankTransformState } from './rank-apply.js';
export { type RankTransformOptions, rankTransform } from './rank-transform.js';
export type { ScaleState, Scaling } from './scale-apply.js';
export { standardize } from './standardize.js';
