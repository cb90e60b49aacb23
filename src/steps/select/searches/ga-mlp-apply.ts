import type { FittedStep, ModelApplier } from '../../../recipe/applier.js';
import { wrapperApplier } from '../../../recipe/fitted.js';
import { fittedStep, names, stateSchema } from '../../../recipe/state-schema.js';
import type { Evolved } from './evolve.js';

/** The settings of a network that a chromosome holds, named as `mlp` names them. */
export interface NetworkGenes {
  readonly hidden: number;
  /** The first weights are uniform within ± this. */
  readonly init: number;
  readonly momentum: number;
  readonly learningRate: number;
}

/** What `gaMlp` learnt. */
export interface GaMlpState extends Evolved, NetworkGenes {
  /** The columns it chose, in the table's order. */
  readonly selected: readonly string[];
  /** The winner, trained on all the rows. */
  readonly model: FittedStep;
}

/** Predicts with the winning network. */
export const gaMlpApplier: ModelApplier<'gaMlp', GaMlpState> = /* @__PURE__ */ wrapperApplier({
  kind: 'gaMlp',
  schema: () => stateSchema({ selected: names(), model: fittedStep() }),
  selected: ({ selected }) => selected,
});
