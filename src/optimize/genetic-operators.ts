// The operators of a genetic search. None changes a chromosome that it is given.
import { extent, indicesWhere, mean, sum } from '../core/arrays.js';
import { type Random, randomIndex, shuffle } from '../core/random.js';

/** One candidate: a 0 or 1 for each bit. */
export type Chromosome = Uint8Array;

/** The leading bits that choose features, and how many of them may be set. */
export interface Mask {
  readonly bits: number;
  readonly most: number;
}

/** The positions of the set bits among the first `bits`. */
export function setBits(chromosome: Chromosome, bits: number): Int32Array {
  return indicesWhere(bits, (bit) => chromosome[bit] === 1);
}

/** Whether a chromosome chooses at least one feature and no more than it may. */
export function keepsMask(chromosome: Chromosome, mask: Mask | undefined): boolean {
  if (!mask) return true;
  const size = sum(chromosome.subarray(0, mask.bits));
  return size > 0 && size <= mask.most;
}

/** Fair coins, but for a mask with a tight limit, which is drawn thinly enough to keep it about half the time. */
export function randomChromosome(random: Random, bits: number, mask: Mask | undefined): Chromosome {
  const chance = (bit: number): number => (mask && bit < mask.bits ? Math.min(0.5, mask.most / mask.bits) : 0.5);
  return new Uint8Array(bits).map((_, bit) => Number(random() < chance(bit)));
}

/** The chromosome with as few random changes as make it keep the mask. */
export function repair(random: Random, chromosome: Chromosome, mask: Mask): Chromosome {
  const repaired = chromosome.slice();
  const chosen = shuffle(random, setBits(chromosome, mask.bits));
  for (const bit of chosen.subarray(mask.most)) repaired[bit] = 0;
  if (chosen.length === 0) repaired[randomIndex(random, mask.bits)] = 1;
  return repaired;
}

/** Draws indices in proportion to fitness. If any fitness is negative, all are measured from the least. */
export function rouletteWheel(random: Random, fitness: readonly number[]): () => number {
  const floor = Math.min(0, extent(fitness)[0]);
  let total = 0;
  const edges = fitness.map((value) => {
    total += value - floor;
    return total;
  });
  return () => {
    const spin = random() * total;
    const index = edges.findIndex((edge) => spin < edge);
    return index < 0 ? randomIndex(random, fitness.length) : index;
  };
}

/** Two children, which exchange the parents' bits between two distinct random points. */
export function twoPointCrossover(random: Random, mother: Chromosome, father: Chromosome): [Chromosome, Chromosome] {
  const first = randomIndex(random, mother.length + 1);
  const second = (first + 1 + randomIndex(random, mother.length)) % (mother.length + 1);
  const from = Math.min(first, second);
  const to = Math.max(first, second);
  const daughter = mother.slice();
  const son = father.slice();
  daughter.set(father.subarray(from, to), from);
  son.set(mother.subarray(from, to), from);
  return [daughter, son];
}

/** A copy with each bit flipped at the given rate. */
export function mutate(random: Random, chromosome: Chromosome, rate: number): Chromosome {
  return chromosome.map((bit) => (random() < rate ? 1 - bit : bit));
}

/** The best two of a pair's parents and children, the better first. A child must beat a parent to replace it. */
export function elect<Individual>(
  parents: readonly Individual[],
  children: readonly Individual[],
  fitnessOf: (individual: Individual) => number,
): Individual[] {
  return [...parents, ...children].sort((a, b) => fitnessOf(b) - fitnessOf(a)).slice(0, 2);
}

/**
 * The fitness of a chromosome that breaks the mask, from the fitness of those that keep it: half their mean, and
 * never above their least, so that it is a penalty whatever the sign of the scores.
 */
export function sizePenalty(fitness: readonly number[]): number {
  return Math.min(mean(fitness) / 2, extent(fitness)[0]);
}
