// A regression's design in kernel memory, and the products with it that Newton's method needs.
// Coefficients lie one predictor's after another's, each starting with its intercept.
import { dot } from '../../../core/arrays.js';
import { algebraKernels } from '../../../kernels/algebra.js';
import { addInnerProducts, solvePositive } from '../../../kernels/matrix.js';
import { openWorkspace, padded } from '../../../kernels/workspace.js';
import { solveByConjugateGradient } from '../../../optimize/conjugate-gradient.js';
import type { Design } from '../design.js';
import type { Likelihood } from './likelihood.js';

/** Which of a likelihood's predictors have slopes. */
export type Predictors = Pick<Likelihood, 'predictors' | 'sloped'>;

/** An open regression. */
export interface Regression {
  readonly rowCount: number;
  /** Where each predictor's coefficients start, and last how many there are in all. */
  readonly starts: readonly number[];
  /** Writes X times the coefficients. */
  multiply(coefficients: Float64Array, out: Float64Array): void;
  /** Adds X' times a value for each row and predictor to `out`. */
  addProjection(perRow: Float64Array, out: Float64Array): void;
  /** Replaces `target` by the solution for the Hessian with these row curvatures and penalties. Returns its rank. */
  solve(curve: Likelihood['curve'], penalty: Float64Array, target: Float64Array): number;
  /** Replaces a vector by inverse(L) times it, where L L' is the last Hessian. Its square is then a variance. */
  whiten(vector: Float64Array): void;
  /** The diagonal of that L, with 0 for a coefficient that the earlier ones determine. */
  pivots(): Float64Array;
  close(): void;
}

// With more coefficients than this for each predictor, a ridge step by conjugate gradients beats forming the Hessian.
const MOST_FOR_CHOLESKY = 48;
// Few enough columns that the processor can fetch ahead in each.
const COLUMNS_PER_PASS = 8;

/** Where each predictor's coefficients start, and last how many there are in all. */
export function coefficientStarts({ predictors, sloped }: Predictors, width: number): number[] {
  return Array.from({ length: predictors + 1 }, (_, m) => m + width * Math.min(m, sloped));
}

/** Loads a design. Only a fit that is penalised throughout may be solved without the Hessian. */
export function openRegression(design: Design, shape: Predictors, isRidge: boolean): Regression {
  const { rowCount } = design;
  const { predictors } = shape;
  const starts = coefficientStarts(shape, design.width);
  const total = starts[predictors];
  const size = design.width + 1;
  const iterative = isRidge && (size > MOST_FOR_CHOLESKY || total > 5 * MOST_FOR_CHOLESKY);
  const height = padded(rowCount);
  const stride = padded(total);
  const direct = Number(!iterative);
  const { kernels, arrays, close } = openWorkspace(algebraKernels, {
    x: size * height,
    weighted: direct * size * height,
    block: direct * size * padded(size),
    hessian: direct * total * stride,
    rows: rowCount,
    vector: total,
    scratch: total,
  });
  const { x, weighted, block, hessian, rows, vector, scratch } = arrays;
  const bytes = 8 * height;
  const xAt = x.byteOffset;
  const rowsAt = rows.byteOffset;
  try {
    x.fill(1, 0, rowCount);
    for (let j = 1; j < size; j++) design.read(j - 1, x, j * height);
  } catch (error) {
    close();
    throw error;
  }
  const perRow = new Float64Array(predictors * rowCount);
  const sizeOf = (m: number): number => starts[m + 1] - starts[m];
  const loadRows = (values: Float64Array, m: number): void =>
    rows.set(values.subarray(m * rowCount, (m + 1) * rowCount));

  const multiply: Regression['multiply'] = (coefficients, out) => {
    scratch.set(coefficients);
    for (let m = 0; m < predictors; m++) {
      rows.fill(0);
      for (let j = 0; j < sizeOf(m); j += COLUMNS_PER_PASS) {
        const from = scratch.byteOffset + 8 * (starts[m] + j);
        const count = Math.min(COLUMNS_PER_PASS, sizeOf(m) - j);
        kernels.addCombinations(rowsAt, 0, 1, from, 0, 8, xAt + j * bytes, bytes, count, bytes);
      }
      out.set(rows, m * rowCount);
    }
  };
  const addProjection: Regression['addProjection'] = (values, out) => {
    scratch.set(out);
    for (let m = 0; m < predictors; m++) {
      loadRows(values, m);
      kernels.addDots(scratch.byteOffset + 8 * starts[m], 8, xAt, bytes, sizeOf(m), rowsAt, bytes, 1, bytes);
    }
    out.set(scratch);
  };
  // The Hessian's block for predictors a <= b is X' diag(rows) X, which is symmetrical, or else its first row.
  const fillBlock = (a: number, b: number): void => {
    const corner = starts[a] * stride + starts[b];
    if (sizeOf(b) === 1) {
      kernels.addDots(hessian.byteOffset + 8 * corner, 8 * stride, xAt, bytes, sizeOf(a), rowsAt, bytes, 1, bytes);
      return;
    }
    for (let at = 0; at < size * bytes; at += bytes)
      kernels.multiplyRows(weighted.byteOffset + at, xAt + at, rowsAt, bytes);
    addInnerProducts(kernels, block.fill(0), weighted, x, size, height);
    for (let j = 0, top = 0; j < size; j++, top += padded(size)) {
      for (let i = j; i < size; i++) {
        hessian[corner + j * stride + i] = block[top + i];
        hessian[corner + i * stride + j] = block[top + i];
      }
    }
  };
  const solveDirectly: Regression['solve'] = (curve, penalty, target) => {
    hessian.fill(0);
    for (let a = 0; a < predictors; a++) {
      curve(perRow.fill(0).fill(1, a * rowCount, (a + 1) * rowCount));
      for (let b = a; b < predictors; b++) {
        loadRows(perRow, b);
        fillBlock(a, b);
      }
    }
    for (let j = 0; j < total; j++) hessian[j * stride + j] += penalty[j];
    vector.set(target);
    const rank = solvePositive(kernels, hessian, total, vector, scratch);
    target.set(vector);
    return rank;
  };
  const solveIteratively: Regression['solve'] = (curve, penalty, target) => {
    const hessianTimes = (direction: Float64Array, out: Float64Array): void => {
      multiply(direction, perRow);
      curve(perRow);
      for (let j = 0; j < total; j++) out[j] = penalty[j] * direction[j];
      addProjection(perRow, out);
    };
    solveByConjugateGradient(hessianTimes, target, Math.max(1e-4, Math.min(0.1, dot(target, target) ** 0.25)));
    return total;
  };
  return {
    rowCount,
    starts,
    multiply,
    addProjection,
    solve: iterative ? solveIteratively : solveDirectly,
    whiten(values) {
      vector.set(values);
      kernels.solveLower(hessian.byteOffset, total, 8 * stride, vector.byteOffset);
      values.set(vector);
    },
    pivots: () => Float64Array.from(vector, (_, j) => hessian[j * stride + j]),
    close,
  };
}

/** Runs work on an open regression, and closes it. */
export async function withRegression<Result>(
  regression: Regression,
  work: (regression: Regression) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(regression);
  } finally {
    regression.close();
  }
}

/** The coefficients from which a fit starts: the intercepts alone. */
export function startingPoint({ nullIntercepts }: Likelihood, starts: readonly number[]): Float64Array {
  const coefficients = new Float64Array(starts[nullIntercepts.length]);
  for (const [m, intercept] of nullIntercepts.entries()) coefficients[starts[m]] = intercept;
  return coefficients;
}
