/** 0, 1, …, count - 1. */
export function range(count: number): Int32Array {
  const indices = new Int32Array(count);
  for (let i = 0; i < count; i++) indices[i] = i;
  return indices;
}

/** The indices below `count` that pass a test. */
export function indicesWhere(count: number, test: (index: number) => boolean): Int32Array {
  const indices = new Int32Array(count);
  let found = 0;
  for (let i = 0; i < count; i++) if (test(i)) indices[found++] = i;
  return found === count ? indices : indices.slice(0, found);
}

/** The numbers at the given indices. */
export function gather(values: ArrayLike<number>, indices: ArrayLike<number>): Float64Array {
  const gathered = new Float64Array(indices.length);
  for (let i = 0; i < indices.length; i++) gathered[i] = values[indices[i]];
  return gathered;
}

/** The whole numbers at the given indices. */
export function gatherIntegers(values: Int32Array, indices: ArrayLike<number>): Int32Array {
  const gathered = new Int32Array(indices.length);
  for (let i = 0; i < indices.length; i++) gathered[i] = values[indices[i]];
  return gathered;
}

/** The lists, end to end. */
export function concatenate(lists: readonly ArrayLike<number>[]): Float64Array {
  const joined = new Float64Array(sum(lists.map((list) => list.length)));
  let offset = 0;
  for (const list of lists) {
    joined.set(list, offset);
    offset += list.length;
  }
  return joined;
}

/** The total. */
export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** The mean; NaN if there are no values. */
export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** The sample variance (divisor n - 1), in two passes so that a large offset costs no digits. */
export function variance(values: ArrayLike<number>, center = mean(values)): number {
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += (values[i] - center) * (values[i] - center);
  return squares / (values.length - 1);
}

/** The least and greatest value, passing over NaN. With no numbers they are Infinity and -Infinity. */
export function extent(values: ArrayLike<number>): [number, number] {
  let least = Infinity;
  let greatest = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < least) least = values[i];
    if (values[i] > greatest) greatest = values[i];
  }
  return [least, greatest];
}

/** The index of the greatest value; the first on a tie. */
export function indexOfMax(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best] || Number.isNaN(values[best])) best = i;
  return best;
}

/** How many of the values are NaN. */
export function countMissing(values: Float64Array): number {
  let count = 0;
  for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) count++;
  return count;
}

/** Moves the values that are not NaN to the front, in place, and returns a view of them. */
export function dropMissing(values: Float64Array): Float64Array {
  let kept = 0;
  for (let i = 0; i < values.length; i++) if (!Number.isNaN(values[i])) values[kept++] = values[i];
  return kept === values.length ? values : values.subarray(0, kept);
}

/** The inner product. */
export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** Writes a + factor x b into `out`, which may be either of them. */
export function addScaled(out: Float64Array, a: Float64Array, factor: number, b: Float64Array): void {
  for (let i = 0; i < out.length; i++) out[i] = a[i] + factor * b[i];
}
