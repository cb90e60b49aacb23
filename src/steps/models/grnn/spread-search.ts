// Chooses a GRNN's spread by its predictions for rows that were left out.
import { dot, indexOfMax, sum } from '../../../core/arrays.js';
import { either, listOf, positiveNumber, type Rule } from '../../../core/options.js';
import { quantileInPlace } from '../../../core/quantile.js';
import { fitRisingLine } from '../../../metrics/calibration-line.js';
import { classLines } from '../class-lines.js';
import { type GrnnRows, responsesOf, visitDistances } from './distances.js';
import { type GrnnState, softLogOdds } from './grnn-apply.js';
import { leaveOut } from './leave-out.js';

/** How a spread is chosen. */
export interface SpreadChoice {
  /** The distance at which a row's weight halves, or a list to choose from. Default: a list that suits the data. */
  spread?: number | readonly number[];
  calibrate?: boolean;
  ordered?: boolean;
}

const MOST_SPREADS = 40;
const PROBES = 16;
// Distances that differ by less than this share are one distance, rounded twice.
const SAME_WITHIN = 1e-9;
// A normal prior about a slope of 1 keeps a line finite when the classes separate.
const CALIBRATION = { slopePrecision: 0.25, tolerance: 1e-4 };

/** The rule for a `spread` option. */
export function aSpread(): Rule {
  return either(positiveNumber(), listOf(positiveNumber(), 1));
}

// Spreads from wider than the data down to a nearest-neighbour look-up, each √2 below the last. They are judged by the
// squared distances from evenly spaced rows to all the rows of other groups.
function suitableSpreads(rows: GrnnRows, group: Int32Array): Float64Array {
  const count = group.length;
  const probes = new Int32Array(Math.min(PROBES, count)).map((_, step, { length }) => (step * count) / length);
  const queries = new Float64Array((probes.length * rows.inputs.length) / count);
  for (let j = 0, at = 0; at < queries.length; j++)
    for (const row of probes) queries[at++] = rows.inputs[j * count + row];
  const positive = new Float64Array(count);
  const typical: number[] = [];
  const gaps: number[] = [];
  visitDistances(rows, queries, Infinity, (line, step) => {
    const own = group[probes[step]];
    let found = 0;
    let nearest = Infinity;
    let next = Infinity;
    for (let row = 0; row < count; row++) {
      if (group[row] === own) continue;
      nearest = Math.min(nearest, line[row]);
      if (line[row] > 0) positive[found++] = line[row];
    }
    for (let i = 0; i < found; i++) if (positive[i] > nearest * (1 + SAME_WITHIN)) next = Math.min(next, positive[i]);
    if (next < Infinity) gaps.push(next - nearest);
    if (found > 0) typical.push(quantileInPlace(positive.subarray(0, found), 0.5));
  });
  if (typical.length === 0) return Float64Array.of(1);
  const median = (values: number[]): number => quantileInPlace(Float64Array.from(values), 0.5);
  const widest = 2 * median(typical);
  // At a squared spread of half the gap, the second nearest row weighs a quarter of the nearest.
  const narrowest = Math.min(widest / 32, gaps.length > 0 ? median(gaps) / 2 : Infinity);
  const length = Math.min(MOST_SPREADS, 1 + Math.ceil(Math.log2(widest / narrowest)));
  return Float64Array.from({ length }, (_, step) => Math.sqrt(widest / 2 ** step));
}

// For each cut between two grades, the share at or below it. A far miss then crosses more cuts than a near one.
function belowEachCut(shares: readonly Float64Array[]): Float64Array[] {
  const below = [shares[0]];
  for (let k = 1; k < shares.length - 1; k++) below.push(below[k - 1].map((share, row) => share + shares[k][row]));
  return below;
}

/**
 * Chooses by the left-out squared error, or with `calibrate` by the log loss after Platt's scaling: a narrow kernel is
 * too sure of itself, and a wide one not sure enough. It yields now and then, so that a caller may pause.
 */
export function* searchSpreads(
  rows: GrnnRows,
  groupsOf: () => Int32Array,
  { spread, calibrate, ordered }: SpreadChoice,
): Generator<void, Pick<GrnnState, 'spread' | 'calibration' | 'spreadSearch' | 'searchScore'>> {
  const given = spread === undefined ? undefined : Float64Array.from([spread].flat());
  if (given?.length === 1 && !calibrate) return { spread: given[0] };
  const group = groupsOf();
  const spreads = given ?? suitableSpreads(rows, group);
  const predictions = yield* leaveOut(rows, group, spreads);

  const meanWeight = sum(rows.weights) / group.length;
  const weights = rows.weights.map((weight) => weight / meanWeight);
  const lineOf = (truth: Float64Array, shares: Float64Array) =>
    fitRisingLine(truth, shares.map(softLogOdds), { ...CALIBRATION, weights });
  const lossOf = (truth: Float64Array, shares: Float64Array): number =>
    calibrate
      ? lineOf(truth, shares).loss
      : dot(
          weights,
          shares.map((share, row) => (share - truth[row]) ** 2),
        );
  const judged = (outputs: Float64Array[]): Float64Array[] =>
    ordered && rows.outputs ? belowEachCut(outputs) : outputs;
  const responses = responsesOf(rows);
  const truths = judged(responses);
  const scores = Float64Array.from(
    predictions,
    (outputs) => sum(judged(outputs).map((shares, k) => lossOf(truths[k], shares))) / group.length,
  );
  const best = indexOfMax(scores.map((score) => -score));
  return {
    spread: spreads[best],
    calibration: calibrate ? classLines(responses.map((truth, k) => lineOf(truth, predictions[best][k]))) : undefined,
    spreadSearch: { spreads, scores },
    searchScore: scores[best],
  };
}
