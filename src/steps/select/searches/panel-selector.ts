import { gather, indexOfMax, indicesWhere, range, sum } from '../../../core/arrays.js';
import { DxError } from '../../../core/errors.js';
import { aRecord, checkOption, nonNegativeNumber, wholeNumber } from '../../../core/options.js';
import { scoreWidth } from '../../../core/scores.js';
import { ALL_TARGETS } from '../../../core/target.js';
import type { Dataset } from '../../../data/dataset.js';
import { aSearchMetric, METRICS, type SearchMetric } from '../../../metrics/metric.js';
import { type ColumnOptions, checkColumnOptions } from '../../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../../recipe/define-step.js';
import { scoreFolds } from '../../../recipe/score-folds.js';
import {
  aModel,
  type FitContext,
  type Shape,
  type Step,
  shapeOf,
  stepsWithin,
  type TaskResult,
} from '../../../recipe/step.js';
import { pipeline } from '../../combine/pipeline.js';
import { logisticRegression } from '../../models/linear/logistic-regression.js';
import { impute } from '../../preprocess/impute.js';
import { oneHot } from '../../preprocess/one-hot.js';
import { rankTransform } from '../../preprocess/rank-transform.js';
import { keepBest } from '../filters/filter.js';
import { selectionOf } from '../selection.js';
import { openScreen, type Screen } from './panel-screen.js';
import { type Panel, type PanelSelectorState, panelSelectorApplier } from './panel-selector-apply.js';
import { fitsPerSubset, judgedCount, openJudge, searchSpace, wrapperMerit } from './wrapper.js';

/** Options of `panelSelector`. Columns that pass through are free, and part of every panel. */
export interface PanelSelectorOptions extends ColumnOptions {
  /** What is fitted to each panel. Default: ridge regression on normal scores. A bare model gets `impute` and `oneHot`. */
  model?: Step;
  /** The most tests in a panel. Default 10. */
  maxFeatures?: number;
  /** What each test costs, by its column's name. One that is not listed costs 1. */
  costs?: Readonly<Record<string, number>>;
  /** How many of the most promising columns are tried at each size. Default 20. */
  shortlist?: number;
  /** The count of inner folds. Default 3, or 2 if a class is too rare. */
  folds?: number;
  /** Default `logLoss`, which is the least noisy. */
  metric?: SearchMetric;
  /** Choose among the panels within this of the best score. Default: that score's standard error. */
  tolerance?: number;
}

/** A panel, as indices among the judged columns, with its results on the inner folds. */
interface Trial {
  readonly subset: readonly number[];
  readonly results: readonly TaskResult[];
  readonly merit: number;
}

const OWNER = 'panelSelector';
const MAX_FEATURES = 10;
const SHORTLIST = 20;
// Added to each cost, so that free tests are still ranked by what they gain.
const LEAST_COST = 1e-9;

const encoder = (): Step => pipeline(rankTransform({ to: 'normal' }), impute(), oneHot());

function withModel(options: PanelSelectorOptions): PanelSelectorOptions & { model: Step } {
  const { model = pipeline(encoder(), logisticRegression({ decay: 1 })) } = options;
  const isBare = stepsWithin(model).every(({ role }) => role === 'model');
  return { ...options, model: isBare ? pipeline(impute(), oneHot(), model) : model };
}

function plannedPanelFits(options: PanelSelectorOptions, shape: Shape): number {
  const { maxFeatures = MAX_FEATURES, shortlist = SHORTLIST, costs } = options;
  const count = judgedCount(options, shape);
  const trials = sum(range(Math.min(maxFeatures, count)).map((size) => Math.min(shortlist, count - size)));
  return (costs ? 2 : 1) * trials * fitsPerSubset(withModel(options), shape);
}

// The merit of knowing only how common each class is.
function baseMerit(data: Dataset, metric: SearchMetric): number {
  const width = scoreWidth(data);
  const shares = data.classes
    .map((_, k) => data.outcome.filter((label) => label === k).length / data.rowCount)
    .slice(-width);
  const scores = new Float64Array(data.rowCount * width).map((_, at) => shares[at % width]);
  return wrapperMerit({ metric }, METRICS[metric].score(data, scores));
}

// Forward selection: again and again, adds the test that gains most for its price. Returns every panel it tried.
async function growPanels(
  { maxFeatures = MAX_FEATURES, shortlist = SHORTLIST }: PanelSelectorOptions,
  priceOf: (index: number) => number,
  screen: Screen,
  empty: Trial,
  tryAll: (subsets: number[][]) => Promise<Trial[]>,
): Promise<Trial[]> {
  const tried: Trial[] = [];
  for (let current = empty; current.subset.length < maxFeatures;) {
    const { subset, merit } = current;
    const promise = screen(subset).map((f, index) => f / priceOf(index));
    const usable = indicesWhere(promise.length, (index) => promise[index] >= 0 && !subset.includes(index));
    if (usable.length === 0) break;
    const added = keepBest(promise, usable, shortlist);
    const trials = await tryAll(Array.from(added, (index) => [...subset, index]));
    const gains = trials.map((trial) => trial.merit - merit);
    current = trials[indexOfMax(gains.map((gain, i) => (gain > 0 ? gain / priceOf(added[i]) : gain)))];
    tried.push(...trials);
  }
  return tried;
}

const bestOf = (trials: readonly Trial[]): Trial => trials[indexOfMax(trials.map(({ merit }) => merit))];

async function fitPanel(
  data: Dataset,
  options: PanelSelectorOptions,
  context: FitContext,
): Promise<PanelSelectorState> {
  const { table } = data;
  const { metric = 'logLoss' } = options;
  const settings = withModel(options);
  const { judged, candidate } = searchSpace(OWNER, data, settings, (kind) => kind !== 'text');
  const listed = new Map(Object.entries(options.costs ?? {}));
  // Refuses a misspelt name, which would leave a dear test at the cost of 1.
  table.positions([...listed.keys()]);
  const costs = table.namesAt(judged).map((name) => listed.get(name) ?? 1);

  const judge = openJudge(OWNER, data, options, context);
  const screen = await openScreen(OWNER, data, judged, encoder(), context);
  const tryAll = async (subsets: number[][]): Promise<Trial[]> =>
    (await judge.run(subsets.map(candidate))).map((results, i) => ({
      subset: subsets[i],
      results,
      merit: judge.meritOf(results),
    }));
  const empty = { subset: [], results: [], merit: baseMerit(data, metric) };
  // Gain for the price finds the cheap panels. Gain alone finds the best, which they are measured against.
  const trials = await growPanels(options, () => 1, screen, empty, tryAll);
  if (options.costs)
    trials.push(...(await growPanels(options, (index) => costs[index] + LEAST_COST, screen, empty, tryAll)));
  if (trials.length === 0)
    throw new DxError(
      'BAD_DATA',
      `${OWNER} has no column to choose from: each is constant, empty, or follows from those in "except".`,
      { option: 'columns' },
    );
  const shape = shapeOf(data);
  context.progress(Math.max(0, plannedPanelFits(options, shape) - trials.length * fitsPerSubset(settings, shape)));

  const best = bestOf(trials);
  const { tolerance = judge.standardError(METRICS[metric], best.results) } = options;
  const costOf = ({ subset }: Trial): number =>
    sum(
      gather(
        costs,
        subset.toSorted((a, b) => a - b),
      ),
    );
  const [chosen] = trials
    .filter(({ merit }) => merit >= best.merit - tolerance)
    .sort((a, b) => costOf(a) - costOf(b) || a.subset.length - b.subset.length || b.merit - a.merit);
  const describe = (trial: Trial): Panel => ({
    columns: table.namesAt(gather(judged, trial.subset)),
    size: trial.subset.length,
    cost: costOf(trial),
    score: wrapperMerit(options, trial.merit),
    auc: scoreFolds(METRICS.auc, data, judge.folds, trial.results),
    aucStandardError: judge.standardError(METRICS.auc, trial.results),
  });
  return {
    ...selectionOf(table, judged, gather(judged, chosen.subset)),
    panel: describe(chosen),
    history: Array.from(Map.groupBy(trials, ({ subset }) => subset.length).values(), (ofSize) =>
      describe(bestOf(ofSize)),
    ),
    tolerance,
  };
}

/**
 * Keeps the smallest panel of tests, or with `costs` the cheapest, that scores within one standard error of the best
 * on inner folds. It takes raw columns, with gaps, and counts a category as one test.
 */
export const panelSelector: TransformFactory<'panelSelector', PanelSelectorOptions, PanelSelectorState> =
  /* @__PURE__ */ defineStep({
    applier: panelSelectorApplier,
    description: ({ costs }: PanelSelectorOptions) =>
      `forward selection of the ${costs ? 'cheapest' : 'smallest'} panel of features that does about as well as the best`,
    checkOptions(options: PanelSelectorOptions) {
      const checked = checkColumnOptions(OWNER, options, {
        model: aModel(),
        maxFeatures: wholeNumber(1),
        costs: aRecord(),
        shortlist: wholeNumber(1),
        folds: wholeNumber(2),
        metric: aSearchMetric(),
        tolerance: nonNegativeNumber(),
      });
      for (const [name, cost] of Object.entries(checked.costs ?? {}))
        checkOption(OWNER, `costs.${name}`, cost, nonNegativeNumber());
      return checked.costs ? { ...checked, costs: Object.freeze({ ...checked.costs }) } : checked;
    },
    usesOutcome: true,
    targets: ALL_TARGETS,
    plan: plannedPanelFits,
    fit: fitPanel,
  });
