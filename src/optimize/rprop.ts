import { type Epoch, type Problem, vectorsLike } from './problem.js';

/** Resilient backpropagation (Riedmiller and Braun 1993): each coordinate has its own step, led by signs alone. */
export function* rprop(problem: Problem, point: Float64Array): Generator<Epoch, never> {
  const [gradient, lastSigns, steps] = vectorsLike(point, 3);
  steps.fill(0.07);
  for (;;) {
    yield { value: problem.evaluate(point, gradient), gradient };
    for (let i = 0; i < point.length; i++) {
      const sign = Math.sign(gradient[i]);
      if (sign * lastSigns[i] > 0) steps[i] = Math.min(1.2 * steps[i], 50);
      else if (sign * lastSigns[i] < 0) steps[i] *= 0.5;
      point[i] -= sign * steps[i];
      lastSigns[i] = sign;
    }
  }
}
