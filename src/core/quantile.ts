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
