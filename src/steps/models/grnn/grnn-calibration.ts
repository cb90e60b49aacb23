// Platt's scaling of a GRNN's left-out outputs. A narrow kernel is too sure of itself, and a wide one not sure enough.
import { dot, sum } from '../../../core/arrays.js';
import { logit } from '../../../core/logistic.js';
import { type GrnnCalibration, softLogOdds } from './grnn-apply.js';
import type { GrnnRows } from './grnn-points.js';

// Leaving a row out tilts the rest against its class, so on noise a falling line would fit. The slope stays positive.
const LEAST_SLOPE = 0.01;
// A normal prior about a slope of 1 keeps the line finite when the classes separate.
const SLOPE_PRECISION = 0.25;
const MOST_STEPS = 50;
const CONVERGED_BELOW = 1e-4;

interface Trial extends GrnnCalibration {
  readonly loss: number;
  /** Newton's step from here, and about twice what it would gain. */
  readonly step: readonly [number, number];
  readonly gain: number;
}

function tryLine(x: Float64Array, { targets, weights }: GrnnRows, intercept: number, slope: number): Trial {
  let loss = (SLOPE_PRECISION * (slope - 1) ** 2) / 2;
  let g0 = 0;
  let g1 = SLOPE_PRECISION * (slope - 1);
  let h00 = 1e-12;
  let h01 = 0;
  let h11 = SLOPE_PRECISION;
  for (let row = 0; row < x.length; row++) {
    const logOdds = intercept + slope * x[row];
    const tail = Math.exp(-Math.abs(logOdds));
    const probability = (logOdds > 0 ? 1 : tail) / (1 + tail);
    const residual = weights[row] * (probability - targets[row]);
    const curvature = weights[row] * probability * (1 - probability);
    loss += weights[row] * (Math.log(1 + tail) + Math.max(logOdds, 0) - targets[row] * logOdds);
    g0 += residual;
    g1 += residual * x[row];
    h00 += curvature;
    h01 += curvature * x[row];
    h11 += curvature * x[row] * x[row];
  }
  const slopeStep = Math.max(LEAST_SLOPE - slope, (h01 * g0 - h00 * g1) / (h00 * h11 - h01 * h01));
  const interceptStep = -(g0 + h01 * slopeStep) / h00;
  return { intercept, slope, loss, step: [interceptStep, slopeStep], gain: -g0 * interceptStep - g1 * slopeStep };
}

/** The best rising line for some left-out outputs, and its penalised log loss per row. Both classes must be there. */
export function calibrate(rows: GrnnRows, outputs: Float64Array): { calibration: GrnnCalibration; score: number } {
  const x = outputs.map(softLogOdds);
  const total = sum(rows.weights);
  const scaled = { ...rows, weights: rows.weights.map((weight) => (weight * x.length) / total) };
  let best = tryLine(x, scaled, logit(dot(rows.weights, rows.targets) / total) - dot(rows.weights, x) / total, 1);
  for (let steps = 0, length = 1; steps < MOST_STEPS && best.gain > CONVERGED_BELOW; steps++) {
    const trial = tryLine(x, scaled, best.intercept + length * best.step[0], best.slope + length * best.step[1]);
    [best, length] = trial.loss < best.loss ? [trial, 1] : [best, length / 4];
  }
  return { calibration: { intercept: best.intercept, slope: best.slope }, score: best.loss / x.length };
}
