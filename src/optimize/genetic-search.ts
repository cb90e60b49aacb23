import { indexOfMax, mean } from '../core/arrays.js';
import {
  aFunction,
  aSeed,
  aSignal,
  checkOption,
  checkOptions,
  numberThat,
  type Rules,
  wholeNumber,
} from '../core/options.js';
import { createRandom, DEFAULT_SEED, type Random, type Seed } from '../core/random.js';
import { type BatchScorer, batchScorer, type Scorer } from './batch-scorer.js';
import {
  type Chromosome,
  elect,
  keepsMask,
  type Mask,
  mutate,
  randomChromosome,
  repair,
  rouletteWheel,
  sizePenalty,
  twoPointCrossover,
} from './genetic-operators.js';

/** How a population evolves. */
export interface EvolutionOptions {
  /** How many chromosomes. Default 100. */
  population?: number;
  /** How many generations, counting the random first one. Default 50. */
  generations?: number;
  /** The chance that a pair of parents is crossed. Default 0.7. */
  crossover?: number;
  /** The chance that a bit flips. Default 0.01, or one bit in each chromosome of more than 100. */
  mutation?: number;
  /** A chromosome that chooses more features is penalised and never scored. Default: no limit. */
  maxFeatures?: number;
}

/** Options of `geneticSearch`. */
export interface GeneticSearchOptions extends EvolutionOptions {
  /** The length of a chromosome. */
  bits: number;
  /** Scores a chromosome, once however often it appears. Higher is better. */
  fitness?: Scorer<Chromosome>;
  /** In place of `fitness`: scores a generation's new chromosomes at once, so that they can be spread over workers. */
  fitnessAll?: BatchScorer<Chromosome>;
  /** How many leading bits choose features, of which one at least must be set. Default: all with `maxFeatures`, else none. */
  maskBits?: number;
  /** Called with each generation's figures as it is complete. */
  onGeneration?: (generation: Generation) => void;
  seed?: Seed;
  signal?: AbortSignal;
}

/** One generation's figures. The mean includes penalties. */
export interface Generation {
  /** Counted from 1. */
  readonly generation: number;
  readonly best: number;
  readonly mean: number;
}

/** What `geneticSearch` found. */
export interface GeneticSearchResult {
  /** The fittest chromosome of any generation. It always keeps `maxFeatures`. */
  readonly best: Chromosome;
  /** Its fitness. It was picked for being best, so it is no estimate of performance. */
  readonly searchScore: number;
  /** The generation in which it appeared. */
  readonly generation: number;
  readonly history: readonly Generation[];
  /** How many distinct chromosomes were scored. */
  readonly evaluations: number;
}

/** The paper's settings. */
export const EVOLUTION = { population: 100, generations: 50, crossover: 0.7, mutation: 0.01 } as const;

/** The rules of the options of evolution. */
export function evolutionRules(): Rules<EvolutionOptions> {
  const chance = numberThat('a number from 0 to 1', (value) => value >= 0 && value <= 1);
  const limit = wholeNumber(1);
  return {
    population: wholeNumber(2),
    generations: wholeNumber(1),
    crossover: chance,
    mutation: chance,
    maxFeatures: { ...limit, test: (value) => value === Infinity || limit.test(value) },
  };
}

/** A chromosome with its fitness, which is absent if it breaks the mask. */
interface Individual {
  readonly chromosome: Chromosome;
  readonly fitness: number | undefined;
}

function remembering(
  scoreAll: (chromosomes: Chromosome[]) => Promise<number[]>,
  mask: Mask | undefined,
  known: Map<string, number>,
): (chromosomes: Chromosome[]) => Promise<Individual[]> {
  return async (chromosomes) => {
    const keyed = chromosomes.map((chromosome) => [chromosome.join(''), chromosome] as const);
    const fresh = new Map(keyed.filter(([key, chromosome]) => !known.has(key) && keepsMask(chromosome, mask)));
    const scores = await scoreAll([...fresh.values()]);
    for (const [index, key] of [...fresh.keys()].entries()) known.set(key, scores[index]);
    return keyed.map(([key, chromosome]) => ({ chromosome, fitness: known.get(key) }));
  };
}

function breed(random: Random, [mother, father]: Individual[], crossover: number, mutation: number): Chromosome[] {
  const pair = [mother.chromosome, father.chromosome] as const;
  const children = random() < crossover ? twoPointCrossover(random, ...pair) : pair;
  return children.map((child) => mutate(random, child, mutation));
}

function checkSearch(owner: string, options: GeneticSearchOptions): GeneticSearchOptions {
  const checked = checkOptions(owner, options, {
    bits: wholeNumber(1),
    fitness: aFunction(),
    fitnessAll: aFunction(),
    maskBits: wholeNumber(1),
    ...evolutionRules(),
    onGeneration: aFunction(),
    seed: aSeed(),
    signal: aSignal(),
  });
  checkOption(owner, 'bits', checked.bits, wholeNumber(1));
  checkOption(owner, 'maskBits', checked.maskBits ?? 1, wholeNumber(1, checked.bits));
  return checked;
}

/**
 * A genetic algorithm. Each generation keeps its best chromosome, draws parents in proportion to fitness, crosses
 * and mutates them, and elects the best two of each family.
 */
export async function geneticSearch(options: GeneticSearchOptions): Promise<GeneticSearchResult> {
  const owner = 'geneticSearch';
  const checked = checkSearch(owner, options);
  const { bits, maskBits, maxFeatures, population, generations, crossover, signal } = { ...EVOLUTION, ...checked };
  const { mutation = Math.min(EVOLUTION.mutation, 1 / bits), seed = DEFAULT_SEED } = checked;
  const mask = (maskBits ?? maxFeatures) ? { bits: maskBits ?? bits, most: maxFeatures ?? bits } : undefined;
  const known = new Map<string, number>();
  const scoreAll = batchScorer(owner, 'fitness', { one: checked.fitness, all: checked.fitnessAll, signal });
  const assess = remembering(scoreAll, mask, known);
  const random = createRandom(seed);

  const founders = Array.from({ length: population }, () => randomChromosome(random, bits, mask));
  // One founder is made to keep the mask. Elitism then sees to it that every generation has one that does.
  if (mask) founders[0] = repair(random, founders[0], mask);
  let individuals = await assess(founders);
  const history: Generation[] = [];
  for (let generation = 1; ; generation++) {
    const scored = individuals.filter(({ fitness }) => fitness !== undefined);
    const scores = scored.map(({ fitness }) => fitness as number);
    const elite = scored[indexOfMax(scores)];
    const penalty = sizePenalty(scores);
    const fitnessOf = ({ fitness }: Individual): number => fitness ?? penalty;
    const figures = Object.freeze({ generation, best: fitnessOf(elite), mean: mean(individuals.map(fitnessOf)) });
    history.push(figures);
    checked.onGeneration?.(figures);
    if (generation === generations) {
      const found = history.findIndex(({ best }) => best === figures.best) + 1;
      return { best: elite.chromosome, searchScore: figures.best, generation: found, history, evaluations: known.size };
    }
    const spin = rouletteWheel(random, individuals.map(fitnessOf));
    const pairs = Array.from({ length: population >> 1 }, () => [individuals[spin()], individuals[spin()]]);
    const children = await assess(pairs.flatMap((pair) => breed(random, pair, crossover, mutation)));
    const elected = pairs.flatMap((pair, i) => elect(pair, children.slice(2 * i, 2 * i + 2), fitnessOf));
    individuals = [elite, ...elected].slice(0, population);
  }
}
