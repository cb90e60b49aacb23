export type { Truth } from './check.js';
export type { Confusion } from './confusion.js';
export type { Estimate } from './estimate.js';
export { rocAuc } from './roc-area.js';
