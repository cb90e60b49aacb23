import { deriveSeed } from '../../../core/random.js';
import type { Dataset } from '../../../data/dataset.js';
import type { Chromosome } from '../../../optimize/genetic-operators.js';
import { EVOLUTION, type EvolutionOptions, type Generation, geneticSearch } from '../../../optimize/genetic-search.js';
import type { Candidate } from '../../../recipe/score-folds.js';
import { type FitContext, type Shape, shapeOf } from '../../../recipe/step.js';
import { fitsPerSubset, openJudge, type WrapperOptions, wrapperMerit } from './wrapper.js';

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

/** What the bits of a chromosome mean. */
export interface Genome {
  readonly bits: number;
  readonly maskBits: number;
  candidate(chromosome: Chromosome): Candidate;
}

/** How many models a genetic search trains if no chromosome comes up twice. */
export function plannedEvolution(options: EvolutionOptions & WrapperOptions, shape: Shape): number {
  const { population, generations } = { ...EVOLUTION, ...options };
  return population * generations * fitsPerSubset(options, shape);
}

/** Evolves models that are scored on inner folds. Each generation's new chromosomes go out as one batch of tasks. */
export async function evolve(
  owner: string,
  data: Dataset,
  { bits, maskBits, candidate }: Genome,
  options: EvolutionOptions & WrapperOptions,
  context: FitContext,
): Promise<Evolved & { readonly best: Chromosome }> {
  const { population = EVOLUTION.population, generations, crossover, mutation, maxFeatures } = options;
  const judge = openJudge(owner, data, options, context);
  let scored = 0;
  const found = await geneticSearch({
    bits,
    maskBits,
    population,
    generations,
    crossover,
    mutation,
    maxFeatures,
    seed: deriveSeed(context.seed, 'evolution'),
    signal: context.signal,
    fitnessAll(chromosomes) {
      scored = chromosomes.length;
      return judge.merits(chromosomes.map(candidate));
    },
    // Chromosomes that needed no fit count as done, so that progress keeps pace with the generations.
    onGeneration() {
      context.progress((population - scored) * fitsPerSubset(options, shapeOf(data)));
      scored = 0;
    },
  });
  const score = (value: number): number => wrapperMerit(options, value);
  return {
    ...found,
    searchScore: score(found.searchScore),
    history: found.history.map(({ generation, best, mean }) => ({ generation, best: score(best), mean: score(mean) })),
  };
}
