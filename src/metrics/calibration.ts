import { logistic } from '../core/logistic.js';
import { checkOptions, wholeNumber } from '../core/options.js';
import { classesOverlap, finiteLogOdds, fitLine, type Line } from './calibration-line.js';
import { checkProbabilities, type Truth } from './check.js';
import { countCuts } from './curves.js';
import { type Estimate, normalEstimate, undefinedEstimate, wilsonLimits } from './estimate.js';

/** Whether probabilities mean what they say. */
export interface Calibration {
  /** Ideally 1. Below 1 the probabilities are too extreme, and above it too timid. */
  readonly slope: Estimate;
  /** The intercept of the same line. Ideally 0. */
  readonly intercept: Estimate;
  /** The intercept with the slope held at 1. Below 0 the probabilities are too high on the whole. */
  readonly inTheLarge: Estimate;
}

/** Rows binned by their probability, lowest first. */
export interface CalibrationCurve {
  /** Each bin's mean probability. */
  readonly predicted: Float64Array;
  /** Its share of positives, with Wilson's 95% limits. */
  readonly observed: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  readonly count: Float64Array;
}

/** Makes a coefficient's interval from its variance for independent rows, and from how far each row moves it. */
export type CoefficientInterval = (estimate: number, variance: number, influence: Float64Array) => Estimate;

/** The calibration of checked data. */
export function calibrationOf(
  truth: Float64Array,
  probability: Float64Array,
  interval: CoefficientInterval,
): Calibration {
  const x = finiteLogOdds(probability);
  const coefficient = (line: Line | undefined, which: 0 | 1): Estimate => {
    if (!line || Number.isNaN(line.intercept)) {
      return undefinedEstimate('a class is absent, or the probabilities are all equal or part the classes entirely');
    }
    const { intercept, slope, covariance } = line;
    const influence = truth.map(
      (label, i) => (label - logistic(intercept + slope * x[i])) * (covariance[which] + covariance[which + 1] * x[i]),
    );
    return interval([intercept, slope][which], covariance[2 * which], influence);
  };
  const free = classesOverlap(truth, x) ? fitLine(truth, x) : undefined;
  return {
    slope: coefficient(free, 1),
    intercept: coefficient(free, 0),
    inTheLarge: coefficient(fitLine(truth, x, 1), 0),
  };
}

/** The slope and intercepts of a logistic regression of the outcome on the predicted log odds. */
export function calibration(truth: Truth, probability: ArrayLike<number>): Calibration {
  const checked = checkProbabilities('calibration', truth, probability);
  return calibrationOf(...checked, (estimate, variance) => normalEstimate(estimate, variance, 'Wald'));
}

/** Observed against predicted risk in `bins` (default 10) of about equal count. Equal probabilities share a bin. */
export function calibrationCurve(
  truth: Truth,
  probability: ArrayLike<number>,
  options: { bins?: number } = {},
): CalibrationCurve {
  const { bins = 10 } = checkOptions('calibrationCurve', options, { bins: wholeNumber(1) });
  const { threshold, tp, fp } = countCuts(...checkProbabilities('calibrationCurve', truth, probability));
  const filled = new Map<number, { count: number; events: number; expected: number }>();
  for (let cut = threshold.length - 1, below = 0; cut > 0; cut--) {
    const events = tp[cut] - tp[cut - 1];
    const count = events + fp[cut] - fp[cut - 1];
    const index = Math.floor(((below + count / 2) * bins) / truth.length);
    const bin = filled.get(index) ?? { count: 0, events: 0, expected: 0 };
    bin.count += count;
    bin.events += events;
    bin.expected += count * threshold[cut];
    filled.set(index, bin);
    below += count;
  }
  const totals = [...filled.values()];
  const limits = totals.map(({ events, count }) => wilsonLimits(events / count, count));
  return {
    predicted: Float64Array.from(totals, ({ expected, count }) => expected / count),
    observed: Float64Array.from(totals, ({ events, count }) => events / count),
    lower: Float64Array.from(limits, ({ lower }) => lower),
    upper: Float64Array.from(limits, ({ upper }) => upper),
    count: Float64Array.from(totals, ({ count }) => count),
  };
}
