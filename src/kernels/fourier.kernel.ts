// Random Fourier features: the cosine and sine of a few columns' weighted sum. Columns are `height` bytes long.
import { addProduct } from './elementary.js';
import { add, greater, lesser, loadPair, loadSplat, mul, readWhole, splat, storePair, sub } from './lanes.js';

export { addCombinations } from './products.js';

// Adding 1.5 x 2^52 and taking it away again rounds to a whole number.
const ROUNDER: f64 = 6755399441055744.0;

/** Holds `size` bytes of values within ±limit. */
export function holdWithin(values: i32, size: i32, limit: f64): void {
  const upper = splat(limit);
  const lower = splat(-limit);
  for (let at = values; at < values + size; at += 16) storePair(at, lesser(upper, greater(lower, loadPair(at))));
}

function project(out: i32, x: i32, height: i32, picks: i32, weights: i32, terms: i32): void {
  for (let row = 0; row < height; row += 64) {
    let a = splat(0.0);
    let b = a;
    let c = a;
    let d = a;
    for (let term = 0; term < terms; term++) {
      const at = x + height * readWhole(picks + 4 * term) + row;
      const weight = loadSplat(weights + 8 * term);
      a = addProduct(a, weight, loadPair(at));
      b = addProduct(b, weight, loadPair(at + 16));
      c = addProduct(c, weight, loadPair(at + 32));
      d = addProduct(d, weight, loadPair(at + 48));
    }
    storePair(out + row, a);
    storePair(out + row + 16, b);
    storePair(out + row + 32, c);
    storePair(out + row + 48, d);
  }
}

// Taylor's series at half the angle, good to 1e-4. Training and prediction share it, so no more is needed.
function toWaves(cosines: i32, sines: i32, height: i32): void {
  const ones = splat(1.0);
  let row = 0;
  do {
    const turns = loadPair(cosines + row);
    const half = mul(splat(Math.PI), sub(turns, sub(add(turns, splat(ROUNDER)), splat(ROUNDER))));
    const square = mul(half, half);
    const lateSine = addProduct(
      splat(1.0 / 120.0),
      square,
      addProduct(splat(-1.0 / 5040.0), square, splat(1.0 / 362880.0)),
    );
    const lateCosine = addProduct(
      splat(1.0 / 24.0),
      square,
      addProduct(splat(-1.0 / 720.0), square, splat(1.0 / 40320.0)),
    );
    const sine = mul(half, addProduct(ones, square, addProduct(splat(-1.0 / 6.0), square, lateSine)));
    const cosine = addProduct(ones, square, addProduct(splat(-0.5), square, lateCosine));
    const twice = add(sine, sine);
    storePair(cosines + row, sub(ones, mul(twice, sine)));
    storePair(sines + row, mul(twice, cosine));
    row += 16;
  } while (row < height);
}

/**
 * Writes a column of cosines and one of sines for each of `count` frequencies. A frequency is `terms` columns of `x`
 * and their weights, in turns. The height is a multiple of eight numbers.
 */
export function writeWaves(out: i32, x: i32, height: i32, picks: i32, weights: i32, terms: i32, count: i32): void {
  for (let wave = 0; wave < count; wave++) {
    const cosines = out + 2 * wave * height;
    project(cosines, x, height, picks + 4 * terms * wave, weights + 8 * terms * wave, terms);
    toWaves(cosines, cosines + height, height);
  }
}
