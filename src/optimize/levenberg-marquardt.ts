import { addScaled } from '../core/arrays.js';
import { algebraKernels } from '../kernels/algebra.js';
import { addInnerProducts, addOuterProducts, solvePositive } from '../kernels/matrix.js';
import { openWorkspace, padded } from '../kernels/workspace.js';
import { type Epoch, type Problem, vectorsLike } from './problem.js';

const MOST_DAMPING = 1e10;

interface DampedSolver {
  /** Takes the Jacobian J at a point. */
  linearize(point: Float64Array): void;
  /** Solves (J'J + diag(ridge)) x = target; x replaces the target. */
  solve(ridge: Float64Array, target: Float64Array): void;
  close(): void;
}

// With more coordinates than residuals, Woodbury's identity needs only a residuals x residuals matrix.
function openSolver({ residualCount, jacobian }: NonNullable<Problem['leastSquares']>, size: number): DampedSolver {
  const isWide = size > residualCount;
  const order = Math.min(size, residualCount);
  const height = padded(residualCount);
  const stride = padded(order);
  const { kernels, arrays, close } = openWorkspace(algebraKernels, {
    slopes: size * height,
    scaled: isWide ? size * height : 0,
    normal: isWide ? 0 : order * stride,
    matrix: order * stride,
    vector: size,
    rows: height,
    scratch: stride,
  });
  const { slopes, scaled, normal, matrix, vector, rows, scratch } = arrays;
  const solveTall = (ridge: Float64Array, target: Float64Array): void => {
    matrix.set(normal);
    for (let i = 0; i < size; i++) matrix[i * stride + i] += ridge[i];
    vector.set(target);
    solvePositive(kernels, matrix, size, vector, scratch);
    target.set(vector);
  };
  const solveWide = (ridge: Float64Array, target: Float64Array): void => {
    scaled.set(slopes);
    for (let j = 0; j < size; j++) {
      kernels.scale(scaled.byteOffset + 8 * j * height, 1 / Math.sqrt(ridge[j]), 8 * height);
      vector[j] = target[j] / ridge[j];
    }
    addOuterProducts(kernels, matrix.fill(0), order, scaled, size, height);
    for (let i = 0; i < order; i++) matrix[i * stride + i] += 1;
    kernels.addCombinations(
      rows.fill(0).byteOffset,
      0,
      1,
      vector.byteOffset,
      0,
      8,
      slopes.byteOffset,
      8 * height,
      size,
      8 * height,
    );
    solvePositive(kernels, matrix, order, rows, scratch);
    for (let j = 0; j < size; j++) {
      target[j] = vector[j] - kernels.dot(slopes.byteOffset + 8 * j * height, rows.byteOffset, 8 * height) / ridge[j];
    }
  };
  const linearize = (point: Float64Array): void => {
    jacobian(point, slopes, height);
    if (!isWide) addInnerProducts(kernels, normal.fill(0), slopes, slopes, size, height);
  };
  return { linearize, solve: isWide ? solveWide : solveTall, close };
}

/** Levenberg-Marquardt, as MATLAB's trainlm: Gauss-Newton steps, damped until they help. */
export function* lm(problem: Problem, point: Float64Array): Generator<Epoch, never> {
  const { leastSquares } = problem;
  if (!leastSquares) throw new TypeError('Levenberg-Marquardt needs a least-squares problem.');
  const [gradient, trial, trialGradient, ridge, step] = vectorsLike(point, 5);
  // The damping is stated for half the sum of squares, and the problem is their mean.
  const toSum = (leastSquares.divisor ?? leastSquares.residualCount) / 2;
  const solver = openSolver(leastSquares, point.length);
  try {
    let value = problem.evaluate(point, gradient);
    let damping = 1e-3;
    for (;;) {
      yield { value, gradient, stuck: damping > MOST_DAMPING };
      if (damping <= MOST_DAMPING) solver.linearize(point);
      for (; damping <= MOST_DAMPING; damping *= 10) {
        for (let i = 0; i < point.length; i++) {
          ridge[i] = toSum * leastSquares.penalty[i] + damping;
          step[i] = toSum * gradient[i];
        }
        solver.solve(ridge, step);
        addScaled(trial, point, -1, step);
        const reached = problem.evaluate(trial, trialGradient);
        if (!(reached < value)) continue;
        point.set(trial);
        gradient.set(trialGradient);
        value = reached;
        damping = Math.max(damping / 10, 1e-20);
        break;
      }
    }
  } finally {
    solver.close();
  }
}
