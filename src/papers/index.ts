export {
  type MultipleSclerosisBaseline,
  type MultipleSclerosisOptions,
  type MultipleSclerosisPublished,
  type MultipleSclerosisRunOptions,
  multipleSclerosis,
} from './multiple-sclerosis.js';
export type { ReproduceOptions, Reproduction } from './reproduction.js';
