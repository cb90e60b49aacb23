// Penalised logistic regression by Newton's method. The coefficients start with the intercept.
import { addScaled, dot, extent } from '../../../core/arrays.js';
import { pause, pauseIsDue } from '../../../core/pause.js';
import { algebraKernels } from '../../../kernels/algebra.js';
import { addInnerProducts, solvePositive } from '../../../kernels/matrix.js';
import { openWorkspace, padded } from '../../../kernels/workspace.js';
import { solveByConjugateGradient } from '../../../optimize/conjugate-gradient.js';
import type { Examples } from '../network/network-problem.js';

/** A maximum of the penalised likelihood. */
export interface NewtonFit {
  readonly coefficients: Float64Array;
  readonly logLik: number;
  readonly converged: boolean;
  readonly separated: boolean;
  /** How many coefficients the data determine. */
  readonly rank: number;
  /** The variance of each contrast of the coefficients; NaN for one that separation sends to infinity. */
  readonly variances: number[];
}

const MOST_ITERATIONS = 100;
// Newton's decrement is about twice the log likelihood still to be gained.
const CONVERGED_BELOW = 1e-12;
const SETTLED_BELOW = 1e-12;
// With more coefficients than this, a ridge step by conjugate gradients beats forming the Hessian.
const MOST_FOR_CHOLESKY = 48;

// Few enough columns that the processor can fetch ahead in each.
const COLUMNS_PER_PASS = 8;

interface Regression {
  /** Writes X times the coefficients. */
  multiply(coefficients: Float64Array, out: Float64Array): void;
  /** Writes X' times a value for each row, plus penalty x coefficients. */
  project(perRow: Float64Array, coefficients: Float64Array, out: Float64Array): void;
  /** Replaces `target` by the solution for the Hessian with these row curvatures, and returns its rank. */
  solve(curvature: Float64Array, target: Float64Array): number;
  /** A contrast's variance under the last Hessian. */
  variance(contrast: Float64Array): number;
  close(): void;
}

function openRegression({ design }: Examples, penalty: Float64Array, iterative: boolean): Regression {
  const size = design.width + 1;
  const height = padded(design.rowCount);
  const stride = padded(size);
  const direct = iterative ? 0 : size;
  const { kernels, arrays, close } = openWorkspace(algebraKernels, {
    x: size * height,
    weighted: direct * height,
    hessian: direct * stride,
    rows: design.rowCount,
    vector: size,
    scratch: size,
  });
  const { x, weighted, hessian, rows, vector, scratch } = arrays;
  const bytes = 8 * height;
  const xAt = x.byteOffset;
  const rowsAt = rows.byteOffset;
  const scratchAt = scratch.byteOffset;
  try {
    x.fill(1, 0, design.rowCount);
    for (let j = 1; j < size; j++) design.read(j - 1, x, j * height);
  } catch (error) {
    close();
    throw error;
  }
  const multiply: Regression['multiply'] = (coefficients, out) => {
    rows.fill(0);
    scratch.set(coefficients);
    for (let j = 0; j < size; j += COLUMNS_PER_PASS)
      kernels.addCombinations(
        rowsAt,
        0,
        1,
        scratchAt + 8 * j,
        0,
        8,
        xAt + j * bytes,
        bytes,
        Math.min(COLUMNS_PER_PASS, size - j),
        bytes,
      );
    out.set(rows);
  };
  const project: Regression['project'] = (perRow, coefficients, out) => {
    rows.set(perRow);
    for (let j = 0; j < size; j++) scratch[j] = penalty[j] * coefficients[j];
    kernels.addDots(scratchAt, 8, xAt, bytes, size, rowsAt, bytes, 1, bytes);
    out.set(scratch);
  };
  const solveDirectly: Regression['solve'] = (curvature, target) => {
    rows.set(curvature);
    for (let at = 0; at < size * bytes; at += bytes)
      kernels.multiplyRows(weighted.byteOffset + at, x.byteOffset + at, rows.byteOffset, bytes);
    addInnerProducts(kernels, hessian.fill(0), weighted, x, size, height);
    for (let j = 0; j < size; j++) hessian[j * stride + j] += penalty[j];
    vector.set(target);
    const rank = solvePositive(kernels, hessian, size, vector, scratch);
    target.set(vector);
    return rank;
  };
  const solveIteratively: Regression['solve'] = (curvature, target) => {
    const perRow = new Float64Array(design.rowCount);
    const hessianTimes = (direction: Float64Array, out: Float64Array): void => {
      multiply(direction, perRow);
      for (let i = 0; i < perRow.length; i++) perRow[i] *= curvature[i];
      project(perRow, direction, out);
    };
    solveByConjugateGradient(hessianTimes, target, Math.max(1e-4, Math.min(0.1, dot(target, target) ** 0.25)));
    return size;
  };
  const variance: Regression['variance'] = (contrast) => {
    vector.set(contrast);
    kernels.solveLower(hessian.byteOffset, size, 8 * stride, vector.byteOffset);
    return dot(vector, vector);
  };
  return { multiply, project, solve: iterative ? solveIteratively : solveDirectly, variance, close };
}

// Returns the negative log likelihood, and writes its first and second derivative by each row's log odds.
function deviate(
  { outcome, weights }: Examples,
  logOdds: Float64Array,
  slope: Float64Array,
  curvature: Float64Array,
): number {
  let total = 0;
  for (let i = 0; i < logOdds.length; i++) {
    const z = logOdds[i];
    const y = outcome[i];
    const weight = weights ? weights[i] : 1;
    const small = Math.exp(-Math.abs(z));
    const rarer = small / (1 + small);
    total += weight * (Math.max(z, 0) - y * z + Math.log1p(small));
    slope[i] = weight * (z < 0 ? rarer - y : 1 - y - rarer);
    curvature[i] = weight * rarer * (1 - rarer);
  }
  return total;
}

/** Minimises -logLik + half of penalty x coefficient², and finds the variances of some contrasts of a plain fit. */
export async function fitByNewton(
  examples: Examples,
  penalty: Float64Array,
  contrasts: Iterable<Float64Array>,
  signal?: AbortSignal,
): Promise<NewtonFit> {
  const isRidge = penalty.some((value) => value > 0);
  const regression = openRegression(examples, penalty, isRidge && penalty.length > MOST_FOR_CHOLESKY);
  try {
    const [coefficients, gradient, step, trial, drift] = Array.from(
      { length: 5 },
      () => new Float64Array(penalty.length),
    );
    const [logOdds, change, slope, curvature] = Array.from(
      { length: 4 },
      () => new Float64Array(examples.outcome.length),
    );
    const penaltyAt = (point: Float64Array): number =>
      point.reduce((total, value, j) => total + (penalty[j] * value * value) / 2, 0);
    let objective = deviate(examples, logOdds, slope, curvature);
    let firstRank = 0;
    let rank = 0;
    let converged = false;

    for (let iteration = 0; iteration < MOST_ITERATIONS && !converged; iteration++) {
      regression.project(slope, coefficients, gradient);
      step.set(gradient);
      rank = regression.solve(curvature, step);
      firstRank ||= rank;
      if (rank === firstRank) drift.set(step);
      converged = dot(step, gradient) < CONVERGED_BELOW;
      const allowed = objective * (1 + 1e-12);
      for (let length = 1; length > 1e-10; length /= 2) {
        addScaled(trial, coefficients, -length, step);
        regression.multiply(trial, logOdds);
        objective = deviate(examples, logOdds, slope, curvature) + penaltyAt(trial);
        if (objective <= allowed) break;
      }
      coefficients.set(trial);
      if (pauseIsDue()) await pause(signal);
    }
    // Under separation the likelihood levels off while some log odds still move by about 1 a step.
    regression.multiply(step, change);
    const separated = !isRidge && (rank < firstRank || Math.max(...extent(change).map(Math.abs)) > 0.1);
    if (!isRidge) regression.solve(curvature, step);
    // Where only some rows separate, as those of a rare level do, what has stopped moving keeps its variance.
    // An objective under 1 leaves no two rows that overlap.
    const hasSettled = (contrast: Float64Array): boolean =>
      objective > 1 && dot(contrast, drift) ** 2 <= SETTLED_BELOW * dot(contrast, contrast) * dot(drift, drift);
    const variances = Array.from(contrasts, (contrast) =>
      !separated || hasSettled(contrast) ? regression.variance(contrast) : NaN,
    );
    return {
      coefficients,
      logLik: penaltyAt(coefficients) - objective,
      converged,
      separated,
      rank: firstRank,
      variances,
    };
  } finally {
    regression.close();
  }
}
