import { indicesWhere } from '../core/arrays.js';
import { DxError } from '../core/errors.js';
import { createRandom, deriveSeed, type Seed, shuffle } from '../core/random.js';
import type { PlannedFold } from '../validate/resampling.js';

const NEGATIVES_PER_POSITIVE = 3;
const TEST_SHARE = 9 / 42;

/** The paper's draws, and the same with only as many negative training rows as positive ones. */
export interface Draws {
  readonly plain: PlannedFold[];
  readonly balanced: PlannedFold[];
}

/**
 * Draws `positives` positive rows and three times as many negative ones, and tests on 9 in 42 of each, taking no notice
 * of groups. Data with too few rows gives smaller draws in the same proportions.
 */
export function planDraws(owner: string, outcome: Float64Array, positives: number, count: number, seed: Seed): Draws {
  const classes = [0, 1].map((label) => indicesWhere(outcome.length, (row) => outcome[row] === label));
  const size = Math.min(positives, classes[1].length, Math.floor(classes[0].length / NEGATIVES_PER_POSITIVE));
  if (size < 2) {
    const found = `${classes[1].length} and ${classes[0].length}`;
    throw new DxError('TOO_FEW_ROWS', `${owner} needs at least 2 positive and 6 negative rows, but has ${found}.`);
  }
  const tested = Math.max(1, Math.round(size * TEST_SHARE));
  const draws: Draws = { plain: [], balanced: [] };
  for (let repeat = 0; repeat < count; repeat++) {
    const random = createRandom(deriveSeed(seed, 'draw', repeat));
    const [negative, positive] = classes.map((rows) => Array.from(shuffle(random, rows.slice())));
    const others = negative.splice(0, NEGATIVES_PER_POSITIVE * tested);
    const test = Int32Array.from([...positive.splice(0, tested), ...others]).sort();
    const trainWith = (ratio: number): Int32Array =>
      Int32Array.from([...positive.slice(0, size - tested), ...negative.slice(0, ratio * (size - tested))]).sort();
    draws.plain.push({ train: trainWith(NEGATIVES_PER_POSITIVE), test, repeat });
    draws.balanced.push({ train: trainWith(1), test, repeat });
  }
  return draws;
}
