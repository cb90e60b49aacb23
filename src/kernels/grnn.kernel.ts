// Squared distances and Gaussian sums. Points lie in panels of four: a column's four values, then the next column's.
// A tile has a line for each of some points, with its distances to others. A weight is e^(-rate x squared distance).
import { addProduct, exp } from './elementary.js';
import {
  add,
  lesser,
  loadPair,
  loadSplat,
  mul,
  read,
  splat,
  storePair,
  sub,
  sumLanes,
  whereLess,
  write,
} from './lanes.js';
import { addCombinations, fill } from './products.js';

// Beside a weight of 1, e^-45 is lost in rounding.
const NEGLIGIBLE: f64 = 45.0;

/** Writes a tile as |a|² + |b|² - 2 a.b. The counts are multiples of four. */
export function distancesByProducts(
  tile: i32,
  a: i32,
  aNorms: i32,
  aCount: i32,
  b: i32,
  bNorms: i32,
  bCount: i32,
  width: i32,
): void {
  const line = 8 * bCount;
  fill(tile, 0.0, aCount * line);
  for (let j = 0; j < bCount; j += 4) {
    for (let i = 0; i < aCount; i += 4) {
      addCombinations(tile + i * line + 8 * j, line, 4, a + 8 * i * width, 8, 32, b + 8 * j * width, 32, width, 32);
    }
  }
  for (let i = 0; i < aCount; i++) {
    const norm = loadSplat(aNorms + 8 * i);
    for (let j = 0, at = tile + i * line; j < line; j += 16, at += 16) {
      const product = loadPair(at);
      storePair(at, sub(add(norm, loadPair(bNorms + j)), add(product, product)));
    }
  }
}

/** Writes a tile from the differences themselves, which is slower and loses no digits. */
export function distancesByDifferences(tile: i32, a: i32, aCount: i32, b: i32, bCount: i32, width: i32): void {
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
      storePair(tile + 8 * (i * bCount + j), upper);
      storePair(tile + 8 * (i * bCount + j) + 16, lower);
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

/** Writes the weights of a tile. */
export function weigh(weights: i32, tile: i32, bytes: i32, rate: f64): void {
  const rates = splat(-rate);
  for (let at = 0; at < bytes; at += 32) {
    storePair(weights + at, exp(mul(rates, loadPair(tile + at))));
    storePair(weights + at + 16, exp(mul(rates, loadPair(tile + at + 16))));
  }
}

/** Turns weights into those of twice the rate. Tiny ones become 0, as subnormal numbers are slow. */
export function square(weights: i32, bytes: i32): void {
  const tiny = splat(1e-150);
  const zero = splat(0.0);
  for (let at = weights, end = weights + bytes; at < end; at += 16) {
    const weight = loadPair(at);
    const kept = whereLess(weight, tiny, zero, weight);
    storePair(at, mul(kept, kept));
  }
}

/**
 * Adds each weight of a tile to the sums of both its points, which count from `aFrom` and `bFrom`. `given` holds the
 * points' masses and, `gap` bytes on, their moments (mass x target); `sums` is laid out alike.
 */
export function addBothWays(
  weights: i32,
  aFrom: i32,
  aCount: i32,
  bFrom: i32,
  bCount: i32,
  given: i32,
  sums: i32,
  gap: i32,
): void {
  const line = 8 * bCount;
  for (let i = 0; i < aCount; i += 2) {
    const own = 8 * (aFrom + i);
    const mass0 = loadSplat(given + own);
    const mass1 = loadSplat(given + own + 8);
    const moment0 = loadSplat(given + gap + own);
    const moment1 = loadSplat(given + gap + own + 8);
    let masses0 = splat(0.0);
    let masses1 = masses0;
    let moments0 = masses0;
    let moments1 = masses0;
    for (let at = weights + i * line, end = at + line, other = 8 * bFrom; at < end; at += 16, other += 16) {
      const w0 = loadPair(at);
      const w1 = loadPair(at + line);
      const mass = loadPair(given + other);
      masses0 = addProduct(masses0, w0, mass);
      masses1 = addProduct(masses1, w1, mass);
      const moment = loadPair(given + gap + other);
      moments0 = addProduct(moments0, w0, moment);
      moments1 = addProduct(moments1, w1, moment);
      const sum = sums + other;
      storePair(sum, addProduct(addProduct(loadPair(sum), w0, mass0), w1, mass1));
      storePair(sum + gap, addProduct(addProduct(loadPair(sum + gap), w0, moment0), w1, moment1));
    }
    addTo(sums + own, sumLanes(masses0));
    addTo(sums + own + 8, sumLanes(masses1));
    addTo(sums + gap + own, sumLanes(moments0));
    addTo(sums + gap + own + 8, sumLanes(moments1));
  }
}

function addTo(at: i32, value: f64): void {
  write(at, read(at) + value);
}

// A point's record is its nearest distance so far, the index of its first narrow rate, then a mass and a moment for
// each rate. Those sums are relative to the nearest point's weight, and are rescaled when a nearer one turns up.
function meet(record: i32, distance: f64, mass: f64, moment: f64, rates: i32, rateCount: i32): f64 {
  const first = read(record + 8) as i32;
  const excess = distance - read(record);
  if (excess < 0.0) write(record, distance);
  for (let k = first; k < rateCount; k++) {
    const exponent = read(rates + 8 * k) * excess;
    if (exponent > NEGLIGIBLE) break;
    const factor = 0.5 * sumLanes(exp(splat(-Math.abs(exponent))));
    const sum = record + 16 + 16 * k;
    write(sum, excess < 0.0 ? read(sum) * factor + mass : read(sum) + factor * mass);
    write(sum + 8, excess < 0.0 ? read(sum + 8) * factor + moment : read(sum + 8) + factor * moment);
  }
  return read(record) + NEGLIGIBLE / read(rates + 8 * first);
}

/**
 * Takes each pair of a tile once: the rest, and pairs within a group, become infinitely far. A point within another's
 * reach joins that one's record. `given` holds masses, moments, groups and reaches, each `gap` bytes after the last.
 */
export function meetNeighbours(
  tile: i32,
  aFrom: i32,
  aCount: i32,
  bFrom: i32,
  bCount: i32,
  count: i32,
  given: i32,
  gap: i32,
  records: i32,
  rates: i32,
  rateCount: i32,
): void {
  const size = 16 + 16 * rateCount;
  const groups = given + 2 * gap;
  const reaches = given + 3 * gap;
  let at = tile;
  for (let i = aFrom; i < aFrom + aCount; i++) {
    const group = read(groups + 8 * i);
    const end = i < count ? i : 0;
    let reach = read(reaches + 8 * i);
    for (let j = bFrom; j < bFrom + bCount; j++, at += 8) {
      if (j >= end || read(groups + 8 * j) === group) {
        write(at, Infinity);
        continue;
      }
      const distance = read(at);
      if (distance <= reach) {
        reach = meet(records + i * size, distance, read(given + 8 * j), read(given + gap + 8 * j), rates, rateCount);
      }
      if (distance <= read(reaches + 8 * j)) {
        const mass = read(given + 8 * i);
        write(reaches + 8 * j, meet(records + j * size, distance, mass, read(given + gap + 8 * i), rates, rateCount));
      }
    }
    write(reaches + 8 * i, reach);
  }
}
