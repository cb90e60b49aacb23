// Hartigan and Hartigan (1985). A unimodal distribution function is convex and then concave, so the modal interval is
// narrowed for as long as the two hulls of the empirical one lie further apart inside it than the fit errs outside.
import { aSeed, checkOptions, wholeNumber } from '../core/options.js';
import { createRandom, DEFAULT_SEED, type Seed } from '../core/random.js';
import { aMissingRule, checkSample, type MissingOption } from '../core/sample.js';

/** Options of `dipTest`. */
export interface DipTestOptions extends MissingOption {
  /** How many uniform samples the p-value is simulated from. Default 2000. */
  simulations?: number;
  seed?: Seed;
}

/** The result of `dipTest`. */
export interface DipTest {
  /** The greatest distance from the sample's distribution function to the nearest unimodal one. */
  readonly statistic: number;
  /** A small value is evidence of more than one mode. Rounded data can give one too. */
  readonly pValue: number;
  readonly omitted: number;
}

// The dip times the root of n hardly changes beyond this size.
const LARGEST_SIMULATED = 2000;

/** The corners of the lower (side 1) or upper (side -1) hull of the points (x[i], i). Also writes its heights. */
function hull(x: Float64Array, low: number, high: number, side: number, heights: Float64Array): number[] {
  const corners = [low];
  for (let i = low + 1; i <= high; i++) {
    for (let top = corners.length - 1; top > 0; top--) {
      const a = corners[top - 1];
      const b = corners[top];
      if (side * ((x[b] - x[a]) * (i - b) - (x[i] - x[b]) * (b - a)) > 0) break;
      corners.pop();
    }
    corners.push(i);
  }
  for (let k = 1; k < corners.length; k++) {
    const a = corners[k - 1];
    const b = corners[k];
    for (let i = a; i <= b; i++) heights[i] = x[b] > x[a] ? a + ((x[i] - x[a]) * (b - a)) / (x[b] - x[a]) : i;
  }
  return corners;
}

function dipOf(x: Float64Array): number {
  const under = new Float64Array(x.length);
  const over = new Float64Array(x.length);
  let low = 0;
  let high = x.length - 1;
  let dip = 1;
  while (x[low] < x[high]) {
    const convex = hull(x, low, high, 1, under);
    const concave = hull(x, low, high, -1, over);
    let gap = 0;
    let widest = low;
    for (const i of [...convex.slice(1, -1), ...concave.slice(1, -1)]) {
      if (over[i] - under[i] + 1 > gap) {
        gap = over[i] - under[i] + 1;
        widest = i;
      }
    }
    if (gap <= dip) break;
    const from = convex.findLast((i) => i <= widest) ?? low;
    const to = concave.find((i) => i >= widest) ?? high;
    for (let i = low; i <= from; i++) dip = Math.max(dip, i - under[i] + 1);
    for (let i = to; i <= high; i++) dip = Math.max(dip, over[i] - i + 1);
    low = from;
    high = to;
  }
  return dip / (2 * x.length);
}

/** Hartigan's test of whether a sample has more than one mode. Unlike a count of a density's modes, it needs no bandwidth. */
export function dipTest(x: ArrayLike<number | null>, options: DipTestOptions = {}): DipTest {
  const rules = { simulations: wholeNumber(1), seed: aSeed(), missing: aMissingRule() };
  const { simulations = 2000, seed = DEFAULT_SEED } = checkOptions('dipTest', options, rules);
  const { values, omitted } = checkSample('dipTest', x, options);
  const statistic = dipOf(values.sort());
  const random = createRandom(seed);
  const uniform = new Float64Array(Math.min(values.length, LARGEST_SIMULATED));
  const toReach = statistic * Math.sqrt(values.length / uniform.length) * (1 - 1e-12);
  let reached = 0;
  for (let simulation = 0; simulation < simulations; simulation++) {
    // Sums of exponential gaps are a uniform sample, already sorted.
    for (let i = 0; i < uniform.length; i++) uniform[i] = (i > 0 ? uniform[i - 1] : 0) - Math.log(1 - random());
    if (dipOf(uniform) >= toReach) reached++;
  }
  return { statistic, pValue: (reached + 1) / (simulations + 1), omitted };
}
