/** The value of the given rank (from 0), by Hoare's selection. Reorders so that no later value is smaller. */
export function selectRank(values: Float64Array, rank: number): number {
  let [low, high] = [0, values.length - 1];
  while (low < high) {
    const pivot = values[rank];
    let [left, right] = [low, high];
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

// Above this many values, a probe brackets the quantile so that only a few need selecting (Floyd and Rivest).
const PROBE_FROM = 20_000;
const PROBE_SIZE = 4000;

/** The same quantile, leaving the values as they are. */
export function quantileOf(values: Float64Array, share: number): number {
  const count = values.length;
  if (count < PROBE_FROM) return quantileInPlace(values.slice(), share);
  const probe = new Float64Array(PROBE_SIZE).map((_, i) => values[Math.floor((i * count) / PROBE_SIZE)]);
  const [low, high] = [-0.03, 0.03].map((margin) => quantileInPlace(probe, Math.max(0, Math.min(1, share + margin))));
  const between = new Float64Array(count >> 3);
  let [below, kept] = [0, 0];
  // Counting by arithmetic avoids branches that cannot be predicted.
  for (let i = 0; i < count; i++) {
    const value = values[i];
    const under = +(value < low);
    below += under;
    between[kept] = value;
    kept += +(value <= high) - under;
  }
  const position = share * (count - 1) - below;
  if (kept > between.length || kept < 2 || position < 0 || position > kept - 1)
    return quantileInPlace(values.slice(), share);
  return quantileInPlace(between.subarray(0, kept), position / (kept - 1));
}

/** How many of the sorted values are less than a limit. */
export function countBelow(sorted: ArrayLike<number>, limit: number): number {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
