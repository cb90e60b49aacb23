/** A workspace's array as 32-bit whole numbers, of which it holds twice as many. */
export function asWholes({ buffer, byteOffset, length }: Float64Array): Int32Array {
  return new Int32Array(buffer, byteOffset, 2 * length);
}
