import { gather } from '../core/arrays.js';
import { type Random, shuffle } from '../core/random.js';
import type { Unit } from '../recipe/folds.js';

/**
 * The outcomes, dealt afresh so that groups stay as alike as they were. Rows, and groups of one class, swap classes
 * whole. Groups that hold both classes swap outcomes with others of their size, and shuffle them inside.
 */
export function permuteOutcome(outcome: Float64Array, units: readonly Unit[], random: Random): Float64Array {
  const ONE_CLASS = 0;
  const pools = new Map<number, number[][]>();
  for (const { rows, counts } of units) {
    const key = counts.includes(0) ? ONE_CLASS : rows.length;
    if (!pools.has(key)) pools.set(key, []);
    pools.get(key)?.push(rows);
  }
  const permuted = new Float64Array(outcome.length);
  for (const [key, pool] of pools) {
    const donors = shuffle(random, [...pool]);
    pool.forEach((rows, index) => {
      const labels =
        key === ONE_CLASS ? rows.map(() => outcome[donors[index][0]]) : shuffle(random, gather(outcome, donors[index]));
      rows.forEach((row, i) => {
        permuted[row] = labels[i];
      });
    });
  }
  return permuted;
}
