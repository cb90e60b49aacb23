export { type BackwardSearchOptions, type BackwardSearchResult, backwardSearch } from '../optimize/backward-search.js';
export type { EvolutionOptions } from '../optimize/genetic-search.js';
export {
  type Generation,
  type GeneticSearchOptions,
  type GeneticSearchResult,
  geneticSearch,
} from '../optimize/genetic-search.js';
export { type ArdSelectorOptions, ardSelector } from '../steps/select/ard/ard-selector.js';
export type { ArdSelectorState } from '../steps/select/ard/ard-selector-apply.js';
export { benjaminiHochberg } from '../steps/select/filters/benjamini-hochberg.js';
export {
  type ColumnTests,
  type ColumnTestsOptions,
  type ColumnValues,
  columnEntropies,
  columnMissingShares,
  columnTests,
  columnVariances,
} from '../steps/select/filters/column-statistics.js';
export { type EntropyOptions, entropy } from '../steps/select/filters/entropy.js';
export { type EntropyFilterOptions, entropyFilter } from '../steps/select/filters/entropy-filter.js';
export type { Cut, Quota } from '../steps/select/filters/filter.js';
export type { FilterState } from '../steps/select/filters/filter-apply.js';
export { type MissingFilterOptions, missingFilter } from '../steps/select/filters/missing-filter.js';
export type { MissingFilterState } from '../steps/select/filters/missing-filter-apply.js';
export { type PValueFilterOptions, pValueFilter } from '../steps/select/filters/p-value-filter.js';
export { type RandomFilterOptions, randomFilter } from '../steps/select/filters/random-filter.js';
export { type VarianceFilterOptions, varianceFilter } from '../steps/select/filters/variance-filter.js';
export type { FilterOptions } from '../steps/select/judged-columns.js';
export { type GaMlpOptions, gaMlp } from '../steps/select/searches/ga-mlp.js';
export type { GaMlpState } from '../steps/select/searches/ga-mlp-apply.js';
export { type GaSelectorOptions, gaSelector } from '../steps/select/searches/ga-selector.js';
export type { GaSelectorState } from '../steps/select/searches/ga-selector-apply.js';
export { type PanelSelectorOptions, panelSelector } from '../steps/select/searches/panel-selector.js';
export type { Panel, PanelSelectorState } from '../steps/select/searches/panel-selector-apply.js';
export { type PdmSelectorOptions, pdmSelector } from '../steps/select/searches/pdm-selector.js';
export type { PdmSelectorState } from '../steps/select/searches/pdm-selector-apply.js';
export type { WrapperMetric } from '../steps/select/searches/wrapper.js';
export type { Selection } from '../steps/select/selection-apply.js';
