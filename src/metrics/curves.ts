import { extent, indicesWhere } from '../core/arrays.js';
import { checkRanking, type Truth } from './check.js';
import { sortByClass } from './sort.js';

/** The rows called positive at each cut: first Infinity, which calls none, then every distinct score, falling. */
export interface Cuts {
  readonly threshold: Float64Array;
  readonly tp: Float64Array;
  readonly fp: Float64Array;
  readonly positives: number;
  readonly negatives: number;
}

/** The points of a ROC curve, from (0, 0) to (1, 1). A score at or above `threshold` is called positive. */
export interface RocCurve {
  readonly threshold: Float64Array;
  /** One minus the specificity. */
  readonly fpr: Float64Array;
  /** The sensitivity. */
  readonly tpr: Float64Array;
}

/** The points of a precision-recall curve, one for each distinct score, highest first. */
export interface PrecisionRecallCurve {
  readonly threshold: Float64Array;
  readonly precision: Float64Array;
  readonly recall: Float64Array;
}

/** A cut that maximises sensitivity + specificity. */
export interface YoudenCut {
  /** The lowest score called positive. */
  readonly threshold: number;
  /** Halfway from there to the next lower score. */
  readonly midpoint: number;
  readonly sensitivity: number;
  readonly specificity: number;
}

/** Counts the calls at every cut of checked data. */
export function countCuts(truth: Float64Array, scores: Float64Array): Cuts {
  const [negatives, positives] = sortByClass(truth, scores);
  const threshold = new Float64Array(scores.length + 1);
  const tp = new Float64Array(scores.length + 1);
  const fp = new Float64Array(scores.length + 1);
  threshold[0] = Infinity;
  let negative = negatives.length;
  let positive = positives.length;
  let count = 1;
  for (; negative + positive > 0; count++) {
    const score = Math.max(
      negative > 0 ? negatives[negative - 1] : -Infinity,
      positive > 0 ? positives[positive - 1] : -Infinity,
    );
    while (negative > 0 && negatives[negative - 1] === score) negative--;
    while (positive > 0 && positives[positive - 1] === score) positive--;
    threshold[count] = score;
    tp[count] = positives.length - positive;
    fp[count] = negatives.length - negative;
  }
  return {
    threshold: threshold.slice(0, count),
    tp: tp.subarray(0, count),
    fp: fp.subarray(0, count),
    positives: positives.length,
    negatives: negatives.length,
  };
}

/** The indices of all the cuts with the greatest gain, given what a true positive earns and a false one costs. */
export function bestCuts({ tp, fp }: Cuts, earns: number, costs: number): Int32Array {
  const gains = tp.map((hits, cut) => hits * earns - fp[cut] * costs);
  const [, best] = extent(gains);
  return indicesWhere(gains.length, (cut) => gains[cut] === best);
}

/** The ROC curve. Join its points by straight lines. */
export function rocCurve(truth: Truth, scores: ArrayLike<number>): RocCurve {
  const { threshold, tp, fp, positives, negatives } = countCuts(...checkRanking('rocCurve', truth, scores));
  return { threshold, fpr: fp.map((count) => count / negatives), tpr: tp.map((count) => count / positives) };
}

/** The precision-recall curve. Join its points by steps: straight lines flatter it. */
export function precisionRecallCurve(truth: Truth, scores: ArrayLike<number>): PrecisionRecallCurve {
  const { threshold, tp, fp, positives } = countCuts(...checkRanking('precisionRecallCurve', truth, scores));
  return {
    threshold: threshold.slice(1),
    precision: tp.subarray(1).map((hits, i) => hits / (hits + fp[i + 1])),
    recall: tp.subarray(1).map((hits) => hits / positives),
  };
}

/** The area under the precision-recall steps. Scores that know nothing give about the share of positives. */
export function averagePrecision(truth: Truth, scores: ArrayLike<number>): number {
  const { tp, fp, positives } = countCuts(...checkRanking('averagePrecision', truth, scores));
  let total = 0;
  for (let cut = 1; cut < tp.length; cut++) total += ((tp[cut] - tp[cut - 1]) * tp[cut]) / (tp[cut] + fp[cut]);
  return total / positives;
}

/**
 * Every cut that maximises Youden's index, lowest first; none if no cut beats chance. Their rates flatter, since the
 * same rows chose them: `decisionThreshold` learns a cut inside the folds.
 */
export function youdenCuts(truth: Truth, scores: ArrayLike<number>): YoudenCut[] {
  const cuts = countCuts(...checkRanking('youdenCuts', truth, scores));
  const { threshold, tp, fp, positives, negatives } = cuts;
  const best = bestCuts(cuts, negatives, positives);
  if (best[0] === 0) return [];
  return Array.from(best.reverse(), (cut) => ({
    threshold: threshold[cut],
    midpoint: threshold[cut] / 2 + threshold[cut + 1] / 2,
    sensitivity: tp[cut] / positives,
    specificity: 1 - fp[cut] / negatives,
  }));
}
