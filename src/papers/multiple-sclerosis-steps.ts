// The steps of the multiple sclerosis paper's method, and of its controls.
import { aFraction, aRecord, aString, listOf, type Rules } from '../core/options.js';
import type { Step } from '../recipe/step.js';
import { mlp } from '../steps/models/network/mlp.js';
import type { MlpOptions } from '../steps/models/network/mlp-options.js';
import { impute } from '../steps/preprocess/impute.js';
import { oneHot } from '../steps/preprocess/one-hot.js';
import { type EntropyOptions, entropyRules } from '../steps/select/filters/entropy.js';
import { entropyFilter } from '../steps/select/filters/entropy-filter.js';
import { missingFilter } from '../steps/select/filters/missing-filter.js';
import { pValueFilter } from '../steps/select/filters/p-value-filter.js';
import { randomFilter } from '../steps/select/filters/random-filter.js';
import { varianceFilter } from '../steps/select/filters/variance-filter.js';

/** The share of people that the paper tests on. As many again stop the training early. */
export const TEST_SHARE = 0.15;
const SWEEP_PERCENTS = [5, 10, 15, 20, 25, 30, 35, 40, 45, 50] as const;
// Matches age, sexF and smoking_status, and not the genes AGER and SMOX.
const AGE_SEX_SMOKING = '^(age|sex[fm]?|gender|smok(e|er|ing))(?![a-z0-9])';

/** Options of `multipleSclerosis.recipe`. */
export interface MultipleSclerosisOptions extends EntropyOptions {
  /** The columns that pass by the filters into the network. Default: any named for age, sex or smoking. */
  except?: readonly string[];
  /** Columns to adjust each site's test for. They pass by the filters too. Default: none. */
  covariates?: readonly string[];
  /** The p-value that a site must be below. Default 0.05. */
  alpha?: number;
  /** The share of those sites that entropy keeps. Default 0.1. */
  fraction?: number;
  /** Changes to the network, such as `{ trainer: 'rprop' }`. */
  network?: MlpOptions;
}

/** The paper's controls. `sweep15` cuts the entropy filter's sites to the 15% with the highest standard deviation. */
export type MultipleSclerosisBaseline =
  'allSites' | 'randomSites' | 'mostVariableSites' | 'mostVariableUntested' | `sweep${(typeof SWEEP_PERCENTS)[number]}`;

/** The paper's steps, in the parts that its protocol treats differently. */
export interface Stages {
  /** The filters for gaps and for p-values. The paper runs them on everyone. */
  readonly screen: readonly Step[];
  /** The entropy filter. */
  readonly rank: Step;
  /** The random filter that stands in for it. */
  readonly draw: ReturnType<typeof randomFilter>;
  readonly network: readonly Step[];
  /** Each control's filters, and whether `screen` comes before them. */
  readonly controls: Readonly<Record<MultipleSclerosisBaseline, Control>>;
}

interface Control {
  readonly isScreened: boolean;
  readonly filters: readonly Step[];
}

/** The rules of the recipe's options. */
export function recipeRules(): Rules<MultipleSclerosisOptions> {
  const names = listOf(aString());
  const fraction = aFraction();
  return { except: names, covariates: names, alpha: fraction, fraction, network: aRecord(), ...entropyRules() };
}

/** The steps for some checked options. */
export function stagesOf(options: MultipleSclerosisOptions): Stages {
  const { except, covariates, alpha, fraction = 0.1, method, decimals, factor } = options;
  const bypass = {
    except: [...(except ?? []), ...(covariates ?? [])],
    exceptMatching: except ? undefined : AGE_SEX_SMOKING,
  };
  const complete = missingFilter(bypass);
  const rank = entropyFilter({ ...bypass, fraction, method, decimals, factor });
  const draw = randomFilter({ ...bypass, fraction });
  const mostVariable = (share: number): Step => varianceFilter({ ...bypass, fraction: share });
  const screened = (...filters: Step[]): Control => ({ isScreened: true, filters });
  const sweep = SWEEP_PERCENTS.map((percent) => [`sweep${percent}`, screened(rank, mostVariable(percent / 100))]);
  const network = mlp({
    hidden: 50,
    trainer: 'scg',
    init: 'nguyenWidrow',
    decay: 0,
    validationShare: TEST_SHARE / (1 - TEST_SHARE),
    scale: 'range',
    ...options.network,
  });
  return {
    screen: [complete, pValueFilter({ ...bypass, alpha, covariates })],
    rank,
    draw,
    // A site that no training row lacks may still be missing in a new patient.
    network: [impute({ method: 'mean' }), oneHot(), network],
    controls: {
      allSites: screened(),
      randomSites: screened(draw),
      mostVariableSites: screened(mostVariable(fraction)),
      mostVariableUntested: { isScreened: false, filters: [complete, mostVariable(0.02)] },
      ...Object.fromEntries(sweep),
    },
  };
}
