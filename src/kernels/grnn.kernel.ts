// Squared distances and Gaussian sums. Points lie in panels of four: a column's four values, then the next column's.
// A tile has a line, `line` bytes after the last, for each of some points, with its distances to others. A weight is
// e^(-rate x squared distance).
import { addProduct, exp } from './elementary.js';
import {
  add,
  highLanes,
  lesser,
  loadPair,
  loadSplat,
  lowLanes,
  mul,
  splat,
  storePair,
  sub,
  sumLanes,
} from './lanes.js';
import { addCombinations, fill } from './products.js';

export { addBins, fillBins } from './distance-bins.js';

/** Writes a tile as |a|² + |b|² - 2 a.b. The counts are multiples of four. */
export function distancesByProducts(
  tile: i32,
  line: i32,
  a: i32,
  aNorms: i32,
  aCount: i32,
  b: i32,
  bNorms: i32,
  bCount: i32,
  width: i32,
): void {
  for (let i = 0; i < aCount; i++) fill(tile + i * line, 0.0, 8 * bCount);
  for (let j = 0; j < bCount; j += 4) {
    for (let i = 0; i < aCount; i += 4) {
      addCombinations(tile + i * line + 8 * j, line, 4, a + 8 * i * width, 8, 32, b + 8 * j * width, 32, width, 32);
    }
  }
  for (let i = 0; i < aCount; i++) {
    const norm = loadSplat(aNorms + 8 * i);
    for (let j = 0, at = tile + i * line; j < 8 * bCount; j += 16, at += 16) {
      const product = loadPair(at);
      storePair(at, sub(add(norm, loadPair(bNorms + j)), add(product, product)));
    }
  }
}

/** Writes a tile from the differences themselves, which is slower and loses no digits. */
export function distancesByDifferences(
  tile: i32,
  line: i32,
  a: i32,
  aCount: i32,
  b: i32,
  bCount: i32,
  width: i32,
): void {
  for (let j = 0; j < bCount; j += 4) {
    for (let i = 0; i < aCount; i++) {
      let upper = splat(0.0);
      let lower = upper;
      let own = a + 8 * ((i & ~3) * width + (i & 3));
      for (let at = b + 8 * j * width, end = at + 32 * width; at < end; at += 32, own += 32) {
        const value = loadSplat(own);
        const first = sub(value, loadPair(at));
        const second = sub(value, loadPair(at + 16));
        upper = addProduct(upper, first, first);
        lower = addProduct(lower, second, second);
      }
      storePair(tile + i * line + 8 * j, upper);
      storePair(tile + i * line + 8 * j + 16, lower);
    }
  }
}

/** The targets' weighted mean, from one line of distances. The nearest point weighs 1. `scratch` holds a pair. */
export function weightedMean(line: i32, bytes: i32, rate: f64, masses: i32, moments: i32, scratch: i32): f64 {
  let least = loadPair(line);
  for (let j = 16; j < bytes; j += 16) least = lesser(least, loadPair(line + j));
  storePair(scratch, least);
  const nearest = lesser(loadSplat(scratch), loadSplat(scratch + 8));
  const rates = splat(rate);
  let mass = splat(0.0);
  let moment = mass;
  for (let j = 0; j < bytes; j += 16) {
    const weight = exp(mul(rates, sub(nearest, loadPair(line + j))));
    mass = addProduct(mass, weight, loadPair(masses + j));
    moment = addProduct(moment, weight, loadPair(moments + j));
  }
  return sumLanes(moment) / sumLanes(mass);
}

/** Transposes a square tile of `size` lines, a multiple of four. With `mirrors`, its lower triangle stays as well. */
export function transpose(tile: i32, line: i32, size: i32, mirrors: i32): void {
  for (let top = 0; top < size; top += 4) {
    for (let j = 0; j < top + 4; j += 2) {
      for (let i = top + 2; i >= top && i >= j; i -= 2) {
        const lower = tile + i * line + 8 * j;
        const upper = tile + j * line + 8 * i;
        const first = loadPair(lower);
        const second = loadPair(lower + line);
        if (!mirrors) {
          const third = loadPair(upper);
          const fourth = loadPair(upper + line);
          storePair(lower, lowLanes(third, fourth));
          storePair(lower + line, highLanes(third, fourth));
        }
        storePair(upper, lowLanes(first, second));
        storePair(upper + line, highLanes(first, second));
      }
    }
  }
}
