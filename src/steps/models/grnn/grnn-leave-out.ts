// Each row's prediction from the other groups, at many spreads, in one pass over the pairs. The distances are held a
// square block at a time, and each serves both rows of its pair.
import { extent } from '../../../core/arrays.js';
import { either, listOf, positiveNumber, type Rule } from '../../../core/options.js';
import { padded, staggered } from '../../../kernels/workspace.js';
import { type BinPlan, binLengths, layOutBins, planBins } from './grnn-bins.js';
import { type GrnnRows, openPoints, type Points, rateOf } from './grnn-points.js';
import { suitableSpreads } from './grnn-survey.js';

/** The spreads, and for each one every row's prediction. */
export interface LeftOut {
  readonly spreads: Float64Array;
  readonly predictions: readonly Float64Array[];
}

interface Pass
  extends Points<keyof ReturnType<typeof binLengths> | 'pairs' | 'groups' | 'nearest' | 'sums' | 'scratch'> {
  readonly plan: BinPlan;
  /** The rows on each side of a block, and the bytes from each of its lines to the next. */
  readonly side: number;
  readonly line: number;
}

// A long line fills the bins well before they are emptied; a block must still fit the last-level cache.
const LONGEST_SIDE = 1024;
const LINES_PER_STRIP = 32;

function openPass(rows: GrnnRows, group: Int32Array, plan: BinPlan): Pass {
  const height = padded(group.length);
  const side = padded(height / Math.ceil(height / LONGEST_SIDE));
  const stride = staggered(side);
  const points = openPoints(rows, {
    ...binLengths(plan),
    tile: side * stride,
    pairs: 2 * height,
    groups: height,
    nearest: 2 * height,
    sums: 2 * padded(plan.rates.length) * height,
    scratch: side + 2,
  });
  const { given, pairs, groups, nearest } = points.arrays;
  layOutBins(plan, points.arrays);
  for (let row = 0; row < height; row++) {
    pairs[2 * row] = given[row];
    pairs[2 * row + 1] = given[height + row];
  }
  groups.fill(NaN).set(group);
  nearest.fill(Number.MAX_VALUE);
  return { ...points, plan, side, line: 8 * stride };
}

// Adds the block's lines, which hold the distances from the rows at `ownFrom` to those at `otherFrom`, to their sums.
function addLines({ kernels, arrays, plan, side, line, height }: Pass, ownFrom: number, otherFrom: number): void {
  const { tile, bins, edges, series, rates, pairs, groups, nearest, sums, scratch } = arrays;
  const bytes = 8 * Math.min(side, height - otherFrom);
  for (let row = ownFrom; row < Math.min(ownFrom + side, height); row++) {
    const sumsAt = sums.byteOffset + 2 * row * rates.byteLength;
    kernels.fillBins(
      bins.byteOffset + 16 * (row & 1),
      edges.byteOffset,
      plan.count,
      tile.byteOffset + (row - ownFrom) * line,
      bytes,
      pairs.byteOffset + 16 * otherFrom,
      groups.byteOffset + 8 * otherFrom,
      groups.byteOffset + 8 * row,
      nearest.byteOffset + 16 * row,
      sumsAt,
      rates.byteOffset,
      rates.byteLength,
      scratch.byteOffset,
    );
    if (row & 1)
      kernels.addBins(sumsAt - 2 * rates.byteLength, bins.byteOffset, plan.count, series.byteOffset, rates.byteLength);
  }
}

function* addBlock(pass: Pass, aFrom: number, bFrom: number): Generator<void, void> {
  const { kernels, arrays, side, line, height } = pass;
  const lines = Math.min(side, height - aFrom);
  const isDiagonal = aFrom === bFrom;
  const [, greatestRate] = extent(pass.plan.rates);
  for (let top = 0; top < lines; top += LINES_PER_STRIP) {
    const aCount = Math.min(LINES_PER_STRIP, lines - top);
    const bCount = isDiagonal ? top + aCount : side;
    const at = arrays.tile.byteOffset + top * line;
    pass.measure(pass.training, { at, line, aFrom: aFrom + top, aCount, bFrom, bCount }, greatestRate);
    yield;
  }
  if (!isDiagonal) addLines(pass, aFrom, bFrom);
  kernels.transpose(arrays.tile.byteOffset, line, side, Number(isDiagonal));
  addLines(pass, bFrom, aFrom);
}

function predictionsAt({ arrays: { rates, sums }, count, unit }: Pass, k: number): Float64Array {
  const predictions = new Float64Array(count);
  for (let row = 0, at = k; row < count; row++, at += 2 * rates.length) {
    predictions[row] = unit * (sums[at + rates.length] / sums[at]);
  }
  return predictions;
}

/**
 * Leaves each group out in turn; there must be two or more. Without `given` spreads it tries a ladder that suits the
 * distances. It yields now and then, so that a caller may pause.
 */
export function* leaveOut(rows: GrnnRows, group: Int32Array, given?: readonly number[]): Generator<void, LeftOut> {
  const spreads = given ? Float64Array.from(given) : suitableSpreads(rows, group);
  const pass = openPass(rows, group, planBins(spreads.map(rateOf)));
  try {
    for (let aFrom = 0; aFrom < pass.height; aFrom += pass.side) {
      for (let bFrom = 0; bFrom <= aFrom; bFrom += pass.side) yield* addBlock(pass, aFrom, bFrom);
    }
    return { spreads, predictions: Array.from(spreads, (_, k) => predictionsAt(pass, k)) };
  } finally {
    pass.close();
  }
}

/** The weighted mean of the squared errors. */
export function meanSquaredError({ targets, weights }: GrnnRows, predictions: Float64Array): number {
  let total = 0;
  let mass = 0;
  for (let row = 0; row < targets.length; row++) {
    total += weights[row] * (predictions[row] - targets[row]) ** 2;
    mass += weights[row];
  }
  return total / mass;
}

/** The rule for a `spread` option. */
export function aSpread(): Rule {
  return either(positiveNumber(), listOf(positiveNumber(), 1));
}

/** A `spread` option as a list, if it was given. */
export function spreadList(spread: number | readonly number[] | undefined): readonly number[] | undefined {
  return typeof spread === 'number' ? [spread] : spread;
}
