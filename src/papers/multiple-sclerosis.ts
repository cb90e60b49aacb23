// Alfonso Perez and Caballero Villarraso (2022), Journal of Personalized Medicine 12(3):398.
import { aFraction, aList, aRecord, aString, checkOptions, listOf, type Rules, wholeNumber } from '../core/options.js';
import { DEFAULT_SEED, deriveSeed } from '../core/random.js';
import type { Dataset } from '../data/dataset.js';
import { fitInRun } from '../recipe/fit.js';
import type { Run } from '../recipe/run.js';
import { plannedFits, type StatesOf, type Step, shapeOf } from '../recipe/step.js';
import { pipeline } from '../steps/combine/pipeline.js';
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
import type { FilterOptions } from '../steps/select/judged-columns.js';
import { validateInRun } from '../validate/cross-validate.js';
import { planFolds } from '../validate/resampling.js';
import type { Validation } from '../validate/validation.js';
import { optimistic, type ReproduceOptions, type Reproduction, reproduceRules, reproduceWith } from './reproduction.js';

const TEST_SHARE = 0.15;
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

/** Options of `multipleSclerosis.reproduce`. */
export interface MultipleSclerosisReproduceOptions<
  Baseline extends MultipleSclerosisBaseline = MultipleSclerosisBaseline,
> extends MultipleSclerosisOptions,
    ReproduceOptions {
  /** How many times the published protocol draws its test people. Default 1. */
  splits?: number;
  /** Which controls to run. Default: all. */
  baselines?: readonly Baseline[];
}

/** What the published protocol adds to its validation. */
export interface MultipleSclerosisPublished {
  /** The sites that passed the p-value filter on all people, the test people among them. */
  readonly significantSites: readonly string[];
}

type Part =
  typeof missingFilter | typeof pValueFilter | typeof entropyFilter | typeof impute | typeof oneHot | typeof mlp;
type Recipe = Step<'model', StatesOf<ReturnType<Part>>>;

function recipeRules(): Rules<MultipleSclerosisOptions> {
  const names = listOf(aString());
  const fraction = aFraction();
  return { except: names, covariates: names, alpha: fraction, fraction, network: aRecord(), ...entropyRules() };
}

function stagesOf(options: MultipleSclerosisOptions): {
  bypass: FilterOptions;
  screen: [Step, Step];
  rank: Step;
  network: Step[];
} {
  const { except, covariates, alpha, fraction, method, decimals, factor } = options;
  const bypass = {
    except: [...(except ?? []), ...(covariates ?? [])],
    exceptMatching: except ? undefined : AGE_SEX_SMOKING,
  };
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
    bypass,
    screen: [missingFilter(bypass), pValueFilter({ ...bypass, alpha, covariates })],
    rank: entropyFilter({ ...bypass, fraction, method, decimals, factor }),
    // A site that no training row lacks may still be missing in a new patient.
    network: [impute({ method: 'mean' }), oneHot(), network],
  };
}

function recipeOf(options: MultipleSclerosisOptions): Recipe {
  const { screen, rank, network } = stagesOf(options);
  return pipeline(...screen, rank, ...network) as Recipe;
}

function controlsOf(options: MultipleSclerosisOptions): Record<MultipleSclerosisBaseline, Step> {
  const { bypass, screen, rank, network } = stagesOf(options);
  const { fraction = 0.1 } = options;
  const widest = (share: number): Step => varianceFilter({ ...bypass, fraction: share });
  const after = (...filters: Step[]): Step => pipeline(...filters, ...network);
  const sweep = SWEEP_PERCENTS.map((percent) => [`sweep${percent}`, after(...screen, rank, widest(percent / 100))]);
  return {
    allSites: after(...screen),
    randomSites: after(...screen, randomFilter({ ...bypass, fraction })),
    mostVariableSites: after(...screen, widest(fraction)),
    mostVariableUntested: after(screen[0], widest(0.02)),
    ...Object.fromEntries(sweep),
  };
}

function planPublished(
  owner: string,
  data: Dataset,
  options: MultipleSclerosisReproduceOptions,
): { fits: number; run(run: Run): Promise<Validation & MultipleSclerosisPublished> } {
  const { screen, rank, network } = stagesOf(options);
  const rest = pipeline(rank, ...network);
  const seed = deriveSeed(options.seed ?? DEFAULT_SEED, 'published');
  const plan = planFolds(owner, data, { holdOut: TEST_SHARE }, options.splits ?? 1, seed);
  return {
    fits: plan.length * plannedFits(rest, shapeOf(data)),
    async run(run) {
      const screened = await fitInRun(
        pipeline(...screen) as Step<'transform', StatesOf<ReturnType<typeof pValueFilter>>>,
        data,
        run,
      );
      const warnings = [optimistic('The p-value filter saw the outcomes of the test people'), ...screened.warnings];
      const [validation] = await validateInRun([rest], screened.transform(data), plan, { ...run, seed }, warnings);
      return Object.assign(validation, { significantSites: screened.step('pValueFilter').selected });
    },
  };
}

function recipe(options: MultipleSclerosisOptions = {}): Recipe {
  return recipeOf(checkOptions('multipleSclerosis.recipe', options, recipeRules()));
}

async function reproduce<Baseline extends MultipleSclerosisBaseline = MultipleSclerosisBaseline>(
  data: Dataset,
  given: MultipleSclerosisReproduceOptions<Baseline> = {},
): Promise<Reproduction<MultipleSclerosisPublished, Baseline>> {
  const owner = 'multipleSclerosis.reproduce';
  const rules = { ...recipeRules(), ...reproduceRules(), splits: wholeNumber(1), baselines: aList() };
  const options = checkOptions(owner, given, rules);
  return reproduceWith(owner, data, options, {
    recipe: recipeOf(options),
    baselines: controlsOf(options),
    planPublished: () => planPublished(owner, data, options),
  });
}

/** Multiple sclerosis from blood methylation: a p-value filter, an entropy filter and a network. */
export const multipleSclerosis: {
  /** The paper's method as one pipeline, which `fit` and `crossValidate` treat honestly. */
  readonly recipe: typeof recipe;
  /** Judges it by the paper's protocol and by cross-validation, beside the paper's controls. */
  readonly reproduce: typeof reproduce;
} = { recipe, reproduce };
