import { DxError } from '../core/errors.js';
import { aBoolean, aRange, checkOptions } from '../core/options.js';
import { checkRanking, type Truth } from './check.js';
import { countCuts } from './curves.js';
import { type Estimate, normalEstimate } from './estimate.js';

/** Options of `partialAuc`. Give `specificity` or `sensitivity`. */
export interface PartialAucOptions {
  /** The range of specificities that matters. Default 0.9 to 1. */
  specificity?: readonly [number, number];
  /** The range of sensitivities that matters. */
  sensitivity?: readonly [number, number];
  /** Rescale so that guessing gives 0.5 and a perfect test 1 (McClish). Default false. */
  standardize?: boolean;
}

const OWNER = 'partialAuc';

const clamp = (value: number, least: number, greatest: number): number => Math.min(greatest, Math.max(least, value));

// The mean of a value that rises steadily from start to end, once it is held between two limits.
function clampedMean(start: number, end: number, least: number, greatest: number): number {
  const from = clamp(start, least, greatest);
  const to = clamp(end, least, greatest);
  if (from === to) return from;
  return (least * (from - start) + ((from + to) / 2) * (to - from) + greatest * (end - to)) / (end - start);
}

// The mean and its variance, over the rows that move `counts`, of where `others` then stands between two limits.
function placementsBetween(counts: Float64Array, others: Float64Array, least: number, greatest: number) {
  const last = counts.length - 1;
  let total = 0;
  let squares = 0;
  for (let cut = 1; cut <= last; cut++) {
    const placement = clampedMean(others[cut - 1] / others[last], others[cut] / others[last], least, greatest);
    total += (counts[cut] - counts[cut - 1]) * placement;
    squares += (counts[cut] - counts[cut - 1]) * placement ** 2;
  }
  const rows = counts[last];
  const mean = total / rows;
  return { mean, variance: rows > 1 ? Math.max(0, squares / rows - mean ** 2) / (rows - 1) : NaN };
}

function sensitivityAt(tp: Float64Array, fp: Float64Array, rate: number): number {
  const last = tp.length - 1;
  if (rate === 0) return 0;
  if (rate === 1) return 1;
  const cut = fp.findIndex((count) => count > rate * fp[last]);
  return (
    (tp[cut - 1] + ((tp[cut] - tp[cut - 1]) * (rate * fp[last] - fp[cut - 1])) / (fp[cut] - fp[cut - 1])) / tp[last]
  );
}

/**
 * The area under the part of the ROC curve that matters, such as high specificities for a screening test. Its 95%
 * interval is DeLong's, from placements held within that part.
 */
export function partialAuc(truth: Truth, scores: ArrayLike<number>, options: PartialAucOptions = {}): Estimate {
  const aPart = {
    ...aRange((end) => typeof end === 'number' && end >= 0 && end <= 1),
    allowed: '[from, to], rising, within 0 to 1',
  };
  const given = checkOptions(OWNER, options, { specificity: aPart, sensitivity: aPart, standardize: aBoolean() });
  if (given.specificity && given.sensitivity) {
    throw new DxError('BAD_OPTION', `${OWNER}: give "specificity" or "sensitivity", not both.`, {
      option: 'sensitivity',
    });
  }
  const [labels, values] = checkRanking(OWNER, truth, scores);
  // A test's sensitivity is the specificity of its mirror image.
  const { tp, fp } = given.sensitivity
    ? countCuts(
        labels.map((label) => 1 - label),
        values.map((value) => -value),
      )
    : countCuts(labels, values);
  const [low, high] = given.sensitivity ?? given.specificity ?? [0.9, 1];
  const from = 1 - high;
  const to = 1 - low;
  const ofPositives = placementsBetween(tp, fp, from, to);
  const ofNegatives = placementsBetween(fp, tp, sensitivityAt(tp, fp, from), sensitivityAt(tp, fp, to));
  const raw = normalEstimate(to - ofPositives.mean, ofPositives.variance + ofNegatives.variance, 'DeLong', [
    0,
    to - from,
  ]);
  if (!given.standardize) return raw;
  const byChance = (to ** 2 - from ** 2) / 2;
  const rescale = (value: number): number => (1 + (value - byChance) / (to - from - byChance)) / 2;
  return { ...raw, estimate: rescale(raw.estimate), lower: rescale(raw.lower), upper: rescale(raw.upper) };
}
