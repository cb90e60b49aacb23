export { type LupusOptions, type LupusPublished, type LupusReproduceOptions, lupus } from '../papers/lupus.js';
export {
  type MultipleSclerosisPublished,
  type MultipleSclerosisReproduceOptions,
  multipleSclerosis,
} from '../papers/multiple-sclerosis.js';
export type { MultipleSclerosisBaseline, MultipleSclerosisOptions } from '../papers/multiple-sclerosis-steps.js';
export { type ObesityOptions, type ObesityPublished, obesity } from '../papers/obesity.js';
export {
  type PeriodontitisBaseline,
  type PeriodontitisOptions,
  type PeriodontitisPublished,
  type PeriodontitisReproduceOptions,
  periodontitis,
} from '../papers/periodontitis.js';
export type { ReproduceOptions, Reproduction } from '../papers/reproduction.js';
