import { sum } from '../core/arrays.js';
import type { Scored } from './score-folds.js';

// As if each model alone had explained this many more rows. It keeps a small sample from betting all on one model.
const PRIOR_ROWS = 1;
// A model with less weight is not worth fitting, saving and running.
const LEAST_WEIGHT = 0.02;
const ROUNDS = 200;

/** The weights, from 0 and adding up to 1, whose average of the predictions has the least log loss. Found by EM. */
export function mixtureWeights(
  { outcome: truth, weights: rowWeights }: Scored,
  predictions: readonly Float64Array[],
): Float64Array {
  const likelihoods = predictions.map((column) => column.map((p, row) => Math.max(truth[row] ? p : 1 - p, 1e-15)));
  let weights: Float64Array = new Float64Array(predictions.length).fill(1 / predictions.length);
  for (let round = 0; round < ROUNDS; round++) {
    const credit = weights.map(() => PRIOR_ROWS);
    for (let row = 0; row < truth.length; row++) {
      let mixed = 0;
      for (let k = 0; k < weights.length; k++) mixed += weights[k] * likelihoods[k][row];
      if (rowWeights) mixed /= rowWeights[row];
      for (let k = 0; k < weights.length; k++) credit[k] += (weights[k] * likelihoods[k][row]) / mixed;
    }
    weights = normalise(credit);
  }
  const least = Math.min(LEAST_WEIGHT, Math.max(...weights));
  return normalise(weights.map((weight) => (weight < least ? 0 : weight)));
}

function normalise(values: Float64Array): Float64Array {
  const total = sum(values);
  return values.map((value) => value / total);
}
