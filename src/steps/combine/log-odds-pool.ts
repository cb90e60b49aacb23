// The logarithmic pool: each model's evidence is its log odds less those of the training rows, and evidence adds up.
import { softmaxRows } from '../../core/logistic.js';
import type { Scores } from '../../core/scores.js';

/** What pooling log odds needs besides the weights. */
export interface LogOddsPool {
  /** Multiplies the weighted evidence. Above 1 the models were too timid together, and below 1 too sure. */
  readonly slope: number;
  /** The logits of the training rows' class shares, laid out as one row of scores. */
  readonly priors: Float64Array;
}

// One model that is certain must not outvote all the others.
const LEAST_PROBABILITY = 1e-5;

/** The logits of some scores, `width` to a row: log odds for two classes, and otherwise log probabilities. */
export function logitsOf(scores: Scores, width: number): Float64Array {
  const logits = new Float64Array(scores.length);
  for (let at = 0; at < scores.length; at++) {
    const rest = width === 1 ? Math.max(1 - scores[at], LEAST_PROBABILITY) : 1;
    logits[at] = Math.log(Math.max(scores[at], LEAST_PROBABILITY) / rest);
  }
  return logits;
}

/** The probabilities from several models' logits, whose weights add up to 1. */
export function poolLogits(
  weights: Float64Array,
  { slope, priors }: LogOddsPool,
  logits: readonly Float64Array[],
): Scores {
  const pooled = new Float64Array(logits[0].length);
  for (let at = 0; at < pooled.length; at++) {
    let average = 0;
    for (let model = 0; model < weights.length; model++) average += weights[model] * logits[model][at];
    pooled[at] = slope * average + (1 - slope) * priors[at % priors.length];
  }
  return softmaxRows(pooled, priors.length);
}
