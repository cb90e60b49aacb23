import { checkOptions, numberThat } from '../core/options.js';
import { checkScores, type Truth } from './check.js';

/** The four cells of a confusion matrix. */
export interface Confusion {
  readonly tp: number;
  readonly fp: number;
  readonly fn: number;
  readonly tn: number;
}

/** Counts the cells, calling a score at or above the threshold positive. */
export function countConfusion(truth: Float64Array, scores: Float64Array, threshold: number): Confusion {
  const cells = [0, 0, 0, 0];
  for (let i = 0; i < truth.length; i++) cells[2 * truth[i] + Number(scores[i] >= threshold)]++;
  return { tn: cells[0], fp: cells[1], fn: cells[2], tp: cells[3] };
}

/** The figures that a confusion matrix gives. */
export type ConfusionFigure =
  | 'sensitivity'
  | 'specificity'
  | 'accuracy'
  | 'balancedAccuracy'
  | 'ppv'
  | 'npv'
  | 'f1'
  | 'mcc'
  | 'kappa'
  | 'positiveLikelihoodRatio'
  | 'negativeLikelihoodRatio';

/** Those figures, without intervals. 0/0 is NaN, except in Matthews' correlation, where by convention it is 0. */
export function confusionFigures(counts: Confusion): Record<ConfusionFigure, number> {
  const { tp, fp, fn, tn } = counts;
  const positives = tp + fn;
  const negatives = tn + fp;
  const calledPositive = tp + fp;
  const calledNegative = tn + fn;
  const sensitivity = tp / positives;
  const specificity = tn / negatives;
  const agreement = tp * tn - fp * fn;
  return {
    sensitivity,
    specificity,
    accuracy: (tp + tn) / (tp + fp + fn + tn),
    balancedAccuracy: (sensitivity + specificity) / 2,
    ppv: tp / calledPositive,
    npv: tn / calledNegative,
    f1: (2 * tp) / (positives + calledPositive),
    mcc: agreement / Math.sqrt(positives * negatives * calledPositive * calledNegative) || 0,
    kappa: (2 * agreement) / (calledPositive * negatives + positives * calledNegative),
    positiveLikelihoodRatio: sensitivity / (fp / negatives),
    negativeLikelihoodRatio: fn / positives / specificity,
  };
}

/** Counts right and wrong calls. A score at or above `threshold` (default 0.5) is called positive. */
export function confusionMatrix(
  truth: Truth,
  scores: ArrayLike<number>,
  options: { threshold?: number } = {},
): Confusion {
  const { threshold = 0.5 } = checkOptions('confusionMatrix', options, { threshold: numberThat('a number') });
  return countConfusion(...checkScores('confusionMatrix', truth, scores), threshold);
}
