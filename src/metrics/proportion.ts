import { aShare, checkOption, checkOptions, oneOf, type Rule, wholeNumber } from '../core/options.js';
import { betaCdf } from '../core/special/beta-cdf.js';
import { normalQuantile } from '../core/special/normal-quantile.js';
import { bisect } from '../optimize/root.js';
import { type Estimate, undefinedEstimate, wilsonLimits } from './estimate.js';

/** Wilson's interval covers at about its level. Clopper and Pearson's is wider, and never covers less. */
export type ShareInterval = 'wilson' | 'clopperPearson';

/** Options of `proportion`. */
export interface ProportionOptions {
  /** Default `wilson`. */
  interval?: ShareInterval;
  /** Default 0.95. */
  level?: number;
}

/** The rule for an `interval` option. */
export function aShareInterval(): Rule {
  return oneOf('wilson', 'clopperPearson');
}

const betaQuantile = (share: number, a: number, b: number): number => bisect((x) => betaCdf(x, a, b) - share, 0, 1);

/** The share of `hits` among independent `trials`, with a two-sided interval. */
export function proportion(hits: number, trials: number, options: ProportionOptions = {}): Estimate {
  const owner = 'proportion';
  checkOption(owner, 'trials', trials, wholeNumber(0));
  checkOption(owner, 'hits', hits, wholeNumber(0, trials));
  const { interval, level = 0.95 } = checkOptions(owner, options, { interval: aShareInterval(), level: aShare() });
  if (trials === 0) return undefinedEstimate('no row counts towards it');
  const estimate = hits / trials;
  const tail = (1 - level) / 2;
  if (interval !== 'clopperPearson') {
    return { estimate, ...wilsonLimits(estimate, trials, -normalQuantile(tail)), method: 'Wilson' };
  }
  return {
    estimate,
    lower: hits === 0 ? 0 : betaQuantile(tail, hits, trials - hits + 1),
    upper: hits === trials ? 1 : betaQuantile(1 - tail, hits + 1, trials - hits),
    method: 'Clopper-Pearson',
  };
}
