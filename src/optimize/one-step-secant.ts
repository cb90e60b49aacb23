import { addScaled, dot } from '../core/arrays.js';
import { backtrack } from './line-search.js';
import { type Epoch, type Problem, setScaled, vectorsLike } from './problem.js';

/** The one-step secant method (Battiti 1992): BFGS that remembers only the last step. */
export function* oss(problem: Problem, point: Float64Array): Generator<Epoch, never> {
  const [gradient, direction, trial, trialGradient, step, change] = vectorsLike(point, 6);
  let value = problem.evaluate(point, gradient);
  let curvature = 0;
  let stuck = false;
  for (let epoch = 0; ; epoch++) {
    yield { value, gradient, stuck };
    setScaled(direction, -1, gradient);
    if (curvature !== 0 && epoch % point.length !== 0) {
      const b = dot(step, gradient) / curvature;
      const a = dot(change, gradient) / curvature - (1 + dot(change, change) / curvature) * b;
      addScaled(direction, direction, a, step);
      addScaled(direction, direction, b, change);
      if (!(dot(direction, gradient) < 0)) setScaled(direction, -1, gradient);
    }
    const reached = backtrack(problem, point, value, direction, dot(direction, gradient), trial, trialGradient);
    stuck = Number.isNaN(reached) && curvature === 0;
    curvature = 0;
    if (Number.isNaN(reached)) continue;
    addScaled(step, trial, -1, point);
    addScaled(change, trialGradient, -1, gradient);
    curvature = dot(step, change);
    point.set(trial);
    gradient.set(trialGradient);
    value = reached;
  }
}
