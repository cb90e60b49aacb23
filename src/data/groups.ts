/** Groups numbered from 0 in order of first appearance. */
export function numberGroups(keys: ArrayLike<unknown>): Int32Array {
  const numbers = new Map<unknown, number>();
  return Int32Array.from(keys, (key) => numbers.get(key) ?? numbers.set(key, numbers.size).size - 1);
}
