// Papantonopoulos, Takahashi, Bountis and Loos (2014), PLoS ONE 9(3):e89757.
import { range } from '../core/arrays.js';
import { aBoolean, aList, aRecord, checkOptions, oneOf, type Rules, wholeNumber } from '../core/options.js';
import { deriveSeed } from '../core/random.js';
import type { Dataset } from '../data/dataset.js';
import { type Family, someFamilies } from '../distributions/families.js';
import { fitInRun } from '../recipe/fit.js';
import { plannedFits, type StatesOf, type Step, shapeOf } from '../recipe/step.js';
import { pipeline } from '../steps/combine/pipeline.js';
import { tune } from '../steps/combine/tune.js';
import { crossEntropyEncoder } from '../steps/encode/cross-entropy-encoder.js';
import type { CrossEntropyCode } from '../steps/encode/cross-entropy-encoder-apply.js';
import { lda } from '../steps/models/linear/lda.js';
import { logisticRegression } from '../steps/models/linear/logistic-regression.js';
import { mlp } from '../steps/models/network/mlp.js';
import type { MlpOptions } from '../steps/models/network/mlp-options.js';
import { impute } from '../steps/preprocess/impute.js';
import { oneHot } from '../steps/preprocess/one-hot.js';
import { ardSelector } from '../steps/select/ard/ard-selector.js';
import { validateInRun } from '../validate/cross-validate.js';
import {
  optimistic,
  type PublishedPlan,
  type ReproduceOptions,
  type Reproduction,
  reproduceRules,
  reproduceWith,
} from './reproduction.js';

// The paper's penalty is read as λ times the squared weights, so our decay is twice its λ.
const NETS = {
  1: { hidden: 9, epochs: 900, lambda: 0.0001 },
  2: { hidden: 10, epochs: 800, lambda: 0.0005 },
  3: { hidden: 10, epochs: 1000, lambda: 0.005 },
};
const LAMBDAS = [0, 0.0001, 0.0005, 0.001, 0.005, 0.01, 0.05, 0.1];

/** Options of `periodontitis.recipe`. */
export interface PeriodontitisOptions {
  /** The settings of the paper's network for 1: blood cells (the default), 2: cytokines or 3: antibody titres. */
  net?: 1 | 2 | 3;
  /** Choose the decay afresh by 10-fold cross-validation, in place of the published one. Default false. */
  tuneDecay?: boolean;
  /** Prune the inputs by `ardSelector`. Default true. */
  prune?: boolean;
  /** Let the patients with no diagnosis into the densities. Default true. */
  unlabelled?: boolean;
  /** The distributions that the encoding chooses among. Default: the paper's five. */
  families?: readonly Family[];
  /** Changes to the network, such as `{ hidden: 4 }`. */
  network?: MlpOptions;
}

/** The paper's network without the encoding, and two linear models on all the inputs, raw or encoded. */
export type PeriodontitisBaseline =
  'rawNetwork' | 'lda' | 'logisticRegression' | 'encodedLda' | 'encodedLogisticRegression';

/** Options of `periodontitis.reproduce`. */
export interface PeriodontitisReproduceOptions<Baseline extends PeriodontitisBaseline = PeriodontitisBaseline>
  extends PeriodontitisOptions,
    ReproduceOptions {
  /** How many random starts the published figures average. Default 10. */
  starts?: number;
  /** Which baselines to run. Default: all. */
  baselines?: readonly Baseline[];
}

/** What the published protocol adds to its validation, whose folds are the starts. Both were learnt from everyone. */
export interface PeriodontitisPublished {
  readonly codes: readonly CrossEntropyCode[];
  /** The columns that reached the network. */
  readonly inputs: readonly string[];
}

type Part =
  | typeof crossEntropyEncoder
  | typeof impute
  | typeof oneHot
  | typeof ardSelector
  | typeof mlp
  | typeof tune<ReturnType<typeof mlp>>;
type States = StatesOf<ReturnType<Part>>;

function recipeRules(): Rules<PeriodontitisOptions> {
  return {
    net: oneOf(1, 2, 3),
    tuneDecay: aBoolean(),
    prune: aBoolean(),
    unlabelled: aBoolean(),
    families: someFamilies(),
    network: aRecord(),
  };
}

function stagesOf(options: PeriodontitisOptions): { encode: Step; fill: Step[]; select: Step[]; model: Step } {
  const { net = 1, tuneDecay = false, prune = true, unlabelled = true, families } = options;
  const { lambda, ...size } = NETS[net];
  const training = {
    activation: 'logsig',
    loss: 'squared',
    trainer: 'gd',
    learningRate: 0.5,
    init: 0.7,
    tolerance: 0,
  } as const;
  const network = (penalty: number): Step => mlp({ ...size, ...training, decay: 2 * penalty, ...options.network });
  return {
    // Gaps are filled after the encoding, or the medians would make a false mode.
    encode: crossEntropyEncoder({ unlabelled, families }),
    fill: [impute(), oneHot()],
    select: prune ? [ardSelector()] : [],
    model: tuneDecay ? tune(LAMBDAS.map(network), { folds: 10, metric: 'brier' }) : network(lambda),
  };
}

function recipeOf(options: PeriodontitisOptions): Step<'model', States> {
  const { encode, fill, select, model } = stagesOf(options);
  return pipeline(encode, ...fill, ...select, model) as Step<'model', States>;
}

function baselinesOf(options: PeriodontitisOptions): Record<PeriodontitisBaseline, Step> {
  const { encode, fill, select, model } = stagesOf(options);
  const ridge = logisticRegression({ decay: 'auto' });
  return {
    rawNetwork: pipeline(...fill, ...select, model),
    lda: pipeline(...fill, lda()),
    logisticRegression: pipeline(...fill, ridge),
    encodedLda: pipeline(encode, ...fill, lda()),
    encodedLogisticRegression: pipeline(encode, ...fill, ridge),
  };
}

function planPublished(data: Dataset, options: PeriodontitisReproduceOptions): PublishedPlan<PeriodontitisPublished> {
  const { encode, fill, select, model } = stagesOf(options);
  const prepare = pipeline(encode, ...fill, ...select) as Step<'transform', States>;
  const everyone = range(data.rowCount);
  const starts = Array.from(range(options.starts ?? 10), (repeat) => ({ train: everyone, test: everyone, repeat }));
  return {
    fits: plannedFits(prepare, shapeOf(data)) + starts.length * plannedFits(model, shapeOf(data)),
    async run(whole) {
      const run = { ...whole, seed: deriveSeed(whole.seed, 'published') };
      const prepared = await fitInRun(prepare, data, run);
      const encoded = prepared.transform(data);
      const warnings = [
        optimistic('The networks were scored on the patients they were trained on'),
        ...prepared.warnings,
      ];
      const [validation] = await validateInRun([model], encoded, starts, run, warnings);
      return Object.assign(validation, {
        codes: prepared.step('crossEntropyEncoder').codes,
        inputs: encoded.table.names,
      });
    },
  };
}

function recipe(options: PeriodontitisOptions = {}): Step<'model', States> {
  return recipeOf(checkOptions('periodontitis.recipe', options, recipeRules()));
}

async function reproduce<Baseline extends PeriodontitisBaseline = PeriodontitisBaseline>(
  data: Dataset,
  given: PeriodontitisReproduceOptions<Baseline> = {},
): Promise<Reproduction<PeriodontitisPublished, Baseline>> {
  const owner = 'periodontitis.reproduce';
  const rules = { ...recipeRules(), ...reproduceRules(), starts: wholeNumber(1), baselines: aList() };
  const options = checkOptions(owner, given, rules);
  return reproduceWith(owner, data, options, {
    recipe: recipeOf(options),
    baselines: baselinesOf(options),
    planPublished: () => planPublished(data, options),
  });
}

/** Aggressive against chronic periodontitis from immune markers: cross-entropy encoding, pruning and a network. */
export const periodontitis: {
  /** The paper's method as one pipeline, which `fit` and `crossValidate` treat honestly. */
  readonly recipe: typeof recipe;
  /** Judges it on its training rows, as the paper does, and by cross-validation beside the baselines. */
  readonly reproduce: typeof reproduce;
} = { recipe, reproduce };
