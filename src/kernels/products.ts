// Matrix products in register tiles. A matrix is a run of columns, `stride` bytes apart, each `height` bytes long.
// Heights are padded to a multiple of four numbers, so vectors run down the rows with no remainder.
import { addProduct } from './elementary.js';
import { add, loadPair, loadSplat, mul, read, splat, storePair, sumLanes, write } from './lanes.js';

function combineFour(
  out: i32,
  outStride: i32,
  weights: i32,
  outStep: i32,
  inStep: i32,
  x: i32,
  stride: i32,
  count: i32,
  height: i32,
): void {
  const end = weights + count * inStep;
  for (let row = 0; row < height; row += 32) {
    const a = out + row;
    const b = a + outStride;
    const c = b + outStride;
    const d = c + outStride;
    let a0 = loadPair(a);
    let a1 = loadPair(a + 16);
    let b0 = loadPair(b);
    let b1 = loadPair(b + 16);
    let c0 = loadPair(c);
    let c1 = loadPair(c + 16);
    let d0 = loadPair(d);
    let d1 = loadPair(d + 16);
    for (let at = x + row, weight = weights; weight < end; at += stride, weight += inStep) {
      const x0 = loadPair(at);
      const x1 = loadPair(at + 16);
      let w = loadSplat(weight);
      a0 = addProduct(a0, w, x0);
      a1 = addProduct(a1, w, x1);
      w = loadSplat(weight + outStep);
      b0 = addProduct(b0, w, x0);
      b1 = addProduct(b1, w, x1);
      w = loadSplat(weight + 2 * outStep);
      c0 = addProduct(c0, w, x0);
      c1 = addProduct(c1, w, x1);
      w = loadSplat(weight + 3 * outStep);
      d0 = addProduct(d0, w, x0);
      d1 = addProduct(d1, w, x1);
    }
    storePair(a, a0);
    storePair(a + 16, a1);
    storePair(b, b0);
    storePair(b + 16, b1);
    storePair(c, c0);
    storePair(c + 16, c1);
    storePair(d, d0);
    storePair(d + 16, d1);
  }
}

function combineOne(out: i32, weights: i32, inStep: i32, x: i32, stride: i32, count: i32, height: i32): void {
  const end = weights + count * inStep;
  for (let row = 0; row < height; row += 32) {
    let upper = loadPair(out + row);
    let lower = loadPair(out + row + 16);
    for (let at = x + row, weight = weights; weight < end; at += stride, weight += inStep) {
      const w = loadSplat(weight);
      upper = addProduct(upper, w, loadPair(at));
      lower = addProduct(lower, w, loadPair(at + 16));
    }
    storePair(out + row, upper);
    storePair(out + row + 16, lower);
  }
}

/** Adds to column h of `out` the sum over j of weight(h, j) x column j of `x`; weight(h, j) is at h outStep + j inStep. */
export function addCombinations(
  out: i32,
  outStride: i32,
  outCount: i32,
  weights: i32,
  outStep: i32,
  inStep: i32,
  x: i32,
  stride: i32,
  count: i32,
  height: i32,
): void {
  let h = 0;
  for (; h + 4 <= outCount; h += 4) {
    combineFour(out + h * outStride, outStride, weights + h * outStep, outStep, inStep, x, stride, count, height);
  }
  for (; h < outCount; h++) combineOne(out + h * outStride, weights + h * outStep, inStep, x, stride, count, height);
}

/** Adds both lanes to a stored number. */
export function accumulate(at: i32, lanes: v128): void {
  write(at, read(at) + sumLanes(lanes));
}

function dotFourByTwo(out: i32, outStep: i32, a: i32, aStride: i32, x: i32, stride: i32, height: i32): void {
  let a0 = splat(0.0);
  let a1 = a0;
  let b0 = a0;
  let b1 = a0;
  let c0 = a0;
  let c1 = a0;
  let d0 = a0;
  let d1 = a0;
  for (let at = x, left = a, end = x + height; at < end; at += 16, left += 16) {
    const x0 = loadPair(at);
    const x1 = loadPair(at + stride);
    let w = loadPair(left);
    a0 = addProduct(a0, w, x0);
    a1 = addProduct(a1, w, x1);
    w = loadPair(left + aStride);
    b0 = addProduct(b0, w, x0);
    b1 = addProduct(b1, w, x1);
    w = loadPair(left + 2 * aStride);
    c0 = addProduct(c0, w, x0);
    c1 = addProduct(c1, w, x1);
    w = loadPair(left + 3 * aStride);
    d0 = addProduct(d0, w, x0);
    d1 = addProduct(d1, w, x1);
  }
  accumulate(out, a0);
  accumulate(out + 8, a1);
  accumulate(out + outStep, b0);
  accumulate(out + outStep + 8, b1);
  accumulate(out + 2 * outStep, c0);
  accumulate(out + 2 * outStep + 8, c1);
  accumulate(out + 3 * outStep, d0);
  accumulate(out + 3 * outStep + 8, d1);
}

function dotFourByOne(out: i32, outStep: i32, a: i32, aStride: i32, x: i32, height: i32): void {
  let a0 = splat(0.0);
  let b0 = a0;
  let c0 = a0;
  let d0 = a0;
  for (let at = x, left = a, end = x + height; at < end; at += 16, left += 16) {
    const x0 = loadPair(at);
    a0 = addProduct(a0, loadPair(left), x0);
    b0 = addProduct(b0, loadPair(left + aStride), x0);
    c0 = addProduct(c0, loadPair(left + 2 * aStride), x0);
    d0 = addProduct(d0, loadPair(left + 3 * aStride), x0);
  }
  accumulate(out, a0);
  accumulate(out + outStep, b0);
  accumulate(out + 2 * outStep, c0);
  accumulate(out + 3 * outStep, d0);
}

/** The inner product of two columns. */
export function dot(a: i32, b: i32, height: i32): f64 {
  let upper = splat(0.0);
  let lower = upper;
  for (let row = 0; row < height; row += 32) {
    upper = addProduct(upper, loadPair(a + row), loadPair(b + row));
    lower = addProduct(lower, loadPair(a + row + 16), loadPair(b + row + 16));
  }
  return sumLanes(add(upper, lower));
}

/** Adds the inner product of column h of `a` and column j of `x` to the number at out + h outStep + 8 j. */
export function addDots(
  out: i32,
  outStep: i32,
  a: i32,
  aStride: i32,
  aCount: i32,
  x: i32,
  stride: i32,
  count: i32,
  height: i32,
): void {
  const tiledA = aCount & ~3;
  const tiledX = count & ~1;
  for (let h = 0; h < tiledA; h += 4) {
    for (let j = 0; j < tiledX; j += 2) {
      dotFourByTwo(out + h * outStep + 8 * j, outStep, a + h * aStride, aStride, x + j * stride, stride, height);
    }
    if (tiledX < count)
      dotFourByOne(out + h * outStep + 8 * tiledX, outStep, a + h * aStride, aStride, x + tiledX * stride, height);
  }
  for (let h = tiledA; h < aCount; h++) {
    for (let j = 0; j < count; j++) {
      const at = out + h * outStep + 8 * j;
      write(at, read(at) + dot(a + h * aStride, x + j * stride, height));
    }
  }
}

/** Adds factor x column `x` to column `out`. */
export function addMultiple(out: i32, factor: f64, x: i32, height: i32): void {
  const factors = splat(factor);
  for (let row = 0; row < height; row += 32) {
    storePair(out + row, addProduct(loadPair(out + row), factors, loadPair(x + row)));
    storePair(out + row + 16, addProduct(loadPair(out + row + 16), factors, loadPair(x + row + 16)));
  }
}

/** Writes factor x column `x` to column `out`, which may be the same. */
export function writeMultiple(out: i32, factor: f64, x: i32, height: i32): void {
  const factors = splat(factor);
  for (let row = 0; row < height; row += 16) storePair(out + row, mul(loadPair(x + row), factors));
}

/** Sets a column to one value. */
export function fill(out: i32, value: f64, height: i32): void {
  const values = splat(value);
  for (let row = 0; row < height; row += 16) storePair(out + row, values);
}
