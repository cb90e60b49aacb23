// Each row's prediction from the other groups, at many spreads, in one pass over the pairs and with no n x n matrix.
// A weight serves both rows of its pair. Where a spread is so narrow that all of a row's weights might underflow, that
// row instead keeps sums relative to its nearest neighbour, over the few rows near enough to matter.
import { range } from '../core/arrays.js';
import { either, listOf, positiveNumber, type Rule } from '../core/options.js';
import { quantileInPlace } from '../core/quantile.js';
import { padded } from '../kernels/workspace.js';
import { type GrnnRows, openPoints, type Points, rateOf } from './grnn-points.js';
import { MOST_SPREADS, surveyDistances } from './grnn-survey.js';

/** The spreads, and for each one every row's prediction. */
export interface LeftOut {
  readonly spreads: Float64Array;
  readonly predictions: readonly Float64Array[];
}

type Pass = Points<'weights' | 'rates' | 'sums' | 'records'>;

const TILE_LINES = 32;
const TILE_LENGTH = 64;
// Weights below e^-690 are lost, so a row needs a neighbour well above that.
const SAFE_EXPONENT = 600;
// Each squaring doubles a weight's rounding error.
const MOST_SQUARINGS = 12;

/** How many of the rising rates are safe for a row with a neighbour within `bound`. */
function safeCount(rates: Float64Array, bound: number): number {
  const first = rates.findIndex((rate) => rate * bound > SAFE_EXPONENT);
  return first < 0 ? rates.length : first;
}

function startRecords({ arrays, height }: Pass, group: Int32Array, bounds: Float64Array, shared: number): void {
  const { given, rates, records } = arrays;
  const size = 2 + 2 * rates.length;
  given.set(group, 2 * height);
  bounds.forEach((bound, row) => {
    const firstNarrow = Math.min(shared, safeCount(rates, bound));
    records[row * size] = Infinity;
    records[row * size + 1] = firstNarrow;
    given[3 * height + row] = firstNarrow < rates.length ? Infinity : -Infinity;
  });
}

function addTile(pass: Pass, aFrom: number, bFrom: number, shared: number): void {
  const { kernels, count, height } = pass;
  const { tile, weights, given, rates, sums, records } = pass.arrays;
  const aCount = Math.min(TILE_LINES, height - aFrom);
  const bCount = Math.min(TILE_LENGTH, aFrom + aCount - bFrom);
  const [gap, bytes] = [8 * height, 8 * aCount * bCount];
  pass.measure(pass.training, aFrom, aCount, bFrom, bCount, rates[rates.length - 1]);
  kernels.meetNeighbours(
    tile.byteOffset,
    aFrom,
    aCount,
    bFrom,
    bCount,
    count,
    given.byteOffset,
    gap,
    records.byteOffset,
    rates.byteOffset,
    rates.length,
  );
  for (let k = 0; k < shared; k++) {
    const isDouble = k % MOST_SQUARINGS > 0 && Math.abs(rates[k] / rates[k - 1] - 2) < 1e-14;
    if (isDouble) kernels.square(weights.byteOffset, bytes);
    else kernels.weigh(weights.byteOffset, tile.byteOffset, bytes, rates[k]);
    kernels.addBothWays(
      weights.byteOffset,
      aFrom,
      aCount,
      bFrom,
      bCount,
      given.byteOffset,
      sums.byteOffset + 2 * k * gap,
      gap,
    );
  }
}

function predictionsAt({ arrays, count, height, unit }: Pass, k: number): Float64Array {
  const { rates, sums, records } = arrays;
  const predictions = new Float64Array(count);
  for (let row = 0, at = 0; row < count; row++, at += 2 + 2 * rates.length) {
    const isNarrow = k >= records[at + 1];
    const mean = isNarrow
      ? records[at + 3 + 2 * k] / records[at + 2 + 2 * k]
      : sums[(2 * k + 1) * height + row] / sums[2 * k * height + row];
    predictions[row] = unit * mean;
  }
  return predictions;
}

/**
 * Leaves each group out in turn; there must be two or more. Without `given` spreads it tries a ladder that suits the
 * distances. It yields now and then, so that a caller may pause.
 */
export function* leaveOut(rows: GrnnRows, group: Int32Array, given?: readonly number[]): Generator<void, LeftOut> {
  const [height, most] = [padded(group.length), given?.length ?? MOST_SPREADS];
  const points = openPoints(rows, {
    tile: Math.max(height, TILE_LINES * TILE_LENGTH),
    weights: TILE_LINES * TILE_LENGTH,
    rates: most,
    sums: 2 * most * height,
    records: (2 + 2 * most) * height,
  });
  try {
    const survey = surveyDistances(points, group);
    const spreads = given ? Float64Array.from(given) : survey.spreads;
    const widestFirst = range(spreads.length).sort((a, b) => spreads[b] - spreads[a]);
    const pass = { ...points, arrays: { ...points.arrays, rates: points.arrays.rates.subarray(0, spreads.length) } };
    pass.arrays.rates.set(Array.from(widestFirst, (index) => rateOf(spreads[index])));
    const shared = safeCount(
      pass.arrays.rates,
      quantileInPlace(
        survey.bounds.map((bound) => Math.min(bound, Number.MAX_VALUE)),
        0.5,
      ),
    );
    startRecords(pass, group, survey.bounds, shared);
    for (let aFrom = 0; aFrom < height; aFrom += TILE_LINES) {
      const end = Math.min(aFrom + TILE_LINES, height);
      for (let bFrom = 0; bFrom < end; bFrom += TILE_LENGTH) addTile(pass, aFrom, bFrom, shared);
      yield;
    }
    return { spreads, predictions: Array.from(spreads, (_, index) => predictionsAt(pass, widestFirst.indexOf(index))) };
  } finally {
    points.close();
  }
}

/** The weighted mean of the squared errors. */
export function meanSquaredError({ targets, weights }: GrnnRows, predictions: Float64Array): number {
  let [total, mass] = [0, 0];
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
