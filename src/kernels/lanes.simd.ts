// The two-lane vocabulary on WebAssembly SIMD. Only AssemblyScript reads this file; lanes.ts is its plain counterpart.

/** The same number in both lanes. */
export function splat(value: f64): v128 {
  return f64x2.splat(value);
}

/** Two neighbouring numbers. */
export function loadPair(at: i32): v128 {
  return v128.load(at);
}

/** One stored number, in both lanes. */
export function loadSplat(at: i32): v128 {
  return v128.load64_splat(at);
}

/** Stores two neighbouring numbers. */
export function storePair(at: i32, pair: v128): void {
  v128.store(at, pair);
}

/** One stored number. */
export function read(at: i32): f64 {
  return load<f64>(at);
}

/** Stores one number. */
export function write(at: i32, value: f64): void {
  store<f64>(at, value);
}

/** One stored 32-bit whole number. */
export function readWhole(at: i32): i32 {
  return load<i32>(at);
}

/** Stores one 32-bit whole number. */
export function writeWhole(at: i32, value: i32): void {
  store<i32>(at, value);
}

/** One stored byte, from 0 to 255. */
export function readByte(at: i32): i32 {
  return load<u8>(at);
}

/** Stores the lowest byte of a whole number. */
export function writeByte(at: i32, value: i32): void {
  store<u8>(at, value);
}

/** a + b. */
export function add(a: v128, b: v128): v128 {
  return f64x2.add(a, b);
}

/** a - b. */
export function sub(a: v128, b: v128): v128 {
  return f64x2.sub(a, b);
}

/** a x b. */
export function mul(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}

/** a / b. */
export function div(a: v128, b: v128): v128 {
  return f64x2.div(a, b);
}

/** The lesser; a where either is NaN. */
export function lesser(a: v128, b: v128): v128 {
  return f64x2.pmin(a, b);
}

/** The greater; a where either is NaN. */
export function greater(a: v128, b: v128): v128 {
  return f64x2.pmax(a, b);
}

/** |a|. */
export function magnitude(a: v128): v128 {
  return f64x2.abs(a);
}

/** `then` in the lanes where a < b, and `otherwise` in the rest. */
export function whereLess(a: v128, b: v128, then: v128, otherwise: v128): v128 {
  return v128.bitselect(then, otherwise, f64x2.lt(a, b));
}

/** Shifts the lowest 12 bits into the sign and exponent: the last step in building a power of two. */
export function lowBitsAsExponent(a: v128): v128 {
  return i64x2.shl(a, 52);
}

/** The sum of the two lanes. */
export function sumLanes(a: v128): f64 {
  return f64x2.extract_lane(a, 0) + f64x2.extract_lane(a, 1);
}

/** The first lane of each. */
export function lowLanes(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 0, 2);
}

/** The second lane of each. */
export function highLanes(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 1, 3);
}
