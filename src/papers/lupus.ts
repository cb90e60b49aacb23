// Bahari et al. (2010), Bioinformation.

import { withSimilarityGroups } from '../audit/sequence-groups.js';
import { collectWarnings, DxError } from '../core/errors.js';
import {
  aString,
  checkOption,
  checkOptions,
  listOf,
  numberThat,
  oneOf,
  type Rules,
  wholeNumber,
} from '../core/options.js';
import { DEFAULT_SEED, deriveSeed } from '../core/random.js';
import { checkTarget } from '../core/target.js';
import { aDataset, type Dataset, datasetFromParts } from '../data/dataset.js';
import { sequenceColumns } from '../data/residues.js';
import { plannedFits, type StatesOf, type Step, shapeOf } from '../recipe/step.js';
import { pipeline } from '../steps/combine/pipeline.js';
import { classWeights } from '../steps/decide/class-weights.js';
import { decisionThreshold } from '../steps/decide/decision-threshold.js';
import { hydrophilicityEncoder } from '../steps/encode/hydrophilicity-encoder.js';
import { LENGTH_RULES, type LengthRule } from '../steps/encode/hydrophilicity-encoder-apply.js';
import { aScale, type HydrophilicityScale } from '../steps/encode/hydrophilicity-scales.js';
import { grnn } from '../steps/models/grnn/grnn.js';
import { aSpread } from '../steps/models/grnn/spread-search.js';
import { impute } from '../steps/preprocess/impute.js';
import { validateInRun } from '../validate/cross-validate.js';
import type { Validation } from '../validate/validation.js';
import { planDraws } from './lupus-draws.js';
import {
  optimistic,
  type PublishedPlan,
  type ReproduceOptions,
  type Reproduction,
  reproduceRules,
  reproduceWith,
} from './reproduction.js';

/** Options of `lupus.recipe`. */
export interface LupusOptions {
  /** The columns of the chains, heavy first. No other column is used. Default: those that hold sequences. */
  chains?: readonly string[];
  /** Default `hoppWoods`. */
  scale?: HydrophilicityScale;
  /** Default `padEnd`. */
  lengths?: LengthRule;
  /** The network's spread, or a list to choose from. Default 1, as in MATLAB. */
  spread?: number | readonly number[];
  /** The output, between the targets -1 and 1, from which an antibody is called a binder. Default 0.9. */
  threshold?: number;
}

/** Options of `lupus.reproduce`. */
export interface LupusReproduceOptions extends LupusOptions, ReproduceOptions {
  /** How many times the published protocol draws its rows. Default 100. */
  draws?: number;
  /** How many positive rows a draw holds, beside three times as many negative ones. Default 42. */
  positives?: number;
}

/** What the published protocol adds to its validation. */
export interface LupusPublished {
  /** On the same draws: `balanced` training, and each of several chains alone, under its column's name. */
  readonly comparisons: Readonly<Record<string, Validation>>;
}

type Part = typeof hydrophilicityEncoder | typeof impute | typeof grnn;
type Recipe = ReturnType<typeof decisionThreshold<Step<'model', StatesOf<ReturnType<Part>>>>>;

const OWNER = 'lupus.reproduce';

function recipeRules(): Rules<LupusOptions> {
  return {
    chains: listOf(aString(), 1),
    scale: aScale(),
    lengths: oneOf(...LENGTH_RULES),
    spread: aSpread(),
    threshold: numberThat('a number from -1 to 1', (value) => Math.abs(value) <= 1),
  };
}

function recipeOf({ chains, scale, lengths = 'padEnd', spread = 1, threshold = 0.9 }: LupusOptions): Recipe {
  const encoder = hydrophilicityEncoder({ columns: chains, scale, lengths, dropOthers: true });
  // With targets of -1 and 1, the output is twice the share of binders, less 1.
  return decisionThreshold(pipeline(encoder, impute(), grnn({ spread, scale: false })), { at: (1 + threshold) / 2 });
}

function planPublished(
  data: Dataset,
  both: Step,
  alone: Readonly<Record<string, Step>>,
  { draws = 100, positives = 42, seed = DEFAULT_SEED }: LupusReproduceOptions,
): PublishedPlan<LupusPublished> {
  const own = deriveSeed(seed, 'published');
  const plans = planDraws(OWNER, data.outcome, positives, draws, own);
  const recipes = [both, ...Object.values(alone)];
  const ungrouped = datasetFromParts({ ...data, group: undefined });
  const warnings = [optimistic('Random draws put relatives of the test antibodies among the training rows')];
  return {
    fits: draws * (recipes.length + 1) * plannedFits(both, shapeOf(data)),
    async run(run) {
      const [validation, ...single] = await validateInRun(
        recipes,
        ungrouped,
        plans.plain,
        { ...run, seed: own },
        warnings,
      );
      const [balanced] = await validateInRun([both], ungrouped, plans.balanced, { ...run, seed: own }, warnings);
      const named = Object.fromEntries(Object.keys(alone).map((name, index) => [name, single[index]]));
      return Object.assign(validation, { comparisons: { ...named, balanced } });
    },
  };
}

function recipe(options: LupusOptions = {}): Recipe {
  return recipeOf(checkOptions('lupus.recipe', options, recipeRules()));
}

async function reproduce(data: Dataset, given: LupusReproduceOptions = {}): Promise<Reproduction<LupusPublished>> {
  checkOption(OWNER, 'data', data, aDataset());
  checkTarget(OWNER, data, ['binary']);
  const rules = { ...recipeRules(), ...reproduceRules(), draws: wholeNumber(1), positives: wholeNumber(2) };
  const options = checkOptions(OWNER, given, rules);
  const chains = options.chains ?? sequenceColumns(data.table);
  if (chains.length === 0) {
    throw new DxError('BAD_DATA', `${OWNER} found no column of protein sequences. Name them in "chains".`, {
      option: 'chains',
    });
  }
  const { warnings, warn } = collectWarnings();
  const grouped = await withSimilarityGroups(data, warn, { chains, signal: options.signal });
  const both = recipeOf({ ...options, chains });
  const alone = Object.fromEntries(
    chains.length > 1 ? chains.map((name) => [name, recipeOf({ ...options, chains: [name] })]) : [],
  );
  return reproduceWith(OWNER, datasetFromParts({ ...grouped, warnings: [...data.warnings, ...warnings] }), options, {
    recipe: both,
    baselines: { ...alone, balanced: classWeights(both) },
    planPublished: () => planPublished(data, both, alone, options),
  });
}

/** Antibodies that bind double-stranded DNA: hydrophilicity profiles and a general regression neural network. */
export const lupus: {
  /** The paper's method as one recipe. Validate it on grouped data. */
  readonly recipe: typeof recipe;
  /** Judges it by the paper's random draws and by folds that keep groups whole, beside the paper's comparisons. */
  readonly reproduce: typeof reproduce;
} = { recipe, reproduce };
