// Standard errors and p-values of an unpenalised fit, or the reason why it has none.
import { studentPValue } from '../../../core/special/beta-cdf.js';
import { normalCdf } from '../../../core/special/normal-cdf.js';
import { plural } from '../../../core/text.js';
import type { Dataset } from '../../../data/dataset.js';
import { findRoot } from '../../../optimize/root.js';
import type { Uncertainty, WaldTests } from '../../../recipe/regression-estimates.js';
import { type Contrast, NORMAL_975, standardError } from './contrast.js';
import { errorKindOf } from './covariance.js';
import { biasesOf, type LinearState } from './linear-apply.js';

// With fewer groups than this a sandwich is noisy enough to need Student's t, and with fewer than that, useless.
const GROUPS_FOR_NORMAL = 50;
const FEWEST_GROUPS = 10;
// The root's size is the square of this, and it is part of the model file.
const MOST_COEFFICIENTS_KEPT = 400;

/** The two-sided p-value of a Wald statistic: normal, or Student's if it has degrees of freedom. */
export function waldPValue(z: number, degreesOfFreedom?: number): number {
  return degreesOfFreedom && !Number.isNaN(z) ? studentPValue(z, degreesOfFreedom) : 2 * normalCdf(-Math.abs(z));
}

/** Why a fit to this data can have no honest p-values, if it cannot. */
export function reasonForNoTests(data: Dataset): string | undefined {
  const readers = data.table.parts.lineage.leakedBy;
  if (readers?.length)
    return `${readers.join(' and ')} read the outcome before this fit, so p-values would be too small and intervals too narrow`;
  const groups = new Set(data.group).size;
  if (errorKindOf(data) !== 'cluster' || groups >= FEWEST_GROUPS) return undefined;
  return `cluster-robust errors need at least ${FEWEST_GROUPS} groups, and the data has ${plural(groups, 'group')}`;
}

// For each entry of `coefficients`, the combination of the fit's own that gives it.
function* contrastsOf(state: LinearState): Generator<Contrast> {
  const { center, factor, ordered } = state;
  for (let k = 0; k < biasesOf(state).length; k++) {
    const first = ordered ? 0 : k * (factor.length + 1);
    const slopes = Array.from(factor, (stretch, j) => [first + 1 + j, stretch] as const);
    const intercepts = ordered && k > 0 ? [0, factor.length + k] : [first];
    yield [
      ...intercepts.map((index) => [index, 1] as const),
      ...slopes.map(([index, stretch], j) => [index, -center[j] * stretch] as const),
    ];
    for (const slope of slopes) yield [slope];
  }
}

/** Tests each coefficient, in the columns' own units. */
export function waldTests(
  state: LinearState,
  coefficients: Float64Array,
  uncertainty: Uncertainty,
  data: Dataset,
): WaldTests {
  const { covarianceRoot } = uncertainty;
  const errors = errorKindOf(data);
  const groups = new Set(data.group).size;
  const degreesOfFreedom = errors === 'cluster' && groups < GROUPS_FOR_NORMAL ? groups - 1 : undefined;
  const standardErrors = Float64Array.from(contrastsOf(state), (contrast) => standardError(contrast, uncertainty));
  const z = coefficients.map((value, j) => value / standardErrors[j]);
  return {
    standardErrors,
    z,
    pValues: z.map((value) => waldPValue(value, degreesOfFreedom)),
    errors,
    degreesOfFreedom,
    criticalValue: degreesOfFreedom ? findRoot((t) => waldPValue(t, degreesOfFreedom) - 0.05, 1, 3) : NORMAL_975,
    covarianceRoot: covarianceRoot.length <= MOST_COEFFICIENTS_KEPT ** 2 ? covarianceRoot : undefined,
  };
}
