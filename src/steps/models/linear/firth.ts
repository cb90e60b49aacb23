// Firth (1993): the likelihood times the root of the information's determinant always has a finite maximum.
import { dot } from '../../../core/arrays.js';
import { logistic } from '../../../core/logistic.js';
import { pause, pauseIsDue } from '../../../core/pause.js';
import { vectorsLike } from '../../../optimize/problem.js';
import type { Design } from '../design.js';
import type { Likelihood } from './likelihood.js';
import { descend, type Maximum } from './logistic-newton.js';
import type { Regression } from './regression.js';

// The steps are not quite Newton's, so they converge linearly and the last one gains little.
const MOST_ITERATIONS = 500;
const CONVERGED_BELOW = 1e-17;

function rowsOf(design: Design): Float64Array[] {
  const rows = Array.from({ length: design.rowCount }, () => new Float64Array(design.width + 1).fill(1));
  const column = new Float64Array(design.rowCount);
  for (let j = 0; j < design.width; j++) {
    design.read(j, column, 0);
    for (let i = 0; i < column.length; i++) rows[i][j + 1] = column[i];
  }
  return rows;
}

/** Fits two classes with Firth's correction. The likelihood is left evaluated at the result. */
export async function fitByFirth(
  regression: Regression,
  likelihood: Likelihood,
  design: Design,
  signal?: AbortSignal,
): Promise<Maximum> {
  const rows = rowsOf(design);
  const [coefficients, gradient, step, whitened, noPenalty] = vectorsLike(rows[0], 5);
  const [logOdds, slope, curvature] = vectorsLike(new Float64Array(design.rowCount), 3);
  let loss = 0;
  let rank = 0;
  const objectiveAt = (point: Float64Array): number => {
    regression.multiply(point, logOdds);
    loss = likelihood.evaluate(logOdds, slope);
    const found = regression.solve(likelihood.curve, noPenalty, whitened.fill(0));
    rank ||= found;
    return found < rank ? Infinity : regression.pivots().reduce((total, pivot) => total - Math.log(pivot || 1), loss);
  };
  let objective = objectiveAt(coefficients);
  let converged = false;
  for (let iteration = 0; iteration < MOST_ITERATIONS && !converged; iteration++) {
    // Each row counts as if half its leverage were added to it as a case, and half as a control.
    likelihood.curve(curvature.fill(1));
    rows.forEach((row, i) => {
      whitened.set(row);
      regression.whiten(whitened);
      const leverage = curvature[i] * dot(whitened, whitened);
      const chance = logistic(logOdds[i]);
      slope[i] += leverage * (chance - 0.5);
      curvature[i] += leverage * chance * (1 - chance);
    });
    regression.addProjection(slope, gradient.fill(0));
    step.set(gradient);
    regression.solve((direction) => direction.set(curvature), noPenalty, step);
    converged = dot(step, gradient) < CONVERGED_BELOW;
    objective = descend(coefficients, step, objective, objectiveAt);
    if (pauseIsDue()) await pause(signal);
  }
  return { coefficients, logLik: -loss, converged, rank };
}
