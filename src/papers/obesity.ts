// Valavanis, Mougiakakou, Grimaldi and Nikita (2010), BMC Bioinformatics 11:453.
import { gather, indexOfMax, mean, sum } from '../core/arrays.js';
import { checkOptions, listOf, oneOf, type Rules, wholeNumber } from '../core/options.js';
import { createRandom, deriveSeed, type Random, shuffle } from '../core/random.js';
import { type Dataset, mapFeatures } from '../data/dataset.js';
import { countConfusion } from '../metrics/confusion.js';
import { evolutionRules } from '../optimize/genetic-search.js';
import { fitStep } from '../recipe/engine.js';
import { applyFitted, QUIETLY } from '../recipe/fitted.js';
import type { Run } from '../recipe/run.js';
import { plannedFits, type Step, shapeOf } from '../recipe/step.js';
import { pipeline } from '../steps/combine/pipeline.js';
import { tune } from '../steps/combine/tune.js';
import { ordinalEncoder } from '../steps/encode/ordinal-encoder.js';
import { quantileBins } from '../steps/encode/quantile-bins.js';
import { lda } from '../steps/models/linear/lda.js';
import { logisticRegression } from '../steps/models/linear/logistic-regression.js';
import { impute } from '../steps/preprocess/impute.js';
import { oneHot } from '../steps/preprocess/one-hot.js';
import { gaMlp, momentumNetwork } from '../steps/select/searches/ga-mlp.js';
import type { GaMlpState } from '../steps/select/searches/ga-mlp-apply.js';
import { pdmSelector } from '../steps/select/searches/pdm-selector.js';
import type { PdmSelectorState } from '../steps/select/searches/pdm-selector-apply.js';
import { SEARCH_FOLDS, searchFolds, type WrapperMetric } from '../steps/select/searches/wrapper.js';
import { validateInRun } from '../validate/cross-validate.js';
import type { Validation } from '../validate/validation.js';
import { optimistic, type ReproduceOptions, type Reproduction, reproduceRules, reproduceWith } from './reproduction.js';

/** Options of the obesity paper's recipe. */
export interface ObesityOptions {
  /** Default `ga`. */
  search?: 'ga' | 'pdm';
  /** Each network's epochs. Default 200. */
  epochs?: number;
  /** For `pdm`: the counts of hidden units to try. Default 1, 2, 4, 6 and 8. */
  hidden?: readonly number[];
  /** For `ga`. The defaults are 100, 50 and no limit; the paper also ran with at most 30 factors. */
  population?: number;
  generations?: number;
  maxFeatures?: number;
}

/** What the paper reports beside its figures. */
export interface ObesityPublished {
  /** The winning search, with its history. Its `searchScore` is the paper's fitness F. */
  readonly search: GaMlpState | PdmSelectorState;
  /** For `pdm`, each count of hidden units with its F and its count of factors; for `ga`, the winner's. */
  readonly sweep: readonly { readonly hidden: number; readonly searchScore: number; readonly size: number }[];
  /** The folds' mean AUC over the thresholds 0, 0.02, …, 1. */
  readonly gridAuc: number;
  /** The mean of the folds' p-values, from shuffling the test labels against fixed predictions. The search is not repeated. */
  readonly pValue: number;
}

const OWNER = 'obesity';
const PAPER_HIDDEN = [1, 2, 4, 6, 8];
const PERMUTATIONS = 1000;

function obesityRules(): Rules<ObesityOptions> {
  const { population, generations, maxFeatures } = evolutionRules();
  return {
    search: oneOf('ga', 'pdm'),
    epochs: wholeNumber(1),
    hidden: listOf(wholeNumber(1), 1),
    population,
    generations,
    maxFeatures,
  };
}

// A gap takes the median class, so that every value is one of the paper's codes.
const coding = (): Step => pipeline(ordinalEncoder(), oneHot(), quantileBins(), impute());
const networkOf = (hidden: number, { epochs }: ObesityOptions): Step =>
  momentumNetwork({ hidden }, { epochs, scale: false });

function evolution({ epochs, population, generations, maxFeatures }: ObesityOptions, metric: WrapperMetric): Step {
  return gaMlp({ epochs, population, generations, maxFeatures, metric, scale: false });
}

function recipe(options: ObesityOptions = {}): Step<'model'> {
  const { search = 'ga', hidden = PAPER_HIDDEN } = checkOptions(OWNER, options, obesityRules());
  if (search === 'ga') return pipeline(coding(), evolution(options, 'accuracy')) as Step<'model'>;
  const selector = pdmSelector({ model: networkOf(Math.max(...hidden), options), metric: 'accuracy' });
  return pipeline(
    coding(),
    selector,
    tune(
      hidden.map((units) => networkOf(units, options)),
      { folds: SEARCH_FOLDS },
    ),
  );
}

function gridAuc(truth: Float64Array, probability: Float64Array): number {
  const cells = Array.from({ length: 52 }, (_, step) => countConfusion(truth, probability, step / 50));
  const trapezoids = cells.slice(1).map(({ tp, fp }, i) => ((cells[i].fp - fp) * (cells[i].tp + tp)) / 2);
  return sum(trapezoids) / (cells[0].tp * cells[0].fp);
}

function shuffledLabelsP(truth: Float64Array, probability: Float64Array, random: Random): number {
  const hits = (labels: Float64Array): number =>
    sum(labels.map((label, row) => Number(label === Number(probability[row] >= 0.5))));
  const observed = hits(truth);
  const labels = truth.slice();
  return (
    (1 + sum(Array.from({ length: PERMUTATIONS }, () => Number(hits(shuffle(random, labels)) >= observed)))) /
    (PERMUTATIONS + 1)
  );
}

// The search's own three folds, with the same starts, are reported as if they were a test.
async function asPublished(
  data: Dataset,
  searches: readonly Step[],
  options: ObesityOptions,
  run: Run,
): Promise<Validation & ObesityPublished> {
  const coder = await fitStep(coding(), data, run);
  const coded = mapFeatures(data, (table) => applyFitted(coder, table, QUIETLY));
  const states: (GaMlpState | PdmSelectorState)[] = [];
  for (const search of searches)
    states.push((await fitStep(search, coded, run)).state as GaMlpState | PdmSelectorState);
  const sweep = states.map((state, i) => ({
    hidden: 'hidden' in state ? state.hidden : (options.hidden ?? PAPER_HIDDEN)[i],
    searchScore: state.searchScore,
    size: state.selected.length,
  }));
  const best = indexOfMax(sweep.map(({ searchScore }) => searchScore));
  const search = states[best];
  const network =
    'hidden' in search
      ? momentumNetwork(search, { epochs: options.epochs, scale: false })
      : networkOf(sweep[best].hidden, options);
  const folds = searchFolds(OWNER, coded, undefined, run.seed).map((fold) => ({ ...fold, repeat: 0 }));
  const chosen = mapFeatures(coded, (table) => table.select(search.selected));
  const [validation] = await validateInRun([network], chosen, folds, run, [
    optimistic('The search was steered by the very folds that are reported'),
  ]);

  const foldOf = validation.predictions.numbers('fold');
  const probabilities = validation.predictions.numbers('probability');
  const overFolds = (figure: (truth: Float64Array, probability: Float64Array) => number): number =>
    mean(
      folds.map(({ test }, fold) =>
        figure(
          gather(data.outcome, test),
          probabilities.filter((_, row) => foldOf[row] === fold),
        ),
      ),
    );
  const random = createRandom(deriveSeed(run.seed, 'permutations'));
  const pValue = overFolds((truth, probability) => shuffledLabelsP(truth, probability, random));
  return Object.assign(validation, { search, sweep, gridAuc: overFolds(gridAuc), pValue });
}

async function reproduce(
  data: Dataset,
  options: ObesityOptions & ReproduceOptions = {},
): Promise<Reproduction<ObesityPublished, 'lda' | 'majority'>> {
  const {
    search,
    epochs,
    hidden,
    population,
    generations,
    maxFeatures,
    folds = SEARCH_FOLDS,
  } = checkOptions(OWNER, options, { ...obesityRules(), ...reproduceRules() });
  const settings = { search, epochs, hidden, population, generations, maxFeatures };
  const pdm = (units: number): Step => pdmSelector({ model: networkOf(units, settings), metric: 'paper' });
  const searches = search === 'pdm' ? (hidden ?? PAPER_HIDDEN).map(pdm) : [evolution(settings, 'paper')];
  const prepared = (model: Step): Step => pipeline(ordinalEncoder(), oneHot(), impute(), model);
  return reproduceWith(
    OWNER,
    data,
    { ...options, folds },
    {
      recipe: recipe(settings),
      // A penalty this strong leaves only the intercept.
      baselines: { lda: prepared(lda({ priors: 'equal' })), majority: prepared(logisticRegression({ decay: 1e100 })) },
      planPublished: () => ({
        fits: SEARCH_FOLDS + sum(searches.map((step) => plannedFits(step, shapeOf(data)))),
        run: (run) => asPublished(data, searches, settings, run),
      }),
    },
  );
}

/** The obesity paper: factors coded as classes, and chosen by backward elimination or a genetic search around a network. */
export const obesity: {
  /** The paper's coding and search, judged by held-out accuracy alone. */
  readonly recipe: typeof recipe;
  /** Runs a search as published and nested in `folds` (default 3), beside LDA with equal priors and always guessing the majority. */
  readonly reproduce: typeof reproduce;
} = { recipe, reproduce };
