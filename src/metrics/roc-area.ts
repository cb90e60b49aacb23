import { mean, variance } from '../core/arrays.js';
import { countBelow } from '../core/quantile.js';
import { checkRanking, type Truth } from './check.js';
import { type Estimate, normalEstimate } from './estimate.js';
import { sortByClass } from './sort.js';

// DeLong's placements: for each sorted score, the share of the other class below it, a tie counting a half.
function placements(own: Float64Array, others: Float64Array): Float64Array {
  const shares = new Float64Array(own.length);
  let below = 0;
  let notAbove = 0;
  for (let i = 0; i < own.length; i++) {
    const score = own[i];
    if (i === 0 || score !== own[i - 1]) {
      below = notAbove;
      while (below < others.length && others[below] < score) below++;
      notAbove = below;
      while (notAbove < others.length && others[notAbove] === score) notAbove++;
    }
    shares[i] = (below + notAbove) / (2 * others.length);
  }
  return shares;
}

/** For each row, the share of the other class that it is ranked rightly against. Either class's mean is the AUC. */
export function rowPlacements(truth: Float64Array, scores: Float64Array): Float64Array {
  const sorted = sortByClass(truth, scores);
  const shares = [placements(sorted[0], sorted[1]).map((share) => 1 - share), placements(sorted[1], sorted[0])];
  return scores.map((score, i) => shares[truth[i]][countBelow(sorted[truth[i]], score)]);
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
  const [negatives, positives] = sortByClass(...checkRanking('rocAuc', truth, scores));
  const ofPositives = placements(positives, negatives);
  const estimate = mean(ofPositives);
  const spread =
    variance(ofPositives, estimate) / positives.length +
    variance(placements(negatives, positives), 1 - estimate) / negatives.length;
  return normalEstimate(estimate, Math.min(positives.length, negatives.length) > 1 ? spread : NaN, 'DeLong', [0, 1]);
}
