// Alfonso Perez and Caballero Villarraso (2022), Journal of Personalized Medicine 12(3):398.
import { sum } from '../core/arrays.js';
import { aList, checkOptions, wholeNumber } from '../core/options.js';
import { DEFAULT_SEED, deriveSeed } from '../core/random.js';
import type { Dataset } from '../data/dataset.js';
import { fitInRun } from '../recipe/fit.js';
import { plannedFits, type StatesOf, type Step, shapeOf } from '../recipe/step.js';
import { pipeline } from '../steps/combine/pipeline.js';
import type { mlp } from '../steps/models/network/mlp.js';
import type { impute } from '../steps/preprocess/impute.js';
import type { oneHot } from '../steps/preprocess/one-hot.js';
import type { entropyFilter } from '../steps/select/filters/entropy-filter.js';
import type { missingFilter } from '../steps/select/filters/missing-filter.js';
import type { pValueFilter } from '../steps/select/filters/p-value-filter.js';
import { validateInRun } from '../validate/cross-validate.js';
import { planFolds } from '../validate/resampling.js';
import type { Validation } from '../validate/validation.js';
import {
  type MultipleSclerosisBaseline,
  type MultipleSclerosisOptions,
  recipeRules,
  type Stages,
  stagesOf,
  TEST_SHARE,
} from './multiple-sclerosis-steps.js';
import {
  optimistic,
  type PublishedPlan,
  type ReproduceOptions,
  type Reproduction,
  reproduceRules,
  reproduceWith,
} from './reproduction.js';

/** Options of `multipleSclerosis.reproduce`. */
export interface MultipleSclerosisReproduceOptions<
  Baseline extends MultipleSclerosisBaseline = MultipleSclerosisBaseline,
> extends MultipleSclerosisOptions,
    ReproduceOptions {
  /** How many times the published protocol draws its test people. Default 1. */
  splits?: number;
  /** Which controls to run, under both protocols. Default: all. */
  baselines?: readonly Baseline[];
  /** How many random sets of sites the published protocol tries. Default 10 if `randomSites` is run, and otherwise 0. */
  draws?: number;
}

/** What the published protocol adds to its validation. */
export interface MultipleSclerosisPublished<Baseline extends MultipleSclerosisBaseline = MultipleSclerosisBaseline> {
  /** The sites that passed the p-value filter on all people, the test people among them. */
  readonly significantSites: readonly string[];
  /** The controls, on the same splits. `randomSites` draws its sites afresh in each split. */
  readonly comparisons: Readonly<Record<Baseline, Validation>>;
  /** The paper's random selections. Each is one set of significant sites, judged on all the splits. */
  readonly randomDraws: readonly Validation[];
}

type Part =
  typeof missingFilter | typeof pValueFilter | typeof entropyFilter | typeof impute | typeof oneHot | typeof mlp;
type Recipe = Step<'model', StatesOf<ReturnType<Part>>>;
type Screen = Step<'transform', StatesOf<ReturnType<typeof pValueFilter>>>;

const OWNER = 'multipleSclerosis.reproduce';
const PAPER_DRAWS = 10;

function recipeOf({ screen, rank, network }: Stages): Recipe {
  return pipeline(...screen, rank, ...network) as Recipe;
}

function baselinesOf({ screen, network, controls }: Stages): Record<string, Step> {
  return Object.fromEntries(
    Object.entries(controls).map(([name, { isScreened, filters }]) => [
      name,
      pipeline(...(isScreened ? screen : []), ...filters, ...network),
    ]),
  );
}

function planPublished<Baseline extends MultipleSclerosisBaseline>(
  data: Dataset,
  { screen, rank, draw, network, controls }: Stages,
  options: MultipleSclerosisReproduceOptions<Baseline>,
): PublishedPlan<MultipleSclerosisPublished<Baseline>> {
  const names = options.baselines ?? (Object.keys(controls) as Baseline[]);
  const { splits = 1, draws = names.some((name) => name === 'randomSites') ? PAPER_DRAWS : 0 } = options;
  const seed = deriveSeed(options.seed ?? DEFAULT_SEED, 'published');
  const plan = planFolds(OWNER, data, { holdOut: TEST_SHARE }, splits, seed);
  // The filters train no model, so every recipe here costs what the network does.
  const fitsPerRecipe = plan.length * sum(network.map((step) => plannedFits(step, shapeOf(data))));
  return {
    fits: (1 + names.length + draws) * fitsPerRecipe,
    async run(whole) {
      const run = { ...whole, seed };
      const screened = await fitInRun(pipeline(...screen) as Screen, data, whole);
      const significant = screened.transform(data);
      const leak = [optimistic('The p-value filter saw the outcomes of the test people'), ...screened.warnings];
      const judge = async (filters: readonly Step[], sites: Dataset): Promise<Validation> => {
        const recipe = pipeline(...filters, ...network);
        const [validation] = await validateInRun([recipe], sites, plan, run, sites === data ? [] : leak);
        return validation;
      };

      const validation = await judge([rank], significant);
      const comparisons = {} as Record<Baseline, Validation>;
      for (const name of names) {
        const { isScreened, filters } = controls[name];
        comparisons[name] = await judge(filters, isScreened ? significant : data);
      }
      const randomDraws: Validation[] = [];
      for (let index = 0; index < draws; index++) {
        const drawn = await fitInRun(draw, significant, { ...run, seed: deriveSeed(seed, 'draw', index) });
        const selection = drawn.step('randomFilter').selected.map((name) => ({ name, share: 1 }));
        randomDraws.push(Object.assign(await judge([], drawn.transform(significant)), { selection }));
      }
      const significantSites = screened.step('pValueFilter').selected;
      return Object.assign(validation, { significantSites, comparisons, randomDraws });
    },
  };
}

function recipe(options: MultipleSclerosisOptions = {}): Recipe {
  return recipeOf(stagesOf(checkOptions('multipleSclerosis.recipe', options, recipeRules())));
}

async function reproduce<Baseline extends MultipleSclerosisBaseline = MultipleSclerosisBaseline>(
  data: Dataset,
  given: MultipleSclerosisReproduceOptions<Baseline> = {},
): Promise<Reproduction<MultipleSclerosisPublished<Baseline>, Baseline>> {
  const options = checkOptions(OWNER, given, {
    ...recipeRules(),
    ...reproduceRules(),
    splits: wholeNumber(1),
    baselines: aList(),
    draws: wholeNumber(0),
  });
  const stages = stagesOf(options);
  return reproduceWith(OWNER, data, options, {
    recipe: recipeOf(stages),
    baselines: baselinesOf(stages),
    planPublished: () => planPublished(data, stages, options),
  });
}

/** Multiple sclerosis from blood methylation: a p-value filter, an entropy filter and a network. */
export const multipleSclerosis: {
  /** The paper's method as one pipeline, which `fit` and `crossValidate` treat honestly. */
  readonly recipe: typeof recipe;
  /** Judges it by the paper's protocol and by cross-validation, each beside the paper's controls. */
  readonly reproduce: typeof reproduce;
} = { recipe, reproduce };
