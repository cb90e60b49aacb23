// The weights of a logarithmic pool: a logistic regression on the models' evidence, with no weight below 0.
import { addScaled, dot, mean, sum } from '../../core/arrays.js';
import { softmaxRows } from '../../core/logistic.js';
import { likelihoods, type Scores, scoreWidth } from '../../core/scores.js';
import type { WeightedTarget } from '../../core/target.js';
import { type LogOddsPool, logitsOf } from './log-odds-pool.js';
import { withoutSmallWeights } from './mixture-weights.js';

// Normal priors, as inverse variances. A small sample cannot tell good models apart, so the weights start out equal.
const TOWARDS_EQUAL = 100;
const TOWARDS_UNIT_SLOPE = 10;
// With no signal the slope would fall to 0, and the rows would lose their order.
const LEAST_SLOPE = 0.05;
const MOST_ITERATIONS = 20;
const SWEEPS = 200;
const CONVERGED_BELOW = 1e-6;

/** The penalised loss at some weights, and its first two derivatives. */
interface Quadratic {
  readonly loss: number;
  readonly gradient: Float64Array;
  readonly hessian: readonly Float64Array[];
}

function priorLogits(target: WeightedTarget): Float64Array {
  const totals = new Float64Array(target.classes.length);
  for (const [row, label] of target.outcome.entries()) totals[label] += target.weights?.[row] ?? 1;
  const shares = totals.map((total) => total / sum(totals));
  return logitsOf(shares.subarray(-scoreWidth(target)), scoreWidth(target));
}

function expand(
  target: WeightedTarget,
  priors: Float64Array,
  evidence: readonly Float64Array[],
  weights: Float64Array,
): Quadratic {
  const width = priors.length;
  const count = weights.length;
  const scores = evidence[0].map((_, at) => priors[at % width]);
  for (const [model, weight] of weights.entries()) addScaled(scores, scores, weight, evidence[model]);
  const ofOutcome = likelihoods(target, softmaxRows(scores, width));

  const center = mean(weights);
  const excess = sum(weights) - 1;
  const gradient = weights.map((weight) => TOWARDS_EQUAL * (weight - center) + TOWARDS_UNIT_SLOPE * excess);
  const hessian = Array.from(weights, (_, a) =>
    weights.map((_, b) => TOWARDS_EQUAL * (Number(a === b) - 1 / count) + TOWARDS_UNIT_SLOPE),
  );
  let loss =
    (TOWARDS_EQUAL * sum(weights.map((weight) => (weight - center) ** 2)) + TOWARDS_UNIT_SLOPE * excess ** 2) / 2;
  const expected = new Float64Array(count);
  for (let row = 0; row < target.outcome.length; row++) {
    const rowWeight = target.weights?.[row] ?? 1;
    const label = target.outcome[row];
    const start = row * width;
    loss -= rowWeight * Math.log(Math.max(ofOutcome[row], 1e-300));
    for (let a = 0; a < count; a++) {
      const own = evidence[a];
      expected[a] = 0;
      for (let at = start; at < start + width; at++) expected[a] += scores[at] * own[at];
      gradient[a] += rowWeight * (expected[a] - (width === 1 ? label * own[row] : own[start + label]));
      for (let b = 0; b <= a; b++) {
        let covariance = -expected[a] * expected[b];
        for (let at = start; at < start + width; at++) covariance += scores[at] * own[at] * evidence[b][at];
        hessian[a][b] += rowWeight * covariance;
        hessian[b][a] = hessian[a][b];
      }
    }
  }
  return { loss, gradient, hessian };
}

// Newton's step, by coordinate descent so that it can stop at 0.
function boundedStep({ gradient, hessian }: Quadratic, weights: Float64Array): Float64Array {
  const step = new Float64Array(weights.length);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let a = 0; a < step.length; a++)
      step[a] = Math.max(-weights[a], step[a] - (gradient[a] + dot(hessian[a], step)) / hessian[a][a]);
  }
  return step;
}

/** The weights, from 0 and adding up to 1, and the slope with which pooled log odds have the least penalised log loss. */
export function poolWeights(
  target: WeightedTarget,
  predictions: readonly Scores[],
): { weights: Float64Array; pool: LogOddsPool } {
  const priors = priorLogits(target);
  const width = priors.length;
  const evidence = predictions.map((scores) => logitsOf(scores, width).map((logit, at) => logit - priors[at % width]));
  const equal = new Float64Array(predictions.length).fill(1 / predictions.length);
  let weights = equal;
  let current = expand(target, priors, evidence, weights);
  for (let iteration = 0, length = 1; iteration < MOST_ITERATIONS; iteration++) {
    const step = boundedStep(current, weights);
    if (-dot(step, current.gradient) < CONVERGED_BELOW) break;
    const trial = weights.map((weight, model) => weight + length * step[model]);
    const next = expand(target, priors, evidence, trial);
    length = next.loss < current.loss ? 1 : length / 2;
    if (length < 1) continue;
    weights = trial;
    current = next;
  }
  const slope = sum(weights);
  const shares = slope > 0 ? weights.map((weight) => weight / slope) : equal;
  return { weights: withoutSmallWeights(shares), pool: { slope: Math.max(LEAST_SLOPE, slope), priors } };
}
