// A certain but wrong prediction costs 34.5 nats, not infinity, so that candidates can still be compared.
const LEAST_PROBABILITY = 1e-15;

/** Each row's squared error; their mean is the Brier score. */
export function squaredErrors(truth: Float64Array, probability: Float64Array): Float64Array {
  return probability.map((value, i) => (value - truth[i]) ** 2);
}

/** Each row's negative log likelihood, in nats. */
export function logLosses(truth: Float64Array, probability: Float64Array): Float64Array {
  return probability.map((value, i) => -Math.log(Math.max(truth[i] ? value : 1 - value, LEAST_PROBABILITY)));
}
