import { mean, sum, variance } from '../core/arrays.js';
import { DxError } from '../core/errors.js';
import { checkScores, type Truth } from './check.js';
import { type Estimate, Z_95 } from './estimate.js';

function sortByClass(truth: Float64Array, scores: Float64Array): [Float64Array, Float64Array] {
  const positives = sum(truth);
  const classes: [Float64Array, Float64Array] = [
    new Float64Array(truth.length - positives),
    new Float64Array(positives),
  ];
  const filled = [0, 0];
  for (let i = 0; i < truth.length; i++) classes[truth[i]][filled[truth[i]]++] = scores[i];
  return [classes[0].sort(), classes[1].sort()];
}

// DeLong's placements: for each sorted score, the share of the other class below it, a tie counting a half.
function placements(own: Float64Array, others: Float64Array): Float64Array {
  let [below, notAbove] = [0, 0];
  return own.map((score) => {
    while (below < others.length && others[below] < score) below++;
    while (notAbove < others.length && others[notAbove] <= score) notAbove++;
    return (below + notAbove) / (2 * others.length);
  });
}

/** The area under the ROC curve of checked data; NaN if a class is absent. */
export function areaUnderCurve(truth: Float64Array, scores: Float64Array): number {
  const [negatives, positives] = sortByClass(truth, scores);
  return mean(placements(positives, negatives));
}

/**
 * The area under the ROC curve, with DeLong's 95% interval. A higher score must mean more likely positive: the
 * direction is never flipped. The interval is for fixed scores; `crossValidate` makes its own.
 */
export function rocAuc(truth: Truth, scores: ArrayLike<number>): Estimate {
  const [negatives, positives] = sortByClass(...checkScores('rocAuc', truth, scores));
  if (negatives.length === 0 || positives.length === 0) {
    throw new DxError('TOO_FEW_ROWS', 'rocAuc: an area needs at least one positive and one negative row.');
  }
  const ofPositives = placements(positives, negatives);
  const estimate = mean(ofPositives);
  const spread =
    variance(ofPositives) / positives.length + variance(placements(negatives, positives)) / negatives.length;
  const reach = Z_95 * Math.sqrt(spread);
  return { estimate, lower: Math.max(0, estimate - reach), upper: Math.min(1, estimate + reach), method: 'DeLong' };
}
