// A look at the distances from a few rows to all the others, which says what spreads are worth trying.
import { quantileInPlace } from '../core/quantile.js';
import type { Points } from './grnn-points.js';

/** What the look found. Distances are squared, and only those between groups count. */
export interface Survey {
  /** For each row, a distance within which it surely has a neighbour. */
  readonly bounds: Float64Array;
  /** Spreads from wider than the data down to a nearest-neighbour look-up, each √2 below the last. */
  readonly spreads: Float64Array;
}

/** The longest ladder of spreads. */
export const MOST_SPREADS = 40;

const PROBES = 16;
// Distances that differ by less than this share are one distance, rounded twice.
const SAME_WITHIN = 1e-9;

function ladder(typical: number[], gaps: number[]): Float64Array {
  if (typical.length === 0) return Float64Array.of(1);
  const median = (values: number[]): number => quantileInPlace(Float64Array.from(values), 0.5);
  const widest = 2 * median(typical);
  // At a squared spread of half the gap, the second nearest row weighs a quarter of the nearest.
  const narrowest = Math.min(widest / 32, gaps.length > 0 ? median(gaps) / 2 : Infinity);
  const length = Math.min(MOST_SPREADS, 1 + Math.ceil(Math.log2(widest / narrowest)));
  return Float64Array.from({ length }, (_, step) => Math.sqrt(widest / 2 ** step));
}

/** Measures from evenly spaced rows to all the rows of other groups. The tile must hold a line of all the rows. */
export function surveyDistances(points: Points, group: Int32Array): Survey {
  const { count, height, training } = points;
  const line = points.arrays.tile;
  const length = Math.min(PROBES, count);
  const bounds = new Float64Array(count).fill(Infinity);
  const positive = new Float64Array(count);
  const [typical, gaps]: number[][] = [[], []];
  for (let step = 0; step < length; step++) {
    const probe = Math.floor((step * count) / length);
    points.measure(training, probe, 1, 0, height, Infinity);
    let [found, nearest, next] = [0, Infinity, Infinity];
    for (let row = 0; row < count; row++) {
      if (group[row] === group[probe]) continue;
      bounds[row] = Math.min(bounds[row], line[row]);
      nearest = Math.min(nearest, line[row]);
      if (line[row] > 0) positive[found++] = line[row];
    }
    for (let i = 0; i < found; i++) if (positive[i] > nearest * (1 + SAME_WITHIN)) next = Math.min(next, positive[i]);
    if (next < Infinity) gaps.push(next - nearest);
    if (found > 0) typical.push(quantileInPlace(positive.subarray(0, found), 0.5));
  }
  return { bounds, spreads: ladder(typical, gaps) };
}
