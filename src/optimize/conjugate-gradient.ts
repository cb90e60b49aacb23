import { addScaled, dot } from '../core/arrays.js';
import { vectorsLike } from './problem.js';

/**
 * Replaces `target` by the x with A x = target, for a positive definite A that is known only by its products.
 * It stops once the residual has shrunk by the factor `accuracy`.
 */
export function solveByConjugateGradient(
  multiply: (vector: Float64Array, out: Float64Array) => void,
  target: Float64Array,
  accuracy: number,
): void {
  const [residual, direction, product] = vectorsLike(target, 3);
  residual.set(target);
  direction.set(target);
  target.fill(0);
  let square = dot(residual, residual);
  const enough = accuracy * accuracy * square;
  for (let iteration = 0; iteration < 2 * target.length && square > enough; iteration++) {
    multiply(direction, product);
    const length = square / dot(direction, product);
    addScaled(target, target, length, direction);
    addScaled(residual, residual, -length, product);
    const previous = square;
    square = dot(residual, residual);
    addScaled(direction, residual, square / previous, direction);
  }
}
