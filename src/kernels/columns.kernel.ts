// Statistics of the columns of a wide table. Unlike the other kernels' columns, these are not padded.
import {
  add,
  greater,
  lesser,
  loadPair,
  loadSplat,
  mul,
  read,
  readWhole,
  splat,
  storePair,
  sub,
  sumLanes,
  whereLess,
  write,
  writeWhole,
} from './lanes.js';

// Adding 1.5 x 2^52 rounds a number, and leaves the result in the low 32 bits of the sum.
const ROUNDER: f64 = 6755399441055744.0;

/** Copies from each column the numbers at the byte offsets in `rows`. It works in fours, so it may write three too many. */
export function gatherRows(out: i32, x: i32, count: i32, stride: i32, rows: i32, height: i32): void {
  for (let j = 0; j < count; j++) {
    const column = x + j * stride;
    let to = out + j * height;
    for (let at = rows; at < rows + (height >> 1); at += 16) {
      write(to, read(column + readWhole(at)));
      write(to + 8, read(column + readWhole(at + 4)));
      write(to + 16, read(column + readWhole(at + 8)));
      write(to + 24, read(column + readWhole(at + 12)));
      to += 32;
    }
  }
}

/**
 * Writes the level floor(x scale + 1/2) of each value, held within two limits, as a whole number in every 8 bytes.
 * Returns a bound on how far apart the levels lie, or NaN if a value is missing or too large. It needs room
 * for five more numbers after the levels.
 */
export function roundToLevels(levels: i32, x: i32, height: i32, scale: f64, low: f64, high: f64): f64 {
  let least = splat(Infinity);
  let greatest = splat(-Infinity);
  let sizes = splat(0.0);
  for (let row = 0; row < height; row += 16) {
    const pair = row + 8 < height ? loadPair(x + row) : loadSplat(x + row);
    const value = add(mul(lesser(greater(pair, splat(low)), splat(high)), splat(scale)), splat(0.5));
    const nearest = add(value, splat(ROUNDER));
    storePair(levels + row, sub(nearest, whereLess(value, sub(nearest, splat(ROUNDER)), splat(1.0), splat(0.0))));
    least = lesser(least, value);
    greatest = greater(greatest, value);
    sizes = add(sizes, mul(value, value));
  }
  if (!(sumLanes(sizes) < 1e30)) return NaN;
  const spare = levels + height + 8;
  storePair(spare, least);
  storePair(spare + 16, greatest);
  return Math.max(read(spare + 16), read(spare + 24)) - Math.min(read(spare), read(spare + 8)) + 2.0;
}

/**
 * Adds to the c-th whole number of `tally` how many levels occur c times, for each c from 2, and returns how many such
 * levels there are. `slots` holds `mask` + 1 zeros, a power of two above the levels' span, and is left so.
 */
export function tallyLevels(tally: i32, levels: i32, height: i32, slots: i32, mask: i32, repeated: i32): i32 {
  let end = repeated;
  for (let at = levels; at < levels + height; at += 8) {
    const slot = slots + ((readWhole(at) & mask) << 2);
    const before = readWhole(slot);
    writeWhole(slot, before + 1);
    // Written always, and kept on the second sighting by arithmetic, as a branch here could not be predicted.
    writeWhole(end, slot);
    end += (((before ^ 1) - 1) >> 31) & 4;
  }
  for (let at = repeated; at < end; at += 4) {
    const entry = tally + (readWhole(readWhole(at)) << 2);
    writeWhole(entry, readWhole(entry) + 1);
  }
  for (let at = levels; at < levels + height; at += 8) writeWhole(slots + ((readWhole(at) & mask) << 2), 0);
  return (end - repeated) >> 2;
}

/**
 * For each of `count` columns of `height` bytes, less its first value so that an offset costs no digits,
 * writes three numbers, `outStep` bytes after the last three: its sum, its sum of squares, and its inner product with
 * `direction`.
 */
export function shiftedMoments(out: i32, outStep: i32, x: i32, count: i32, height: i32, direction: i32): void {
  const paired = height & ~31;
  for (let j = 0; j < count; j++) {
    const column = x + j * height;
    const shift = loadSplat(column);
    let sums = splat(0.0);
    let squares = sums;
    let products = sums;
    for (let row = 0; row < paired; row += 32) {
      const upper = sub(loadPair(column + row), shift);
      const lower = sub(loadPair(column + row + 16), shift);
      sums = add(sums, add(upper, lower));
      squares = add(squares, add(mul(upper, upper), mul(lower, lower)));
      products = add(products, add(mul(upper, loadPair(direction + row)), mul(lower, loadPair(direction + row + 16))));
    }
    let sum = sumLanes(sums);
    let square = sumLanes(squares);
    let product = sumLanes(products);
    for (let row = paired; row < height; row += 8) {
      const value = read(column + row) - read(column);
      sum += value;
      square += value * value;
      product += value * read(direction + row);
    }
    write(out + j * outStep, sum);
    write(out + j * outStep + 8, square);
    write(out + j * outStep + 16, product);
  }
}
