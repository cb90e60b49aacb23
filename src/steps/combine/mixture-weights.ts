import { sum } from '../../core/arrays.js';
import { likelihoods, type Scores } from '../../core/scores.js';
import type { WeightedTarget } from '../../core/target.js';

// As if each model alone had explained this many more rows. It keeps a small sample from betting all on one model.
const PRIOR_ROWS = 1;
// A model with less weight is not worth fitting, saving and running.
const LEAST_WEIGHT = 0.02;
const ROUNDS = 200;

/** The weights, from 0 and adding up to 1, whose average of the predictions has the least log loss. Found by EM. */
export function mixtureWeights(target: WeightedTarget, predictions: readonly Scores[]): Float64Array {
  const { outcome, weights: rowWeights } = target;
  const ofModels = predictions.map((scores) =>
    likelihoods(target, scores).map((likelihood) => Math.max(likelihood, 1e-15)),
  );
  let weights: Float64Array = new Float64Array(predictions.length).fill(1 / predictions.length);
  for (let round = 0; round < ROUNDS; round++) {
    const credit = weights.map(() => PRIOR_ROWS);
    for (let row = 0; row < outcome.length; row++) {
      let mixed = 0;
      for (let k = 0; k < weights.length; k++) mixed += weights[k] * ofModels[k][row];
      if (rowWeights) mixed /= rowWeights[row];
      for (let k = 0; k < weights.length; k++) credit[k] += (weights[k] * ofModels[k][row]) / mixed;
    }
    weights = normalise(credit);
  }
  return withoutSmallWeights(weights);
}

/** Weights that add up to 1, with those too small to matter set to 0. */
export function withoutSmallWeights(weights: Float64Array): Float64Array {
  const least = Math.min(LEAST_WEIGHT, Math.max(...weights));
  return normalise(weights.map((weight) => (weight < least ? 0 : weight)));
}

function normalise(values: Float64Array): Float64Array {
  const total = sum(values);
  return values.map((value) => value / total);
}
