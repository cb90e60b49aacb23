import { extent } from './arrays.js';

/** The value of the given rank (from 0), by Hoare's selection. Reorders so that no later value is smaller. */
export function selectRank(values: Float64Array, rank: number): number {
  let low = 0;
  let high = values.length - 1;
  while (low < high) {
    const pivot = values[rank];
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      const held = values[left];
      values[left++] = values[right];
      values[right--] = held;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return values[rank];
}

/** A quantile as R's type 7, in linear time. Reorders the values, which must hold no NaN. */
export function quantileInPlace(values: Float64Array, share: number): number {
  const position = share * (values.length - 1);
  const rank = Math.floor(position);
  const below = selectRank(values, rank);
  if (position === rank) return below;
  let above = Infinity;
  for (let i = rank + 1; i < values.length; i++) if (values[i] < above) above = values[i];
  return below + (position - rank) * (above - below);
}

const BINS = 2048;

/** How many values lie in each of `count` bins, which start at `least` and are 1 / `perUnit` wide. */
export function histogram(values: Float64Array, least: number, perUnit: number, count: number): Int32Array {
  const counts = new Int32Array(count);
  let i = 0;
  // Some processors make each read wait for the write before it, so four values are read at a time.
  for (; i + 3 < values.length; i += 4) {
    const first = ((values[i] - least) * perUnit) | 0;
    const second = ((values[i + 1] - least) * perUnit) | 0;
    const third = ((values[i + 2] - least) * perUnit) | 0;
    const fourth = ((values[i + 3] - least) * perUnit) | 0;
    counts[first]++;
    counts[second]++;
    counts[third]++;
    counts[fourth]++;
  }
  for (; i < values.length; i++) counts[((values[i] - least) * perUnit) | 0]++;
  return counts;
}

function inBins(values: Float64Array, least: number, perUnit: number, wanted: Uint8Array, count: number): Float64Array {
  const found = new Float64Array(count);
  for (let i = 0, at = 0; i < values.length; i++)
    if (wanted[((values[i] - least) * perUnit) | 0] === 1) found[at++] = values[i];
  return found;
}

/** Several such quantiles, leaving the values as they are. A histogram narrows the selection to the few bins that matter. */
export function quantilesOf(
  values: Float64Array,
  shares: readonly number[],
  [least, greatest] = extent(values),
): number[] {
  const perUnit = BINS / (greatest - least);
  if (values.length < 4 * BINS || !(perUnit > 0 && perUnit < Infinity))
    return shares.map((share) => quantileInPlace(values.slice(), share));
  const positions = shares.map((share) => share * (values.length - 1));
  const wanted = new Uint8Array(BINS + 1);
  const skipped = shares.map(() => 0);
  let before = 0;
  let kept = 0;
  histogram(values, least, perUnit, BINS + 1).forEach((count, bin) => {
    wanted[bin] = Number(positions.some((position) => position > before - 1 && position < before + count));
    if (wanted[bin]) kept += count;
    else for (let k = 0; k < shares.length; k++) if (positions[k] > before) skipped[k] += count;
    before += count;
  });
  const near = inBins(values, least, perUnit, wanted, kept);
  return positions.map((position, k) => quantileInPlace(near, (position - skipped[k]) / Math.max(1, kept - 1)));
}

/** How many of the sorted values are less than a limit. */
export function countBelow(sorted: ArrayLike<number>, limit: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
