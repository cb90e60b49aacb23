import { mean, variance } from '../core/arrays.js';
import { predictedClasses, type Scores } from '../core/scores.js';
import type { Target } from '../core/target.js';
import { finiteLogOdds } from '../metrics/calibration-line.js';
import { oneAgainstRest } from '../metrics/held-out.js';

/** How boldly a model predicts one class, whatever the outcomes. */
export interface ScoreSummary {
  /** The share of rows that it calls that class. */
  readonly calledShare: number;
  /** The mean of its log odds, and their standard deviation. */
  readonly center: number;
  readonly spread: number;
}

/** A summary for each class. Of two classes, the positive one says it all. */
export function summariseScores(target: Target, scores: Scores, threshold: number): ScoreSummary[] {
  const predicted = predictedClasses(target, scores, threshold);
  return oneAgainstRest(target, scores).map(({ probability }, index, { length }) => {
    const label = length === 1 ? 1 : index;
    const logOdds = finiteLogOdds(probability);
    const center = mean(logOdds);
    const calledShare = mean(predicted.map((call) => Number(call === label)));
    return { calledShare, center, spread: Math.sqrt(variance(logOdds, center)) };
  });
}
