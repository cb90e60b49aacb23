import { sum } from '../core/arrays.js';
import { withSheets } from '../core/display.js';
import { DxError } from '../core/errors.js';
import { checkOption, checkOptions, wholeNumber } from '../core/options.js';
import { aMissingRule, checkSample, type MissingOption } from '../core/sample.js';
import { type Distribution, withFunctions } from './distribution.js';
import { estimateFamilies, type SkippedFamily } from './estimate.js';
import { aFamily, allFamilies, type Family, PARAMETER_NAMES, someFamilies } from './families.js';
import { fitSheet } from './fit-sheet.js';
import { type Goodness, goodnessOf, type QqPoints, qqPoints } from './goodness.js';

/** How well a distribution fits its sample. */
export interface FitQuality {
  /** How many values were fitted. */
  readonly count: number;
  /** How many missing values were left out. */
  readonly omitted: number;
  readonly logLik: number;
  readonly aic: number;
  /** AIC corrected for a small sample. Infinity unless the values outnumber the parameters by two or more. */
  readonly aicc: number;
  readonly bic: number;
  /** The KS, AD and CvM statistics. They take a sort, so they are worked out on request. */
  goodness(): Goodness;
  /** The points of a Q-Q plot: one for each value, or `size` of them evenly spaced in rank. */
  qq(size?: number): QqPoints;
}

/** A distribution fitted by maximum likelihood. */
export type DistributionFit<Name extends Family = Family> = Distribution<Name> & FitQuality;

/** Options of `rankDistributions`. */
export interface RankDistributionsOptions extends MissingOption {
  /** Default: all six. */
  families?: readonly Family[];
}

/** Several families fitted to the same values. */
export interface Ranking {
  /** Lowest AIC first. `deltaAic` is the distance from the first, and the Akaike weights sum to 1. */
  readonly fits: readonly (DistributionFit & { readonly deltaAic: number; readonly weight: number })[];
  /** The families with no estimate, and why. */
  readonly skipped: readonly SkippedFamily[];
  readonly omitted: number;
}

function fitFamilies(
  { values, omitted }: ReturnType<typeof checkSample>,
  families: readonly Family[],
): { fits: DistributionFit[]; skipped: SkippedFamily[] } {
  const { maxima, skipped } = estimateFamilies(values, families);
  const count = values.length;
  let inOrder: Float64Array | undefined;
  const sorted = (): Float64Array => (inOrder ??= values.sort());
  const fits = maxima.map((maximum): DistributionFit => {
    const { logLik, aic } = maximum;
    const k = PARAMETER_NAMES[maximum.family].length;
    return Object.assign(withFunctions(maximum), {
      count,
      omitted,
      logLik,
      aic,
      aicc: aic + (2 * k * (k + 1)) / Math.max(0, count - k - 1),
      bic: k * Math.log(count) - 2 * logLik,
      goodness: () => goodnessOf(maximum, sorted()),
      qq(size = Math.max(2, count)) {
        checkOption('qq', 'size', size, wholeNumber(2));
        return qqPoints(maximum, sorted(), size);
      },
    });
  });
  return { fits, skipped };
}

/** Fits one family by maximum likelihood. It refuses where no estimate exists, and never drops a value to get one. */
export function fitDistribution<Name extends Family>(
  x: ArrayLike<number | null>,
  family: Name,
  options: MissingOption = {},
): DistributionFit<Name> {
  const owner = 'fitDistribution';
  checkOption(owner, 'family', family, aFamily());
  const sample = checkSample(owner, x, checkOptions(owner, options, { missing: aMissingRule() }));
  const { fits, skipped } = fitFamilies(sample, [family]);
  if (fits.length > 0) return withSheets(fits[0], (fit) => [fitSheet([fit])]) as DistributionFit<Name>;
  const [{ code, reason }] = skipped;
  throw new DxError(
    code,
    `${owner} cannot fit the ${family}: ${reason}. rankDistributions finds the families that fit.`,
  );
}

/** Fits several families to the same values, and ranks them by AIC. */
export function rankDistributions(x: ArrayLike<number | null>, options: RankDistributionsOptions = {}): Ranking {
  const owner = 'rankDistributions';
  const checked = checkOptions(owner, options, { families: someFamilies(), missing: aMissingRule() });
  const sample = checkSample(owner, x, checked);
  const { fits, skipped } = fitFamilies(sample, checked.families ?? allFamilies());
  const deltas = fits.map(({ aic }) => aic - fits[0].aic);
  const odds = deltas.map((delta) => Math.exp(-delta / 2));
  const ranked = fits.map((fit, i) => Object.assign(fit, { deltaAic: deltas[i], weight: odds[i] / sum(odds) }));
  return withSheets({ fits: ranked, skipped, omitted: sample.omitted }, () => [fitSheet(ranked, skipped)]);
}
