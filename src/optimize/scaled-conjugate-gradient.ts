import { addScaled, dot } from '../core/arrays.js';
import { type Epoch, type Problem, setScaled, vectorsLike } from './problem.js';

const PROBE_LENGTH = 5e-5;
const FIRST_DAMPING = 5e-7;
const MOST_DAMPING = 1e100;

/** Scaled conjugate gradient (Møller 1993): a damped estimate of the curvature takes the place of a line search. */
export function* scg(problem: Problem, point: Float64Array): Generator<Epoch, never> {
  const [gradient, direction, trial, trialGradient] = vectorsLike(point, 4);
  let value = problem.evaluate(point, gradient);
  let damping = FIRST_DAMPING;
  let curvature = 0;
  let moved = true;
  setScaled(direction, -1, gradient);

  for (let epoch = 1; ; epoch++) {
    const length2 = dot(direction, direction);
    const descent = -dot(direction, gradient);
    const stuck = descent === 0 || !(damping < MOST_DAMPING);
    yield { value, gradient, stuck };
    if (stuck) continue;
    if (moved) {
      const probe = PROBE_LENGTH / Math.sqrt(length2);
      addScaled(trial, point, probe, direction);
      problem.evaluate(trial, trialGradient);
      curvature = (dot(direction, trialGradient) + descent) / probe;
    }
    let damped = curvature + damping * length2;
    if (damped <= 0) [damped, damping] = [damping * length2 - damped, 2 * (damping - damped / length2)];

    addScaled(trial, point, descent / damped, direction);
    const reached = problem.evaluate(trial, trialGradient);
    const quality = (2 * damped * (value - reached)) / (descent * descent);
    moved = quality >= 0;
    if (moved) {
      const kept = (dot(trialGradient, trialGradient) - dot(trialGradient, gradient)) / descent;
      setScaled(direction, epoch % point.length === 0 ? 0 : kept, direction);
      addScaled(direction, direction, -1, trialGradient);
      point.set(trial);
      gradient.set(trialGradient);
      value = reached;
    }
    if (quality >= 0.75) damping /= 4;
    else if (!(quality >= 0.25)) damping += (damped * (1 - quality)) / dot(direction, direction);
  }
}
