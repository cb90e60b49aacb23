// Every interval here is built from intervals of plain shares, by the method of variance estimates recovery (MOVER).
// So it stays sensible when a cell is empty, and it takes on whatever allowance those make for folds and groups.
import { type Confusion, type ConfusionFigure, confusionFigures } from './confusion.js';
import { type Estimate, undefinedEstimate } from './estimate.js';

/** One cell of a confusion matrix. */
export type ConfusionCell = keyof Confusion;

/** Gives the share of the `hits` cells among those and the `misses` cells, with its interval. */
export type ShareOf = (hits: readonly ConfusionCell[], misses: readonly ConfusionCell[]) => Estimate;

function complement({ estimate, lower, upper, method }: Estimate): Estimate {
  return { estimate: 1 - estimate, lower: 1 - upper, upper: 1 - lower, method };
}

function through(change: (value: number) => number, { estimate, lower, upper, method }: Estimate): Estimate {
  return { estimate: change(estimate), lower: change(lower), upper: change(upper), method };
}

// The ratio r at which the lower limit of top - r x bottom is zero.
function leastRatio(top: Estimate, bottom: Estimate): number {
  const a = top.lower * (2 * top.estimate - top.lower);
  const b = bottom.upper * (2 * bottom.estimate - bottom.upper);
  const product = top.estimate * bottom.estimate;
  return a === 0 ? 0 : a / (product + Math.sqrt(Math.max(0, product * product - a * b)));
}

function ratio(estimate: number, top: Estimate, bottom: Estimate): Estimate {
  if (Number.isNaN(estimate)) return undefinedEstimate('a class is absent, or every row got the same call');
  return {
    estimate,
    lower: leastRatio(top, bottom),
    upper: 1 / leastRatio(bottom, top),
    method: `MOVER on ${top.method}`,
  };
}

// Moves one rate at a time to its limit, and adds the figure's two shifts in quadrature.
function fromBothRates(
  name: ConfusionFigure,
  counts: Confusion,
  sensitivity: Estimate,
  specificity: Estimate,
): Estimate {
  const { tp, fp, fn, tn } = counts;
  const estimate = confusionFigures(counts)[name];
  if (tp + fn === 0 || tn + fp === 0) return { ...undefinedEstimate('a class is absent'), estimate };
  const shift = (cells: Partial<Confusion>): number => confusionFigures({ ...counts, ...cells })[name] - estimate;
  const reach = (side: 'lower' | 'upper'): number =>
    Math.hypot(
      shift({ tp: sensitivity[side] * (tp + fn), fn: (1 - sensitivity[side]) * (tp + fn) }),
      shift({ tn: specificity[side] * (tn + fp), fp: (1 - specificity[side]) * (tn + fp) }),
    );
  const lower = Math.max(-1, estimate - reach('lower'));
  const upper = Math.min(1, estimate + reach('upper'));
  return { estimate, lower, upper, method: `MOVER on ${sensitivity.method}` };
}

// Bayes' rule: the odds after a call are the odds before it times its likelihood ratio.
function riskAfter(likelihoodRatio: Estimate, prevalence: number): Estimate {
  const risk = through((value) => 1 / (1 + (1 - prevalence) / (prevalence * value)), likelihoodRatio);
  return Number.isNaN(risk.estimate) ? risk : { ...risk, method: `${risk.method}, at prevalence ${prevalence}` };
}

/** The F1 score, from the share of true positives among the rows that are positive or called so. */
export function f1Estimate(overlap: Estimate): Estimate {
  return through((share) => (2 * share) / (1 + share), overlap);
}

/** All the figures of a confusion matrix, with intervals. The predictive values are for `prevalence`, if given. */
export function confusionEstimates(
  counts: Confusion,
  shareOf: ShareOf,
  prevalence?: number,
  [sensitivity, specificity] = [shareOf(['tp'], ['fn']), shareOf(['tn'], ['fp'])],
): Record<ConfusionFigure, Estimate> {
  const figures = confusionFigures(counts);
  const ifPositive = ratio(figures.positiveLikelihoodRatio, sensitivity, complement(specificity));
  const ifNegative = ratio(figures.negativeLikelihoodRatio, complement(sensitivity), specificity);
  return {
    sensitivity,
    specificity,
    accuracy: shareOf(['tp', 'tn'], ['fp', 'fn']),
    balancedAccuracy: fromBothRates('balancedAccuracy', counts, sensitivity, specificity),
    ppv: prevalence ? riskAfter(ifPositive, prevalence) : shareOf(['tp'], ['fp']),
    npv: prevalence ? complement(riskAfter(ifNegative, prevalence)) : shareOf(['tn'], ['fn']),
    f1: f1Estimate(shareOf(['tp'], ['fp', 'fn'])),
    mcc: fromBothRates('mcc', counts, sensitivity, specificity),
    kappa: fromBothRates('kappa', counts, sensitivity, specificity),
    positiveLikelihoodRatio: ifPositive,
    negativeLikelihoodRatio: ifNegative,
  };
}
