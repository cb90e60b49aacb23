// The three regressions differ only in how a row's linear predictors give its likelihood.
import { sum } from '../../../core/arrays.js';
import { logistic, logit, softmaxRows } from '../../../core/logistic.js';
import type { Scores } from '../../../core/scores.js';
import { targetKind, type WeightedTarget } from '../../../core/target.js';
import { regressionKernels } from '../../../kernels/regression.js';
import { padded, withWorkspace } from '../../../kernels/workspace.js';
import { gradeScores } from './linear-apply.js';

/** The loss of some rows, as a function of their linear predictors. Arrays hold one predictor's rows after another's. */
export interface Likelihood {
  /** How many linear predictors a row has. */
  readonly predictors: number;
  /** How many of them, from the first on, have slopes. The rest are an intercept alone. */
  readonly sloped: number;
  /** The intercepts that fit best with no columns. */
  readonly nullIntercepts: readonly number[];
  /** The negative log likelihood. It writes the first derivatives, and keeps the second for `curve`. */
  evaluate(linear: Float64Array, slope: Float64Array): number;
  /** Multiplies each row's part of a direction by that row's matrix of second derivatives. */
  curve(direction: Float64Array): void;
  /** The probabilities that any rows' linear predictors give. */
  scores(linear: Float64Array): Scores;
}

/** The total weight of each class's rows. */
export function classTotals({ classes, outcome, weights }: WeightedTarget): number[] {
  const totals = classes.map(() => 0);
  for (let row = 0; row < outcome.length; row++) totals[outcome[row]] += weights ? weights[row] : 1;
  return totals;
}

function binomial(target: WeightedTarget): Likelihood {
  const { outcome, weights } = target;
  const [negative, positive] = classTotals(target);
  const rows = outcome.length;
  const curvature = new Float64Array(rows);
  return {
    predictors: 1,
    sloped: 1,
    nullIntercepts: [negative > 0 && positive > 0 ? Math.log(positive / negative) : 0],
    evaluate: (logOdds, slope) =>
      withWorkspace(regressionKernels, { z: rows, y: rows, w: rows, second: rows }, (kernels, { z, y, w, second }) => {
        z.set(logOdds);
        y.set(outcome);
        if (weights) w.set(weights);
        else w.fill(1);
        const loss = kernels.binomialLoss(
          z.byteOffset,
          y.byteOffset,
          w.byteOffset,
          second.byteOffset,
          8 * padded(rows),
        );
        slope.set(z);
        curvature.set(second);
        return loss;
      }),
    curve(direction) {
      for (let i = 0; i < direction.length; i++) direction[i] *= curvature[i];
    },
    scores: (logOdds) => logOdds.map(logistic),
  };
}

// Classes before `first` have no predictor: their logit is 0.
function multinomial(target: WeightedTarget, first: number): Likelihood {
  const { outcome, weights } = target;
  const totals = classTotals(target);
  const count = totals.length;
  const rows = outcome.length;
  let chances: Scores = new Float64Array(0);
  const scores = (linear: Float64Array): Scores => {
    const height = linear.length / (count - first);
    const logits = new Float64Array(height * count);
    for (let k = first; k < count; k++)
      for (let i = 0; i < height; i++) logits[i * count + k] = linear[(k - first) * height + i];
    softmaxRows(logits, count);
    return logits;
  };
  return {
    predictors: count - first,
    sloped: count - first,
    nullIntercepts: totals.slice(first).map((total) => Math.log(total / totals[0])),
    evaluate(linear, slope) {
      chances = scores(linear);
      let total = 0;
      for (let i = 0; i < rows; i++) {
        const weight = weights ? weights[i] : 1;
        if (weight > 0) total -= weight * Math.log(chances[i * count + outcome[i]]);
        for (let k = first; k < count; k++)
          slope[(k - first) * rows + i] = weight * (chances[i * count + k] - (k === outcome[i] ? 1 : 0));
      }
      return total;
    },
    curve(direction) {
      for (let i = 0; i < rows; i++) {
        const weight = weights ? weights[i] : 1;
        let average = 0;
        for (let k = first, at = i; k < count; k++, at += rows) average += chances[i * count + k] * direction[at];
        for (let k = first, at = i; k < count; k++, at += rows)
          direction[at] = weight * chances[i * count + k] * (direction[at] - average);
      }
    },
    scores,
  };
}

// Predictor 0 is the log odds of being above the lowest grade, and predictor m what is added to it for grade m.
function proportionalOdds(target: WeightedTarget): Likelihood {
  const { outcome, weights } = target;
  const rows = outcome.length;
  const cuts = target.classes.length - 1;
  const totals = classTotals(target);
  const intercepts = totals.slice(1).map((_, m) => logit(sum(totals.slice(m + 1)) / sum(totals)));
  // A row's loss is log(1 + e^-a) + log(1 + e^b) - log(1 - e^(b - a)), where a and b are the log odds at the cuts
  // below and above its grade. These are the second derivatives of those three terms.
  const below = new Float64Array(rows);
  const above = new Float64Array(rows);
  const between = new Float64Array(rows);
  const atCut = (values: Float64Array, m: number, i: number): number =>
    m > 0 ? values[i] + values[m * rows + i] : values[i];
  const spread = (out: Float64Array, i: number, byBelow: number, byAbove: number): void => {
    const grade = outcome[i];
    out[i] = byBelow + byAbove;
    for (let m = 1; m < cuts; m++) out[m * rows + i] = m === grade - 1 ? byBelow : m === grade ? byAbove : 0;
  };
  return {
    predictors: cuts,
    sloped: 1,
    nullIntercepts: intercepts.map((intercept, m) => (m > 0 ? intercept - intercepts[0] : intercept)),
    evaluate(linear, slope) {
      let total = 0;
      for (let i = 0; i < rows; i++) {
        const weight = weights ? weights[i] : 1;
        const a = outcome[i] > 0 ? atCut(linear, outcome[i] - 1, i) : Infinity;
        const b = outcome[i] < cuts ? atCut(linear, outcome[i], i) : -Infinity;
        const lower = logistic(-a);
        const higher = logistic(b);
        const inverse = 1 / Math.expm1(a - b);
        if (weight > 0) total -= weight * Math.log((logistic(a) * logistic(-b)) / (1 + inverse));
        below[i] = weight * lower * (1 - lower);
        above[i] = weight * higher * (1 - higher);
        between[i] = weight * inverse * (1 + inverse);
        spread(slope, i, -weight * (lower + inverse), weight * (higher + inverse));
      }
      return total;
    },
    curve(direction) {
      for (let i = 0; i < rows; i++) {
        const a = outcome[i] > 0 ? atCut(direction, outcome[i] - 1, i) : 0;
        const b = outcome[i] < cuts ? atCut(direction, outcome[i], i) : 0;
        const shared = between[i] * (a - b);
        spread(direction, i, below[i] * a + shared, above[i] * b - shared);
      }
    },
    scores(linear) {
      const height = linear.length / cuts;
      const added = intercepts.map((_, m) => (m > 0 ? linear[m * height] : 0));
      return gradeScores(linear.subarray(0, height), added);
    },
  };
}

/** The likelihood for a target. A penalty must treat unordered classes alike, so with one no class is the reference. */
export function likelihoodOf(target: WeightedTarget, isPenalised: boolean): Likelihood {
  const kind = targetKind(target);
  if (kind === 'binary') return binomial(target);
  return kind === 'ordinal' ? proportionalOdds(target) : multinomial(target, isPenalised ? 0 : 1);
}
