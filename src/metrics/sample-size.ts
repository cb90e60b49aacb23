// Riley, Ensor, Snell, Harrell and others (2020), "Calculating the sample size required for developing a clinical
// prediction model", BMJ 368:m441. These are its criteria for a yes-or-no outcome.
import { DxError } from '../core/errors.js';
import { logistic, logit } from '../core/logistic.js';
import { aShare, checkOption, checkOptions, numberThat, wholeNumber } from '../core/options.js';
import { normalQuantile } from '../core/special/normal-quantile.js';

/** Options of `sampleSize`. Give `rSquared` or `auc`. */
export interface SampleSizeOptions {
  /** How many weights are candidates for the model: one for a measurement, and one less than its levels for a category. */
  parameters: number;
  /** The share of patients who are positive. */
  prevalence: number;
  /** The Cox-Snell R² that the model is expected to reach. */
  rSquared?: number;
  /** The AUC that it is expected to reach. */
  auc?: number;
  /** The least calibration slope that overfitting may leave. Default 0.9. */
  shrinkage?: number;
}

/** One aim, and the patients that it needs. */
export interface SampleSizeCriterion {
  readonly name: 'shrinkage' | 'optimism' | 'overallRisk';
  readonly description: string;
  readonly rows: number;
}

/** How many patients it takes to develop a regression model. */
export interface SampleSize {
  /** The most that any criterion needs. */
  readonly rows: number;
  /** How many of them are expected to be positive. */
  readonly events: number;
  readonly criteria: readonly SampleSizeCriterion[];
  /** The Cox-Snell R² that was given, or that the AUC implies. */
  readonly rSquared: number;
}

const OWNER = 'sampleSize';
const MARGIN = 0.05;
// The trapezoid rule on a normal density is exact to rounding at this step.
const STEP = 0.05;
const REACH = 9;

const entropy = (share: number): number => -share * Math.log(share) - (1 - share) * Math.log(1 - share);

// Takes the model's log odds to be normal in each class, with one variance, and integrates its expected log loss.
function rSquaredAt(auc: number, prevalence: number): number {
  const gap = Math.SQRT2 * normalQuantile(auc);
  const prior = logit(prevalence);
  let loss = 0;
  for (let z = -REACH; z <= REACH; z += STEP) {
    const evidence = gap * (z + gap / 2);
    const ofPositive = prevalence * Math.log(logistic(evidence + prior));
    const ofNegative = (1 - prevalence) * Math.log(logistic(evidence - prior));
    loss -= ((ofPositive + ofNegative) * STEP * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
  }
  return 1 - Math.exp(-2 * (entropy(prevalence) - loss));
}

/** The fewest patients with which a logistic regression is expected to overfit little. Flexible models need more. */
export function sampleSize(options: SampleSizeOptions): SampleSize {
  const rules = {
    parameters: wholeNumber(1),
    prevalence: aShare(),
    rSquared: aShare(),
    auc: numberThat('a number above 0.5 and below 1', (value) => value > 0.5 && value < 1),
    shrinkage: aShare(),
  };
  const { parameters, prevalence, auc, shrinkage = 0.9, rSquared: stated } = checkOptions(OWNER, options, rules);
  checkOption(OWNER, 'parameters', parameters, rules.parameters);
  checkOption(OWNER, 'prevalence', prevalence, rules.prevalence);
  if ((auc === undefined) === (stated === undefined)) {
    throw new DxError('BAD_OPTION', `${OWNER}: give one of "rSquared" and "auc".`, { option: 'rSquared' });
  }
  const rSquared = stated ?? rSquaredAt(auc as number, prevalence);
  const greatest = 1 - Math.exp(-2 * entropy(prevalence));
  if (stated !== undefined && stated >= greatest) {
    throw new DxError(
      'BAD_OPTION',
      `${OWNER}: at this prevalence the Cox-Snell "rSquared" is below ${greatest.toFixed(3)}, but ${stated} was given. If it is Nagelkerke's, multiply it by that.`,
      { option: 'rSquared' },
    );
  }
  checkOption(
    OWNER,
    'shrinkage',
    shrinkage,
    numberThat(`above the R² of ${rSquared.toFixed(3)}`, (value) => value > rSquared),
  );
  const rowsFor = (slope: number): number => Math.ceil(parameters / ((slope - 1) * Math.log1p(-rSquared / slope)));
  const criteria: SampleSizeCriterion[] = [
    {
      name: 'shrinkage',
      description: `an expected calibration slope of at least ${shrinkage}`,
      rows: rowsFor(shrinkage),
    },
    {
      name: 'optimism',
      description: `optimism of at most ${MARGIN} in Nagelkerke's R²`,
      rows: rowsFor(rSquared / (rSquared + MARGIN * greatest)),
    },
    {
      name: 'overallRisk',
      description: `the overall risk known to within ${MARGIN}`,
      rows: Math.ceil((1.96 / MARGIN) ** 2 * prevalence * (1 - prevalence)),
    },
  ];
  const rows = Math.max(...criteria.map((criterion) => criterion.rows));
  return { rows, events: Math.ceil(rows * prevalence - 1e-9), criteria, rSquared };
}
