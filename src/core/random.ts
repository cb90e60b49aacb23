import alea from 'seedrandom/lib/alea.js';

/** A seeded stream of numbers, uniform from 0 up to but not including 1. */
export type Random = () => number;

/** A user's seed, or one derived from it. */
export type Seed = number | string;

/** The seed that serves when none is given. */
export const DEFAULT_SEED = 1;

/** The seed of one fold, start or chromosome. It depends on the position alone, never on the order of work. */
export function deriveSeed(seed: Seed, ...position: readonly (number | string)[]): string {
  return `${seed}/${position.join('/')}`;
}

/** The stream of a seed. It is set up on first use, as most steps never draw. */
export function createRandom(seed: Seed): Random {
  let stream: Random | undefined;
  return () => {
    stream ??= alea(String(seed));
    return stream();
  };
}

/** A whole number from 0 up to but not including `count`. */
export function randomIndex(random: Random, count: number): number {
  return Math.floor(random() * count);
}

/** Shuffles in place (Fisher-Yates) and returns the same list. */
export function shuffle<List extends { length: number; [index: number]: unknown }>(random: Random, list: List): List {
  for (let last = list.length - 1; last > 0; last--) {
    const other = randomIndex(random, last + 1);
    const held = list[last];
    list[last] = list[other];
    list[other] = held;
  }
  return list;
}
