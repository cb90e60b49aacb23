// Ridge fits, one at a time or along a list of penalties.
import { addScaled } from '../../../core/arrays.js';
import type { Scores } from '../../../core/scores.js';
import type { WeightedTarget } from '../../../core/target.js';
import type { Fold } from '../../../recipe/folds.js';
import { takeTarget } from '../../../recipe/score-folds.js';
import type { FitContext } from '../../../recipe/step.js';
import { type Design, takeDesign } from '../design.js';
import { type Likelihood, likelihoodOf } from './likelihood.js';
import { fitByNewton, type Maximum, type NewtonSettings } from './logistic-newton.js';
import { openRegression, type Regression, withRegression } from './regression.js';

/** What a regression is fitted to. */
export interface Sample {
  readonly design: Design;
  readonly target: WeightedTarget;
  /** What a weight of 1 on each of the design's columns counts as in a penalty. */
  readonly units: Float64Array;
}

// The step that passes this test is still taken, which leaves an error of about its square.
const TOLERANCE_IN_FOLDS = 1e-6;
// Keeps the penalty finite for a column in absurdly small units.
const LARGEST_PENALTY = 1e200;

/** The ridge penalty on a column's weight. */
export function columnDecay(decay: number, unit: number): number {
  return decay && Math.min(LARGEST_PENALTY, decay * unit * unit);
}

/** Fits with one penalty, which may be 0. */
export function fitRidge(
  regression: Regression,
  likelihood: Likelihood,
  { target, units }: Sample,
  decay: number,
  settings: NewtonSettings,
): Promise<Maximum> {
  const { starts } = regression;
  const penalty = new Float64Array(starts[likelihood.predictors]);
  const byColumn = units.map((unit) => columnDecay(decay, unit));
  for (let m = 0; m < likelihood.sloped; m++) penalty.set(byColumn, starts[m] + 1);
  // With a logit for every class, a common shift changes nothing. Penalising one intercept only settles that shift.
  if (likelihood.predictors === target.classes.length) penalty[0] = 1;
  return fitByNewton(regression, likelihood, penalty, settings);
}

function linearPredictors(design: Design, starts: readonly number[], fits: readonly Float64Array[]): Float64Array[] {
  const { rowCount } = design;
  const predictors = starts.length - 1;
  const column = new Float64Array(rowCount).fill(1);
  const sums = fits.map(() => new Float64Array(predictors * rowCount));
  for (let j = 0; j <= design.width; j++) {
    if (j > 0) design.read(j - 1, column, 0);
    for (let m = 0; m < predictors && starts[m] + j < starts[m + 1]; m++) {
      fits.forEach((coefficients, index) => {
        const part = sums[index].subarray(m * rowCount, (m + 1) * rowCount);
        addScaled(part, part, coefficients[starts[m] + j], column);
      });
    }
  }
  return sums;
}

/** A fold's held-out probabilities for each decay. The fits go from the strongest down, each starting at the last. */
export async function predictRidgePath(
  sample: Sample,
  { train, test }: Fold,
  decays: readonly number[],
  { signal, progress }: FitContext,
): Promise<Scores[]> {
  const likelihood = likelihoodOf(takeTarget(sample.target, train), true);
  const design = takeDesign(sample.design, train);
  return withRegression(openRegression(design, likelihood, !decays.includes(0)), async (regression) => {
    const fits: Float64Array[] = [];
    let from: Float64Array | undefined;
    for (const index of [...decays.keys()].sort((a, b) => decays[b] - decays[a])) {
      const settings = { from, signal, tolerance: TOLERANCE_IN_FOLDS };
      from = (await fitRidge(regression, likelihood, sample, decays[index], settings)).coefficients;
      fits[index] = from;
      progress();
    }
    return linearPredictors(takeDesign(sample.design, test), regression.starts, fits).map(likelihood.scores);
  });
}
