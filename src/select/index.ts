export { type ArdOptions, type ArdState, ardSelector } from './ard.js';
export { benjaminiHochberg } from './benjamini-hochberg.js';
export {
  type ColumnTestOptions,
  type ColumnTests,
  type ColumnValues,
  columnEntropies,
  columnMissingShares,
  columnTests,
  columnVariances,
} from './column-statistics.js';
export { type EntropyOptions, entropy } from './entropy.js';
export { type EntropyFilterOptions, entropyFilter } from './entropy-filter.js';
export type { FilterOptions } from './judged-columns.js';
export { type MissingFilterOptions, missingFilter } from './missing-filter.js';
export { type PValueFilterOptions, pValueFilter } from './p-value-filter.js';
export { type RandomFilterOptions, randomFilter } from './random-filter.js';
export type { FilterState, MissingFilterState, Selection } from './selection-apply.js';
export { type VarianceFilterOptions, varianceFilter } from './variance-filter.js';
