// A look at the distances from a few rows to all the others, which says what spreads are worth trying.
import { quantileInPlace } from '../../../core/quantile.js';
import type { Design } from '../design.js';
import { type GrnnRows, visitDistances } from './grnn-points.js';

const MOST_SPREADS = 40;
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

/**
 * Spreads from wider than the data down to a nearest-neighbour look-up, each √2 below the last. They are judged by the
 * squared distances from evenly spaced rows to all the rows of other groups.
 */
export function suitableSpreads(rows: GrnnRows, group: Int32Array): Float64Array {
  const count = group.length;
  const probes = Int32Array.from(
    { length: Math.min(PROBES, count) },
    (_, step) => (step * count) / Math.min(PROBES, count),
  );
  const read: Design['read'] = (column, out, offset) => {
    for (let i = 0; i < probes.length; i++) out[offset + i] = rows.inputs[column * count + probes[i]];
  };
  const positive = new Float64Array(count);
  const typical: number[] = [];
  const gaps: number[] = [];
  visitDistances(rows, { rowCount: probes.length, width: rows.inputs.length / count, read }, Infinity, (line, step) => {
    const own = group[probes[step]];
    let found = 0;
    let nearest = Infinity;
    let next = Infinity;
    for (let row = 0; row < count; row++) {
      if (group[row] === own) continue;
      nearest = Math.min(nearest, line[row]);
      if (line[row] > 0) positive[found++] = line[row];
    }
    for (let i = 0; i < found; i++) if (positive[i] > nearest * (1 + SAME_WITHIN)) next = Math.min(next, positive[i]);
    if (next < Infinity) gaps.push(next - nearest);
    if (found > 0) typical.push(quantileInPlace(positive.subarray(0, found), 0.5));
  });
  return ladder(typical, gaps);
}
