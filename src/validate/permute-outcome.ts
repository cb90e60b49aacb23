import { gather } from '../core/arrays.js';
import { type Random, shuffle } from '../core/random.js';
import type { Unit } from '../recipe/folds.js';

/**
 * The outcomes, dealt afresh so that groups stay as alike as they were. Rows, and groups of one class, swap classes
 * whole. Groups that hold several classes swap outcomes with others of their size, and shuffle them inside.
 */
export function permuteOutcome(outcome: Float64Array, units: readonly Unit[], random: Random): Float64Array {
  const ONE_CLASS = 0;
  const pools = Map.groupBy(units, ({ rows, counts }) => (counts.includes(rows.length) ? ONE_CLASS : rows.length));
  const permuted = new Float64Array(outcome.length);
  for (const [key, pool] of pools) {
    const donors = shuffle(
      random,
      pool.map(({ rows }) => rows),
    );
    pool.forEach(({ rows }, index) => {
      const labels =
        key === ONE_CLASS ? rows.map(() => outcome[donors[index][0]]) : shuffle(random, gather(outcome, donors[index]));
      rows.forEach((row, i) => {
        permuted[row] = labels[i];
      });
    });
  }
  return permuted;
}
