// The figures of three or more classes taken together, from those of each class against the rest.
import { sum } from '../core/arrays.js';
import { calibrationOf } from '../metrics/calibration.js';
import {
  type ClassMatrix,
  countClassMatrix,
  kappaOf,
  MEANS_OF_CLASSES,
  mccOf,
  pooledConfusion,
  weightedKappaOf,
} from '../metrics/class-matrix.js';
import { type ConfusionFigure, confusionFigures } from '../metrics/confusion.js';
import { designEffect } from '../metrics/dependence.js';
import { type Estimate, undefinedEstimate, Z_95 } from '../metrics/estimate.js';
import { eachAgainstRest, type HeldOut } from '../metrics/held-out.js';
import { describeMethod, type Inflation, meanOverClasses, timesTested } from '../metrics/held-out-intervals.js';
import { mapMetrics } from '../metrics/metric.js';
import type { Metrics } from './metric-names.js';

type MatrixFigure = (matrix: ClassMatrix) => number;

// A fraction of a row, small enough to give a derivative and large enough to survive rounding.
const NUDGE = 1e-4;

// How far one more row in each cell moves a figure.
function gradientOf(figure: MatrixFigure, matrix: ClassMatrix): number[][] {
  const value = figure(matrix);
  return matrix.map((counts, i) =>
    counts.map((count, j) => (figure(matrix.with(i, counts.with(j, count + NUDGE))) - value) / NUDGE),
  );
}

function influenceOf({ outcome, predicted }: HeldOut, gradient: ClassMatrix): Float64Array {
  return outcome.map((label, i) => gradient[label][predicted[i]]);
}

function callInfluence(ofClass: HeldOut, name: ConfusionFigure): Float64Array {
  const figure: MatrixFigure = (matrix) => confusionFigures(pooledConfusion(matrix))[name];
  return influenceOf(ofClass, gradientOf(figure, countClassMatrix(ofClass, ofClass.predicted)));
}

function slopeInfluence({ outcome, probability }: HeldOut): Float64Array {
  const influences: Float64Array[] = [];
  calibrationOf(outcome, probability, (_estimate, _variance, influence) => {
    influences.push(influence);
    return undefinedEstimate('only the influence is wanted');
  });
  return influences[0];
}

// The delta method, after adding z² patients of whom half are called rightly, as Agresti and Coull do for a share.
// Without them a few perfect calls would give an interval of no width. Of grades, near misses are the likelier.
function agreementEstimate(heldOut: HeldOut, figure: MatrixFigure, inflation: number): Estimate {
  const matrix = countClassMatrix(heldOut, heldOut.predicted);
  const estimate = figure(matrix);
  // Against one true class, agreement beyond chance is 0 or 0/0 whatever the calls.
  if (matrix.filter((counts) => sum(counts) > 0).length < 2) return undefinedEstimate('the rows are all of one class');
  const effect = designEffect(heldOut, influenceOf(heldOut, gradientOf(figure, matrix)));
  const rowsPerPatient = timesTested(heldOut) * inflation * effect;
  const misses = matrix.map((counts, i) => counts.map((_, j) => (i === j ? 0 : heldOut.ordered ? (i - j) ** -4 : 1)));
  const allMisses = sum(misses.flat());
  const added = (i: number, j: number): number =>
    (Z_95 ** 2 / 2) * (i === j ? 1 / matrix.length : misses[i][j] / allMisses);
  const padded = matrix.map((counts, i) => counts.map((count, j) => count / rowsPerPatient + added(i, j)));
  const gradient = gradientOf(figure, padded);
  const reach = Z_95 * Math.sqrt(sum(padded.flatMap((counts, i) => counts.map((n, j) => n * gradient[i][j] ** 2))));
  const center = figure(padded);
  return {
    estimate,
    lower: Math.max(-1, Math.min(estimate, center - reach)),
    upper: Math.min(1, Math.max(estimate, center + reach)),
    method: describeMethod('adjusted delta method', inflation, effect),
  };
}

/** The figures of all the classes together, given each one's against the rest. */
export function overallEstimates(heldOut: HeldOut, byClass: readonly Metrics[], inflation: Inflation): Metrics {
  const ofClasses = eachAgainstRest(heldOut);
  const meanOf = (name: ConfusionFigure | 'calibrationSlope', influence: (ofClass: HeldOut) => Float64Array) =>
    meanOverClasses(
      heldOut,
      byClass.map((metrics) => metrics[name]),
      ofClasses.map(influence),
    );
  const means = Object.fromEntries(
    MEANS_OF_CLASSES.map((name) => [name, meanOf(name, (ofClass) => callInfluence(ofClass, name))]),
  ) as Record<(typeof MEANS_OF_CLASSES)[number], Estimate>;
  const ofOneClass = undefinedEstimate('it belongs to one class, so see byClass');
  return {
    ...mapMetrics((metric) => metric.estimate(heldOut, inflation)),
    ...means,
    balancedAccuracy: means.sensitivity,
    mcc: agreementEstimate(heldOut, mccOf, inflation.shares),
    kappa: agreementEstimate(heldOut, kappaOf, inflation.shares),
    ...(heldOut.ordered && { weightedKappa: agreementEstimate(heldOut, weightedKappaOf, inflation.shares) }),
    positiveLikelihoodRatio: ofOneClass,
    negativeLikelihoodRatio: ofOneClass,
    calibrationSlope: meanOf('calibrationSlope', slopeInfluence),
    calibrationIntercept: ofOneClass,
    calibrationInTheLarge: ofOneClass,
  };
}
