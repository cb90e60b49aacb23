import { DxError } from '../core/errors.js';
import { aRecord, checkOption } from '../core/options.js';
import { type Vectorised, vectorise } from '../core/sample.js';
import { logDensity } from './densities.js';
import { aFamily, type Family, type FamilyParams, hasValidParams, type Law, PARAMETER_NAMES } from './families.js';
import { quantileAt } from './quantiles.js';
import { logTail } from './tails.js';

/** A distribution's functions. Each takes a number or an array, and gives NaN for NaN. */
export interface DistributionFunctions {
  readonly pdf: Vectorised;
  readonly logPdf: Vectorised;
  readonly cdf: Vectorised;
  readonly logCdf: Vectorised;
  /** The survival function, 1 - cdf, with all its digits in the upper tail. */
  readonly sf: Vectorised;
  readonly logSf: Vectorised;
  /** The inverse of `cdf`. */
  readonly quantile: Vectorised;
  /** The inverse of `sf`. */
  readonly upperQuantile: Vectorised;
}

/** A family, its parameters and its functions. */
export type Distribution<Name extends Family = Family> = Law<Name> & DistributionFunctions;

function ofEach(name: string, formula: (x: number) => number): Vectorised {
  return vectorise(name, (values) => values.map(formula));
}

function inverse(name: string, law: Law, upper: boolean): Vectorised {
  return ofEach(name, (p) => {
    if (p < 0 || p > 1) throw new DxError('BAD_OPTION', `${name} takes probabilities from 0 to 1, but was given ${p}.`);
    return quantileAt(law, p, upper);
  });
}

/** Gives a law its functions. */
export function withFunctions({ family, params }: Law): Distribution {
  const law = { family, params: Object.freeze({ ...params }) } as Law;
  return {
    ...law,
    pdf: ofEach('pdf', (x) => Math.exp(logDensity(law, x))),
    logPdf: ofEach('logPdf', (x) => logDensity(law, x)),
    cdf: ofEach('cdf', (x) => Math.exp(logTail(law, x))),
    logCdf: ofEach('logCdf', (x) => logTail(law, x)),
    sf: ofEach('sf', (x) => Math.exp(logTail(law, x, true))),
    logSf: ofEach('logSf', (x) => logTail(law, x, true)),
    quantile: inverse('quantile', law, false),
    upperQuantile: inverse('upperQuantile', law, true),
  };
}

/** The distribution with known parameters, such as those of an earlier fit. */
export function distribution<Name extends Family>(family: Name, params: FamilyParams[Name]): Distribution<Name> {
  checkOption('distribution', 'family', family, aFamily());
  checkOption('distribution', 'params', params, aRecord());
  if (hasValidParams({ family, params })) return withFunctions({ family, params } as Law) as Distribution<Name>;
  const wanted = `{ ${PARAMETER_NAMES[family].join(', ')} }`;
  throw new DxError(
    'BAD_OPTION',
    `distribution: the ${family} takes ${wanted}, each finite and all but a mean above 0.`,
    { option: 'params' },
  );
}
