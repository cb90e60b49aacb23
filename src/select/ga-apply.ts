import type { Generation } from '../optimize/genetic-search.js';
import { type Applier, type FittedStep, handingOver } from '../recipe/fitted.js';
import type { Selection } from './selection-apply.js';

/** How a genetic search went. Scores are in the metric's own units. */
export interface Evolved {
  /** Each generation's best and mean score. */
  readonly history: readonly Generation[];
  /** The generation in which the winner appeared. */
  readonly generation: number;
  /** How many distinct chromosomes were scored. */
  readonly evaluations: number;
  /** The winner's score. It was picked for being best, so it is no estimate of performance. */
  readonly searchScore: number;
}

/** What `gaSelector` learnt. */
export interface GaSelectorState extends Selection, Evolved {}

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
export const gaMlpApplier: Applier<GaMlpState> = /* @__PURE__ */ handingOver('gaMlp');
