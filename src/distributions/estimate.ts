// Maximum likelihood. At each maximum the log likelihood has a closed form, so it costs no pass over the values.
import { digamma } from '../core/special/digamma.js';
import { trigamma } from '../core/special/trigamma.js';
import { type Family, type FamilyParams, hasValidParams, type Law, PARAMETER_NAMES } from './families.js';
import { LARGE_SHAPE, logPeak } from './gamma-tail.js';
import { LOG_ROOT_TWO_PI, logRatio } from './logs.js';
import { refinePositive } from './newton.js';
import { deviationOf, type SampleStatistics, summarise } from './summary.js';
import { fitWeibull } from './weibull-fit.js';

/** A law of greatest likelihood. */
export type Maximum = Law & { readonly logLik: number; readonly aic: number };

/** A family that has no estimate for a sample. */
export interface SkippedFamily {
  readonly family: Family;
  /** The code of the refusal that `fitDistribution` would give. */
  readonly code: 'OUT_OF_SUPPORT' | 'NO_SPREAD' | 'NOT_FINITE';
  readonly reason: string;
}

const meanLogOf = (sample: SampleStatistics): number => Math.log(sample.mean) + sample.logs().mean;
const normalMeanLogLik = (sd: number): number => -Math.log(sd) - LOG_ROOT_TWO_PI - 0.5;

// ln k - ψ(k), and its derivative by ln k.
function gapOfShape(shape: number): [number, number] {
  if (shape < LARGE_SHAPE) return [Math.log(shape) - digamma(shape), 1 - shape * trigamma(shape)];
  const q = 1 / (shape * shape);
  return [0.5 / shape + q * (1 / 12 - q * (1 / 120 - q * (1 / 252 - q / 240))), -0.5 / shape - q * (1 / 6 - q / 30)];
}

// The shape solves ln k - ψ(k) = gap. Minka's approximation starts within 1.5% of it.
function gammaShape(gap: number): number {
  return refinePositive((3 - gap + Math.sqrt((gap - 3) ** 2 + 24 * gap)) / (12 * gap), (shape) => {
    const [value, slope] = gapOfShape(shape);
    return (gap - value) / slope;
  });
}

const ESTIMATORS: { [Name in Family]: (sample: SampleStatistics) => [params: FamilyParams[Name], meanLogLik: number] } =
  {
    normal({ values, mean, least, greatest }) {
      const sd = deviationOf(values, mean, greatest - least);
      return [{ mean, sd }, normalMeanLogLik(sd)];
    },
    exponential: ({ mean }) => [{ rate: 1 / mean }, -Math.log(mean) - 1],
    weibull: fitWeibull,
    pareto(sample) {
      const shape = 1 / (sample.logs().mean - logRatio(sample.least, sample.mean));
      return [{ shape, min: sample.least }, Math.log(shape) - 1 - meanLogOf(sample)];
    },
    gamma(sample) {
      const { gap } = sample.logs();
      const shape = gammaShape(gap);
      return [{ shape, scale: sample.mean / shape }, logPeak(shape) - shape * gap - meanLogOf(sample)];
    },
    lognormal(sample) {
      const meanlog = meanLogOf(sample);
      const sdlog = sample.logs().sd;
      return [{ meanlog, sdlog }, normalMeanLogLik(sdlog) - meanlog];
    },
  };

function estimate(family: Family, sample: SampleStatistics): Maximum | SkippedFamily {
  const { least, greatest, values } = sample;
  const takesZero = family === 'exponential';
  if (family !== 'normal' && (takesZero ? least < 0 : least <= 0)) {
    const reason = `it needs values ${takesZero ? 'of 0 or more' : 'above 0'}, and the least is ${least}`;
    return { family, code: 'OUT_OF_SUPPORT', reason };
  }
  if (greatest === (takesZero ? 0 : least)) return { family, code: 'NO_SPREAD', reason: `every value is ${least}` };
  const [params, meanLogLik] = ESTIMATORS[family](sample);
  if (!hasValidParams({ family, params }) || !Number.isFinite(meanLogLik)) {
    return { family, code: 'NOT_FINITE', reason: 'its parameters are beyond the range or precision of doubles' };
  }
  const logLik = values.length * meanLogLik;
  return { family, params, logLik, aic: 2 * PARAMETER_NAMES[family].length - 2 * logLik } as Maximum;
}

/** Fits each family to all of some finite values. The maxima come lowest AIC first. */
export function estimateFamilies(
  values: Float64Array,
  families: readonly Family[],
): { maxima: Maximum[]; skipped: SkippedFamily[] } {
  const sample = summarise(values);
  const results = Array.from(new Set(families), (family) => estimate(family, sample));
  return {
    maxima: results.filter((result) => 'params' in result).sort((a, b) => a.aic - b.aic),
    skipped: results.filter((result) => 'reason' in result),
  };
}
