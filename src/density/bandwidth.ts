import { DxError } from '../core/errors.js';
import { checkOption, checkOptions, oneOf, type Rule } from '../core/options.js';
import { quantilesOf } from '../core/quantile.js';
import { aMissingRule, checkSample, type MissingOption } from '../core/sample.js';
import { sheatherJones, unbiasedCrossValidation } from './pair-rules.js';

/**
 * A rule for the kernel's standard deviation. The first five are R's. `paper` is the periodontitis paper's: an
 * Epanechnikov half-width of 2.34 s n^(-1/5).
 */
export type BandwidthRule = 'nrd0' | 'nrd' | 'sj' | 'sj-dpi' | 'ucv' | 'paper';

/** The rule for an option that names a bandwidth rule. */
export function aBandwidthRule(): Rule {
  return oneOf('nrd0', 'nrd', 'sj', 'sj-dpi', 'ucv', 'paper');
}

/** A sample's ends and standard deviation. */
export interface Spread {
  readonly ends: [number, number];
  readonly deviation: number;
}

const SCAN_LENGTH = 4096;

// Writes the least and greatest value, and the sum and sum of squares of the distances from `origin`.
function scan(x: Float64Array, origin: number, out: Float64Array): void {
  let least = Infinity;
  let greatest = -Infinity;
  let total = 0;
  let squares = 0;
  for (let i = 0; i < x.length; i++) {
    const value = x[i];
    if (value < least) least = value;
    if (value > greatest) greatest = value;
    total += value - origin;
    squares += (value - origin) * (value - origin);
  }
  out[0] = Math.min(out[0], least);
  out[1] = Math.max(out[1], greatest);
  out[2] += total;
  out[3] += squares;
}

/** Finds them in one pass. Measuring from the first value keeps a large offset from costing digits. */
export function spreadOf(x: Float64Array): Spread {
  const found = Float64Array.of(Infinity, -Infinity, 0, 0);
  // Many short calls are compiled better than one long loop.
  for (let from = 0; from < x.length; from += SCAN_LENGTH) scan(x.subarray(from, from + SCAN_LENGTH), x[0], found);
  const [least, greatest, total, squares] = found;
  // In extreme units the squares leave the range of doubles.
  const unit = Math.max(Math.abs(least), Math.abs(greatest));
  if (unit > 1e100 || (unit > 0 && unit < 1e-100)) {
    return { ends: [least, greatest], deviation: unit * spreadOf(x.map((value) => value / unit)).deviation };
  }
  return { ends: [least, greatest], deviation: Math.sqrt((squares - (total * total) / x.length) / (x.length - 1)) };
}

/** A rule's answer, which is 0 or NaN where it has none. Values that are all equal are refused. */
export function applyRule(
  owner: string,
  x: Float64Array,
  rule: BandwidthRule,
  { ends, deviation } = spreadOf(x),
): number {
  const [least, greatest] = ends;
  if (least === greatest) {
    throw new DxError(
      'NO_SPREAD',
      `${owner}: every value is ${least}, so no rule can choose a bandwidth. Give "bandwidth" as a number.`,
      { option: 'bandwidth' },
    );
  }
  if (rule === 'paper') return (2.34 / Math.sqrt(5)) * deviation * x.length ** -0.2;
  const isThumb = rule === 'nrd0' || rule === 'nrd';
  const [lower, upper] = quantilesOf(x, [0.25, 0.75], ends);
  const spread = Math.min(deviation, (upper - lower) / (isThumb ? 1.34 : 1.349));
  // Far outliers would carry the whole range of the search away from the bulk.
  if (rule === 'ucv') return unbiasedCrossValidation(x, ends, spread > 0 ? Math.min(deviation, 4 * spread) : deviation);
  if (isThumb) return (rule === 'nrd' ? 1.06 * spread : 0.9 * (spread || deviation)) * x.length ** -0.2;
  return spread > 0 ? sheatherJones(x, ends, spread, rule === 'sj-dpi') : NaN;
}

/** The standard deviation of the kernel by a rule. It refuses where the rule has no positive answer. */
export function bandwidth(
  x: ArrayLike<number | null>,
  rule: BandwidthRule = 'nrd0',
  options: MissingOption = {},
): number {
  checkOption('bandwidth', 'rule', rule, aBandwidthRule());
  const { values } = checkSample('bandwidth', x, checkOptions('bandwidth', options, { missing: aMissingRule() }));
  const answer = applyRule('bandwidth', values, rule);
  if (answer > 0) return answer;
  throw new DxError(
    'NO_SPREAD',
    `bandwidth: the rule "${rule}" has no positive answer, as too many values are equal. Use "nrd0".`,
    { option: 'rule' },
  );
}
