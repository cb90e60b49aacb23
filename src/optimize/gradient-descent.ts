import { addScaled } from '../core/arrays.js';
import { type Epoch, type Problem, setScaled, type TrainerSettings, vectorsLike } from './problem.js';

/** Plain gradient descent, as MATLAB's traingd. */
export function* gd(
  problem: Problem,
  point: Float64Array,
  { learningRate = 0.01 }: TrainerSettings,
): Generator<Epoch, never> {
  const gradient = new Float64Array(point.length);
  for (;;) {
    yield { value: problem.evaluate(point, gradient), gradient };
    addScaled(point, point, -learningRate, gradient);
  }
}

/** Gradient descent with momentum and an adaptive rate, as MATLAB's traingdx. */
export function* gdx(problem: Problem, point: Float64Array, settings: TrainerSettings): Generator<Epoch, never> {
  const { learningRate = 0.01, momentum = 0.9 } = settings;
  const [gradient, step, trial, trialGradient] = vectorsLike(point, 4);
  let rate = learningRate;
  let value = problem.evaluate(point, gradient);
  setScaled(step, -rate, gradient);
  for (;;) {
    yield { value, gradient };
    for (let i = 0; i < point.length; i++) {
      step[i] = momentum * step[i] - (1 - momentum) * rate * gradient[i];
      trial[i] = point[i] + step[i];
    }
    const reached = problem.evaluate(trial, trialGradient);
    if (reached <= 1.04 * value) {
      if (reached < value) rate *= 1.05;
      point.set(trial);
      gradient.set(trialGradient);
      value = reached;
    } else {
      rate *= 0.7;
      setScaled(step, -rate, gradient);
    }
  }
}
