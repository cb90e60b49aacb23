export { type BackwardSearchOptions, type BackwardSearchResult, backwardSearch } from '../optimize/backward-search.js';
export {
  type Generation,
  type GeneticSearchOptions,
  type GeneticSearchResult,
  geneticSearch,
} from '../optimize/genetic-search.js';
export { type ArdSelectorOptions, type ArdSelectorState, ardSelector } from './ard.js';
export { benjaminiHochberg } from './benjamini-hochberg.js';
export {
  type ColumnTests,
  type ColumnTestsOptions,
  type ColumnValues,
  columnEntropies,
  columnMissingShares,
  columnTests,
  columnVariances,
} from './column-statistics.js';
export { type EntropyOptions, entropy } from './entropy.js';
export { type EntropyFilterOptions, entropyFilter } from './entropy-filter.js';
export type { GaMlpState, GaSelectorState } from './ga-apply.js';
export { type GaMlpOptions, gaMlp } from './ga-mlp.js';
export { type GaSelectorOptions, gaSelector } from './ga-selector.js';
export type { FilterOptions } from './judged-columns.js';
export { type MissingFilterOptions, missingFilter } from './missing-filter.js';
export { type PValueFilterOptions, pValueFilter } from './p-value-filter.js';
export { type PdmSelectorOptions, type PdmSelectorState, pdmSelector } from './pdm-selector.js';
export { type RandomFilterOptions, randomFilter } from './random-filter.js';
export type {
  FilterState,
  MissingFilterState,
  Selection,
} from './selection-apply.js';
export { type VarianceFilterOptions, varianceFilter } from './variance-filter.js';
export type { WrapperMetric } from './wrapper.js';
