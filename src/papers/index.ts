export { type LupusOptions, type LupusPublished, type LupusReproduceOptions, lupus } from './lupus.js';
export {
  type MultipleSclerosisBaseline,
  type MultipleSclerosisOptions,
  type MultipleSclerosisPublished,
  type MultipleSclerosisReproduceOptions,
  multipleSclerosis,
} from './multiple-sclerosis.js';
export { type ObesityOptions, type ObesityPublished, obesity } from './obesity.js';
export {
  type PeriodontitisBaseline,
  type PeriodontitisOptions,
  type PeriodontitisPublished,
  type PeriodontitisReproduceOptions,
  periodontitis,
} from './periodontitis.js';
export type { ReproduceOptions, Reproduction } from './reproduction.js';
