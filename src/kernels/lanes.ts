// biome-ignore-all lint/complexity/useMathMinMax: Math.min and Math.max treat NaN and -0 unlike the SIMD instructions.
// The two-lane vocabulary on plain pairs. The build swaps in lanes.simd.ts, which must give identical results.

let heap: Float64Array;
let wholes: Int32Array | undefined;
let bytes: Uint8Array | undefined;
const number = /* @__PURE__ */ new Float64Array(1);
const words = /* @__PURE__ */ wordsOf(number);

function wordsOf(numbers: Float64Array): Uint32Array {
  return new Uint32Array(numbers.buffer);
}

function shiftIntoExponent(value: number): number {
  number[0] = value;
  words[1] = words[0] << 20;
  words[0] = 0;
  return number[0];
}

/** Points the loads and stores at a workspace's memory. */
export function useHeap(memory: Float64Array): void {
  if (heap === memory) return;
  wholes = undefined;
  bytes = undefined;
  heap = memory;
}

function heapAsWholes(): Int32Array {
  wholes ??= new Int32Array(heap.buffer);
  return wholes;
}

function heapAsBytes(): Uint8Array {
  bytes ??= new Uint8Array(heap.buffer);
  return bytes;
}

/** The same number in both lanes. */
export function splat(value: f64): v128 {
  return [value, value];
}

/** Two neighbouring numbers. */
export function loadPair(at: i32): v128 {
  return [heap[at >> 3], heap[(at >> 3) + 1]];
}

/** One stored number, in both lanes. */
export function loadSplat(at: i32): v128 {
  return splat(heap[at >> 3]);
}

/** Stores two neighbouring numbers. */
export function storePair(at: i32, pair: v128): void {
  heap[at >> 3] = pair[0];
  heap[(at >> 3) + 1] = pair[1];
}

/** One stored number. */
export function read(at: i32): f64 {
  return heap[at >> 3];
}

/** Stores one number. */
export function write(at: i32, value: f64): void {
  heap[at >> 3] = value;
}

/** One stored 32-bit whole number. */
export function readWhole(at: i32): i32 {
  return heapAsWholes()[at >> 2];
}

/** Stores one 32-bit whole number. */
export function writeWhole(at: i32, value: i32): void {
  heapAsWholes()[at >> 2] = value;
}

/** One stored byte, from 0 to 255. */
export function readByte(at: i32): i32 {
  return heapAsBytes()[at];
}

/** Stores the lowest byte of a whole number. */
export function writeByte(at: i32, value: i32): void {
  heapAsBytes()[at] = value;
}

/** a + b. */
export function add(a: v128, b: v128): v128 {
  return [a[0] + b[0], a[1] + b[1]];
}

/** a - b. */
export function sub(a: v128, b: v128): v128 {
  return [a[0] - b[0], a[1] - b[1]];
}

/** a x b. */
export function mul(a: v128, b: v128): v128 {
  return [a[0] * b[0], a[1] * b[1]];
}

/** a / b. */
export function div(a: v128, b: v128): v128 {
  return [a[0] / b[0], a[1] / b[1]];
}

/** The lesser; a where either is NaN. */
export function lesser(a: v128, b: v128): v128 {
  return [b[0] < a[0] ? b[0] : a[0], b[1] < a[1] ? b[1] : a[1]];
}

/** The greater; a where either is NaN. */
export function greater(a: v128, b: v128): v128 {
  return [a[0] < b[0] ? b[0] : a[0], a[1] < b[1] ? b[1] : a[1]];
}

/** |a|. */
export function magnitude(a: v128): v128 {
  return [Math.abs(a[0]), Math.abs(a[1])];
}

/** `then` in the lanes where a < b, and `otherwise` in the rest. */
export function whereLess(a: v128, b: v128, then: v128, otherwise: v128): v128 {
  return [a[0] < b[0] ? then[0] : otherwise[0], a[1] < b[1] ? then[1] : otherwise[1]];
}

/** Shifts the lowest 12 bits into the sign and exponent: the last step in building a power of two. */
export function lowBitsAsExponent(a: v128): v128 {
  return [shiftIntoExponent(a[0]), shiftIntoExponent(a[1])];
}

/** The sum of the two lanes. */
export function sumLanes(a: v128): f64 {
  return a[0] + a[1];
}

/** The first lane of each. */
export function lowLanes(a: v128, b: v128): v128 {
  return [a[0], b[0]];
}

/** The second lane of each. */
export function highLanes(a: v128, b: v128): v128 {
  return [a[1], b[1]];
}
