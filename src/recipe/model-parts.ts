import type { Warning } from '../core/errors.js';
import type { Classes } from '../core/target.js';
import type { Lineage } from '../data/table.js';
import type { FittedStep } from './applier.js';
import type { InputSchema } from './input-schema.js';

/** What a format 1 file held of single patients. It is saved again only under `allowTrainingRows`. */
export interface FormatOneTraces {
  /** Each input's exact extremes, by which `validateModel` knows the training table. */
  readonly least: Float64Array;
  readonly greatest: Float64Array;
  /** What a step holds and cannot predict without, if anything: "its step impute holds exact medians". */
  readonly disclosure?: string;
}

/** All that a fitted recipe is, and all that its file holds. */
export interface ModelParts extends Classes {
  readonly fitted: FittedStep;
  readonly inputs: InputSchema;
  readonly threshold: number;
  /** Each class's share of the rows on which the probabilities are calibrated. A format 1 file has none. */
  readonly classShares?: readonly number[];
  /** The share of positives where the model is to be used, if it was stated. `risk` is the probability there. */
  readonly prevalence?: number;
  /** For a recipe that ends in a transforming step: the columns it gives. */
  readonly outputs?: readonly string[];
  /** For such a recipe that read the outcome: the training rows, and in `leakedBy` the steps that read it. */
  readonly trainedOn?: Lineage;
  /** Sums of hashes of the rows that a model learnt from, by which `validateModel` knows them again. */
  readonly fingerprint?: Uint32Array;
  readonly formatOne?: FormatOneTraces;
  readonly warnings: readonly Warning[];
}
