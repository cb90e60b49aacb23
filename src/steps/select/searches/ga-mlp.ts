import { aBoolean, checkOptions, nonNegativeNumber, oneOf, wholeNumber } from '../../../core/options.js';
import { ALL_TARGETS } from '../../../core/target.js';
import { mapFeatures } from '../../../data/dataset.js';
import { type Chromosome, setBits } from '../../../optimize/genetic-operators.js';
import { type EvolutionOptions, evolutionRules } from '../../../optimize/genetic-search.js';
import { defineStep, type ModelFactory } from '../../../recipe/define-step.js';
import type { Step } from '../../../recipe/step.js';
import { mlp } from '../../models/network/mlp.js';
import type { MlpOptions } from '../../models/network/mlp-options.js';
import { evolve, type Genome, plannedEvolution } from './evolve.js';
import { type GaMlpState, gaMlpApplier, type NetworkGenes } from './ga-mlp-apply.js';
import { refuseUnfitColumns, type ScoringOptions, scoringRules } from './wrapper.js';

/** The settings that every network of a search shares. */
export interface MomentumNetworkOptions {
  /** How many epochs each network trains. Default 200. */
  epochs?: number;
  /** Default `squared`, as in the paper. */
  loss?: MlpOptions['loss'];
  /** Default 0, as in the paper. */
  decay?: number;
  /** Standardise the inputs. Default true. */
  scale?: boolean;
}

/** Options of `gaMlp`. */
export interface GaMlpOptions extends ScoringOptions, EvolutionOptions, MomentumNetworkOptions {}

const OWNER = 'gaMlp';
const LEARNING_RATES = [0.001, 0.01, 0.05, 0.1];
// 4 for the hidden units, 3 for the range of the weights, 4 for the momentum and 2 for the rate.
const NETWORK_BITS = 13;

/** The network's settings, from the bits after the mask. Each field is an unsigned number, highest bit first. */
export function decodeNetwork(chromosome: Chromosome): NetworkGenes {
  const genes = chromosome.subarray(-NETWORK_BITS);
  const field = (from: number, to: number): number => genes.subarray(from, to).reduce((v, bit) => 2 * v + bit, 0);
  return {
    hidden: field(0, 4) + 1,
    init: (field(4, 7) + 1) / 8,
    momentum: (4 + field(7, 11)) / 20,
    learningRate: LEARNING_RATES[field(11, 13)],
  };
}

/** The paper's network: tanh units, trained by gradient descent with momentum and an adaptive rate. */
export function momentumNetwork(
  { hidden, init, momentum, learningRate }: Partial<NetworkGenes>,
  { epochs = 200, loss = 'squared', decay = 0, scale }: MomentumNetworkOptions,
): Step<'model'> {
  return mlp({ trainer: 'gdx', hidden, init, momentum, learningRate, epochs, tolerance: 0, loss, decay, scale });
}

/** A network whose columns, hidden units, range of first weights, momentum and rate are found by a genetic algorithm. */
export const gaMlp: ModelFactory<'gaMlp', GaMlpOptions, GaMlpState> = /* @__PURE__ */ defineStep({
  applier: gaMlpApplier,
  description: 'a neural network whose features and settings a genetic search chose',
  checkOptions(options: GaMlpOptions) {
    const checked = checkOptions(OWNER, options, {
      ...scoringRules(),
      ...evolutionRules(),
      epochs: wholeNumber(1),
      loss: oneOf('crossEntropy', 'squared'),
      decay: nonNegativeNumber(),
      scale: aBoolean(),
    });
    return checked;
  },
  usesOutcome: true,
  targets: ALL_TARGETS,
  plan: (options, shape) => plannedEvolution(options, shape) + 1,
  async fit(data, options, context) {
    refuseUnfitColumns(OWNER, data.table);
    const maskBits = data.table.names.length;
    const genome: Genome = {
      bits: maskBits + NETWORK_BITS,
      maskBits,
      candidate: (chromosome) => ({
        recipe: momentumNetwork(decodeNetwork(chromosome), options),
        columns: setBits(chromosome, maskBits),
      }),
    };
    const { best, ...evolved } = await evolve(OWNER, data, genome, options, context);
    const genes = decodeNetwork(best);
    const columns = setBits(best, maskBits);
    const narrowed = mapFeatures(data, (table) => table.pick(columns));
    const model = await context.fit(momentumNetwork(genes, options), narrowed);
    return { selected: data.table.namesAt(columns), ...genes, ...evolved, model };
  },
});
