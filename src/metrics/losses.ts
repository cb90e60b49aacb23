import { dot, mean, sum, variance } from '../core/arrays.js';
import { likelihoods, type Scores } from '../core/scores.js';
import type { Target, WeightedTarget } from '../core/target.js';
import { checkProbabilities, type Truth } from './check.js';
import { type Estimate, normalEstimate } from './estimate.js';

// A certain but wrong prediction costs 34.5 nats, not infinity, so that candidates can still be compared.
const LEAST_PROBABILITY = 1e-15;

/** The loss, in nats, of having given this probability to what happened. */
export function negativeLogLikelihood(likelihood: number): number {
  return -Math.log(Math.max(likelihood, LEAST_PROBABILITY));
}

/** Each row's squared error; their mean is the Brier score. */
export function squaredErrors(truth: Float64Array, probability: Float64Array): Float64Array {
  return probability.map((value, i) => (value - truth[i]) ** 2);
}

/** Each row's negative log likelihood, in nats. */
export function logLosses(truth: Float64Array, probability: Float64Array): Float64Array {
  return probability.map((value, i) => negativeLogLikelihood(truth[i] ? value : 1 - value));
}

/** Each row's negative log likelihood, for any number of classes. */
export function rowLogLosses(target: Target, scores: Scores): Float64Array {
  return likelihoods(target, scores).map(negativeLogLikelihood);
}

/** The mean of a value for each row, with rows counted as in training. */
export function meanAsTrained({ weights }: WeightedTarget, values: Float64Array): number {
  return weights ? dot(values, weights) / sum(weights) : mean(values);
}

function meanLoss(losses: Float64Array, greatest: number): Estimate {
  return normalEstimate(mean(losses), variance(losses) / losses.length, 'normal', [0, greatest]);
}

/** The mean squared error of probabilities. Always answering 0.5 gives 0.25. */
export function brierScore(truth: Truth, probability: ArrayLike<number>): Estimate {
  return meanLoss(squaredErrors(...checkProbabilities('brierScore', truth, probability)), 1);
}

/** The mean negative log likelihood, in nats. Always answering 0.5 gives 0.693. */
export function logLoss(truth: Truth, probability: ArrayLike<number>): Estimate {
  return meanLoss(logLosses(...checkProbabilities('logLoss', truth, probability)), Infinity);
}
