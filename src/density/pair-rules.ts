// The bandwidth rules that sum over all pairs of values: Sheather and Jones (1991), and unbiased cross-validation.
import { indexOfMax } from '../core/arrays.js';
import { findPeak, findRoot } from '../optimize/root.js';
import { binPoints } from './points.js';

/** The sum of a function of (distance / h)² over all ordered pairs, each value with itself included. */
type PairSum = (h: number, term: (square: number) => number) => number;

// Up to this many values the sums are exact. Beyond, distances are binned far more finely than any bandwidth tried.
const MOST_EXACT = 300;
const MOST_LAGS = 8192;
// At 12 bandwidths every term has fallen below 1e-10.
const NEGLIGIBLE_SQUARE = 144;

// Adds the weight of each pair of bins to the count of its lag.
function addPairs(counts: Float64Array, bins: Int32Array, weights: Float64Array): void {
  for (let i = 0, end = 0; i < bins.length; i++) {
    const own = bins[i];
    const twice = 2 * weights[i];
    while (end < bins.length && bins[end] - own < counts.length) end++;
    for (let j = i; j < end; j++) counts[bins[j] - own] += twice * weights[j];
  }
}

function pairSums(x: Float64Array, ends: [number, number], step: number, reach: number): PairSum {
  let counts: Float64Array;
  let distances: Float64Array;
  if (x.length <= MOST_EXACT) {
    distances = new Float64Array((x.length * (x.length - 1)) / 2 + 1);
    for (let i = 1, at = 1; i < x.length; i++) for (let j = 0; j < i; j++) distances[at++] = x[i] - x[j];
    counts = distances.map((_, at) => (at === 0 ? x.length : 2));
  } else {
    const { x: places, weights } = binPoints(x, undefined, step, ends);
    // A gap wider than any lag is narrowed, so that a far outlier's bin is still a small whole number.
    const bins = new Int32Array(places.length);
    for (let i = 1; i < bins.length; i++)
      bins[i] = bins[i - 1] + Math.min(MOST_LAGS, Math.round((places[i] - places[i - 1]) / step));
    counts = new Float64Array(Math.min(MOST_LAGS, Math.ceil(reach / step)));
    addPairs(counts, bins, weights);
    counts[0] /= 2;
    distances = counts.map((_, lag) => lag * step);
  }
  return (h, term) => {
    let total = 0;
    for (let at = 0; at < counts.length; at++) {
      const square = (distances[at] / h) ** 2;
      if (square < NEGLIGIBLE_SQUARE) total += counts[at] * term(square);
    }
    return total;
  };
}

const fourthDerivative = (u: number): number => Math.exp(-u / 2) * (u * u - 6 * u + 3);
const sixthDerivative = (u: number): number => Math.exp(-u / 2) * (u * u * u - 15 * u * u + 45 * u - 15);

/** Sheather and Jones's bandwidth for values of a robust spread, by plug-in or by solving their equation; NaN if none. */
export function sheatherJones(x: Float64Array, ends: [number, number], spread: number, plugIn: boolean): number {
  const n = x.length;
  const usual = 1.144 * n ** -0.2;
  const pilot = 1.23 * n ** (-1 / 9);
  const sum = pairSums(x, ends, (spread * usual) / 24, 9 * spread * pilot);
  // Bandwidths are in units of the spread here, so that no power of one overflows.
  const roughness = (g: number, order: 4 | 6): number =>
    sum(g * spread, order === 4 ? fourthDerivative : sixthDerivative) /
    (n * (n - 1) * g ** (order + 1) * Math.sqrt(2 * Math.PI));
  const best = (g: number): number => (2 * Math.sqrt(Math.PI) * n * roughness(g, 4)) ** -0.2;
  const third = -roughness(pilot, 6);
  if (plugIn) return spread * best((2.394 / (n * third)) ** (1 / 7));
  const ratio = 1.357 * (roughness(1.24 * n ** (-1 / 7), 4) / third) ** (1 / 7);
  const excess = (h: number): number => best(ratio * h ** (5 / 7)) - h;
  // Coming down from above finds the largest root; smaller ones come from rounding in the data.
  for (let high = 4 * usual; high > usual / 200; high /= 1.6) {
    if (excess(high / 1.6) > 0) return spread * findRoot(excess, high / 1.6, high);
  }
  return NaN;
}

/** The bandwidth with the least unbiased cross-validation score, from a tenth of the oversmoothed one up to it. */
export function unbiasedCrossValidation(x: Float64Array, ends: [number, number], deviation: number): number {
  const n = x.length;
  const most = 1.144 * deviation * n ** -0.2;
  const sum = pairSums(x, ends, most / 200, 12 * most);
  const term = (u: number): number => Math.exp(-u / 4) * (1 - Math.sqrt(8) * Math.exp(-u / 4));
  const merit = (h: number): number => -(0.5 + (sum(h, term) - n * term(0)) / (2 * n)) / h;
  const trials = Array.from({ length: 25 }, (_, i) => most * 10 ** (i / 24 - 1));
  const best = indexOfMax(trials.map(merit));
  return findPeak(merit, trials[best - 1] ?? trials[0], trials[best + 1] ?? most);
}
