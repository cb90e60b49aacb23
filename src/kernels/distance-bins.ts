// Sums of e^(-rate x distance) for many rates at the cost of one. Distances fall into bins, eight to an octave, and a
// bin keeps the sums of the first powers of their offsets from its centre. Any rate's sum is then a Taylor series in
// those. A distance is measured from the point's nearest neighbour, so no rate underflows.
import { exp } from './elementary.js';
import {
  add,
  lesser,
  loadPair,
  loadSplat,
  magnitude,
  mul,
  read,
  readWhole,
  splat,
  storePair,
  sub,
  whereLess,
} from './lanes.js';
import { addCombinations, fill } from './products.js';

/** The powers that a bin keeps. With bins this narrow, ten give each weight to 1e-12 of the nearest point's. */
export const TERMS: i32 = 10;
// Two points share the bins: for each power, the first one's mass and moment, then the second one's.
const BIN_BYTES: i32 = 32 * TERMS;

// A number's exponent and its first three binary places count the eighths of an octave.
function eighthOf(at: i32): i32 {
  return readWhole(at + 4) >> 17;
}

// Copies a line without the points of the group at `own` (or of group NaN), and writes its least distance.
function dropGroup(out: i32, line: i32, bytes: i32, groups: i32, own: i32, least: i32): void {
  const group = loadSplat(own);
  let lanes = splat(Infinity);
  let j = 0;
  do {
    const apart = magnitude(sub(loadPair(groups + j), group));
    const distance = whereLess(splat(0.5), apart, loadPair(line + j), splat(Infinity));
    storePair(out + j, distance);
    lanes = lesser(lanes, distance);
    j += 16;
  } while (j < bytes);
  storePair(least, lanes);
  storePair(least, lesser(loadSplat(least), loadSplat(least + 8)));
}

function addPair(at: i32, pair: v128): void {
  storePair(at, add(loadPair(at), pair));
}

function tally(bins: i32, places: i32, bytes: i32, pairs: i32, edges: i32): void {
  const first = eighthOf(edges);
  for (let j = 0; j < bytes; j += 8) {
    const bin = eighthOf(places + j) - first;
    const offset = mul(sub(loadSplat(places + j), loadSplat(edges + 16 * bin)), loadSplat(edges + 16 * bin + 8));
    const square = mul(offset, offset);
    const sums = bins + bin * BIN_BYTES;
    const p0 = loadPair(pairs + 2 * j);
    const p1 = mul(p0, offset);
    const p2 = mul(p0, square);
    const p3 = mul(p1, square);
    const fourth = mul(square, square);
    const p4 = mul(p0, fourth);
    const p5 = mul(p1, fourth);
    addPair(sums, p0);
    addPair(sums + 32, p1);
    addPair(sums + 64, p2);
    addPair(sums + 96, p3);
    addPair(sums + 128, p4);
    addPair(sums + 160, p5);
    addPair(sums + 192, mul(p2, fourth));
    addPair(sums + 224, mul(p3, fourth));
    addPair(sums + 256, mul(p4, fourth));
    addPair(sums + 288, mul(p5, fourth));
  }
}

/**
 * Puts one point's line of distances into its half of the bins. `edges` has each bin's centre and the factor that
 * scales its offsets; the nearest point falls on the first centre, and points too far to count on the last. `pairs`
 * has the other points' masses and moments. If one is nearer than `nearest`, the point's `sums` so far are rescaled.
 */
export function fillBins(
  bins: i32,
  edges: i32,
  binCount: i32,
  line: i32,
  bytes: i32,
  pairs: i32,
  groups: i32,
  ownGroup: i32,
  nearest: i32,
  sums: i32,
  rates: i32,
  rateBytes: i32,
  scratch: i32,
): void {
  dropGroup(scratch, line, bytes, groups, ownGroup, scratch + bytes);
  const before = loadPair(nearest);
  const least = lesser(before, loadPair(scratch + bytes));
  storePair(nearest, least);
  for (let k = 0; k < rateBytes; k += 16) {
    const factor = exp(mul(loadPair(rates + k), sub(least, before)));
    storePair(sums + k, mul(loadPair(sums + k), factor));
    storePair(sums + rateBytes + k, mul(loadPair(sums + rateBytes + k), factor));
  }
  const lowest = loadSplat(edges);
  const highest = loadSplat(edges + 16 * (binCount - 1));
  for (let at = scratch; at < scratch + bytes; at += 16) {
    storePair(at, lesser(highest, add(sub(loadPair(at), least), lowest)));
  }
  tally(bins, scratch, bytes, pairs, edges);
}

/** Empties the bins into two points' masses and moments at each rate. `series` has, by bin and power, each rate's factor. */
export function addBins(sums: i32, bins: i32, binCount: i32, series: i32, rateBytes: i32): void {
  for (let bin = 0; bin < binCount; bin++) {
    const at = bins + bin * BIN_BYTES;
    if (read(at) + read(at + 16) === 0.0) continue;
    addCombinations(sums, rateBytes, 4, at, 8, 32, series + bin * TERMS * rateBytes, rateBytes, TERMS, rateBytes);
    fill(at, 0.0, BIN_BYTES);
  }
}
