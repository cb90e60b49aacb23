// Plain and ridge regression by Newton's method.
import { addScaled, dot, extent } from '../../../core/arrays.js';
import { pause, pauseIsDue } from '../../../core/pause.js';
import { vectorsLike } from '../../../optimize/problem.js';
import type { Likelihood } from './likelihood.js';
import { type Regression, startingPoint } from './regression.js';

/** A maximum of the penalised likelihood. */
export interface Maximum {
  readonly coefficients: Float64Array;
  readonly logLik: number;
  readonly converged: boolean;
  /** How many coefficients the data determine. */
  readonly rank: number;
  /** Under separation, the direction in which the coefficients head for infinity. */
  readonly drift?: Float64Array;
}

/** How a fit starts and stops. */
export interface NewtonSettings {
  /** A nearby fit's coefficients. */
  readonly from?: Float64Array;
  /** It stops when Newton's decrement, about twice the log likelihood still to be gained, is below this. */
  readonly tolerance?: number;
  readonly signal?: AbortSignal;
}

const MOST_ITERATIONS = 100;

/** Moves `point` back along `step`, halving it until the objective is no worse than `before`. Returns the objective. */
export function descend(
  point: Float64Array,
  step: Float64Array,
  before: number,
  objectiveAt: (point: Float64Array) => number,
): number {
  const trial = new Float64Array(point.length);
  for (let length = 1; length > 1e-10; length /= 2) {
    addScaled(trial, point, -length, step);
    const objective = objectiveAt(trial);
    if (!(objective <= before + 1e-12 * Math.abs(before))) continue;
    point.set(trial);
    return objective;
  }
  return objectiveAt(point);
}

/** Minimises -logLik + half of penalty x coefficient². The likelihood is left evaluated at the result. */
export async function fitByNewton(
  regression: Regression,
  likelihood: Likelihood,
  penalty: Float64Array,
  { from, tolerance = 1e-12, signal }: NewtonSettings,
): Promise<Maximum> {
  const coefficients = from?.slice() ?? startingPoint(likelihood, regression.starts);
  const [gradient, step, drift] = vectorsLike(penalty, 3);
  const linear = new Float64Array(likelihood.predictors * regression.rowCount);
  const slope = new Float64Array(linear.length);
  const penaltyAt = (point: Float64Array): number =>
    point.reduce((total, value, j) => total + (penalty[j] * value * value) / 2, 0);
  const objectiveAt = (point: Float64Array): number => {
    regression.multiply(point, linear);
    return likelihood.evaluate(linear, slope) + penaltyAt(point);
  };
  let objective = objectiveAt(coefficients);
  let firstRank = 0;
  let rank = 0;
  let converged = false;
  for (let iteration = 0; iteration < MOST_ITERATIONS && !converged; iteration++) {
    for (let j = 0; j < penalty.length; j++) gradient[j] = penalty[j] * coefficients[j];
    regression.addProjection(slope, gradient);
    step.set(gradient);
    rank = regression.solve(likelihood.curve, penalty, step);
    firstRank ||= rank;
    if (rank === firstRank) drift.set(step);
    converged = dot(step, gradient) < tolerance;
    objective = descend(coefficients, step, objective, objectiveAt);
    if (pauseIsDue()) await pause(signal);
  }
  const found = { coefficients, logLik: penaltyAt(coefficients) - objective, converged, rank: firstRank };
  if (penalty.some((value) => value > 0)) return found;
  // Under separation the likelihood levels off while some log odds still move by about 1 a step.
  regression.multiply(step, linear);
  if (rank >= firstRank && Math.max(...extent(linear).map(Math.abs)) <= 0.1) return found;
  // An objective under 1 leaves no two rows that overlap, and so nothing that settles.
  return { ...found, drift: objective > 1 ? drift : drift.fill(NaN) };
}
