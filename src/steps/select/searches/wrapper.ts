// What the wrapper searches share: one split of the rows, and the score of a model on a subset of the columns.
import { dot, gather, indicesWhere, mean } from '../../../core/arrays.js';
import { DxError } from '../../../core/errors.js';
import { either, oneOf, type Rules, wholeNumber } from '../../../core/options.js';
import { createRandom, deriveSeed, type Seed } from '../../../core/random.js';
import type { Dataset } from '../../../data/dataset.js';
import type { Table } from '../../../data/table.js';
import { heldOutOf, testRowsOf } from '../../../metrics/held-out.js';
import { aSearchMetric, METRICS, type Metric, type SearchMetric } from '../../../metrics/metric.js';
import { type ColumnOptions, chooseColumns, isNumeric } from '../../../recipe/columns.js';
import { type Fold, foldCount, splitIntoFolds } from '../../../recipe/folds.js';
import { type Candidate, runFolds, scoreFolds, takeTarget } from '../../../recipe/score-folds.js';
import { type FitContext, plannedFits, type Shape, type Step, type TaskResult } from '../../../recipe/step.js';
import { refuseText, scaledDesign } from '../../models/design.js';
import { learnInputScaling } from '../../models/input-scaling.js';
import { mlp } from '../../models/network/mlp.js';

/** What a wrapper search judges by: a held-out figure, or `paper`, the mean of training and held-out accuracy. */
export type WrapperMetric = SearchMetric | 'paper';

/** How a wrapper search scores its candidates. */
export interface ScoringOptions {
  /** The count of inner folds. Default 3, or 2 if a class is too rare. */
  folds?: number;
  /** Default `logLoss`, which is the least noisy. `paper` also rewards memorising the training rows. */
  metric?: WrapperMetric;
}

/** The options that the wrapper selectors share. Numeric columns that pass through are part of every subset. */
export interface WrapperOptions extends ScoringOptions, ColumnOptions {
  /** The recipe that is fitted to each subset. Default: a small network, which takes the numeric columns. */
  model?: Step;
}

/** The number of inner folds when none is given. */
export const SEARCH_FOLDS = 3;

/** The rules of the scoring options. */
export function scoringRules(): Rules<ScoringOptions> {
  return { folds: wholeNumber(2), metric: either(aSearchMetric(), oneOf('paper')) };
}

/** Turns a score so that higher is better, or turns it back. */
export function wrapperMerit({ metric = 'logLoss' }: ScoringOptions, score: number): number {
  return metric === 'paper' ? score : METRICS[metric].direction * score;
}

/** The one split on which a search of this seed scores all its candidates. */
export function searchFolds(owner: string, data: Dataset, folds: number | undefined, seed: Seed): Fold[] {
  return splitIntoFolds(data, foldCount(owner, data, folds, SEARCH_FOLDS), createRandom(deriveSeed(seed, 'split')));
}

/** How many models scoring one subset trains. */
export function fitsPerSubset({ model, folds = SEARCH_FOLDS }: WrapperOptions, shape: Shape): number {
  return folds * (model ? plannedFits(model, shape) : 1);
}

/** How many columns a selector is expected to judge. */
export function judgedCount({ columns, except }: ColumnOptions, shape: Shape): number {
  return columns?.length ?? Math.max(1, shape.columns - (except?.length ?? 0));
}

/** Refuses text and gaps before any fit, and in the name of the search rather than of the network inside it. */
export function refuseUnfitColumns(owner: string, table: Table): void {
  refuseText(owner, table);
  const design = scaledDesign(owner, table, learnInputScaling(owner, table, false));
  const buffer = new Float64Array(table.rowCount);
  for (let column = 0; column < design.width; column++) design.read(column, buffer, 0);
}

// The gradient from a noise column grows with the root of the rows, so a decay that holds it down must too.
function defaultModel(rowCount: number): Step {
  return mlp({ hidden: 8, decay: Math.sqrt(rowCount) / 4, epochs: 30, tolerance: 0 });
}

/** The columns that a selector searches, and how it tries some of them. */
export interface SearchSpace {
  /** Their positions in the table. */
  readonly judged: Int32Array;
  /** The model on a subset, which is given as indices into `judged`. */
  candidate(subset: ArrayLike<number>): Candidate;
}

/** A selector's columns and model. Of the columns that pass through, those that `joins` suits are in every subset. */
export function searchSpace(
  owner: string,
  { table }: Dataset,
  options: WrapperOptions,
  joins = isNumeric,
): SearchSpace {
  const judged = chooseColumns(table, options, (kind) => (options.model ? kind !== 'text' : kind === 'numeric'));
  if (judged.length === 0) {
    const remedy = 'Encode text first, with ordinalEncoder() or oneHot(), and check "columns" and "except".';
    throw new DxError('BAD_DATA', `${owner} has no column to choose from. ${remedy}`, { option: 'columns' });
  }
  const isJudged = new Set(judged);
  const always = indicesWhere(table.names.length, (at) => !isJudged.has(at) && joins(table.blockAt(at).kind));
  if (!options.model) refuseUnfitColumns(owner, table.pick([...judged, ...always]));
  const recipe = options.model ?? defaultModel(table.rowCount);
  return {
    judged,
    candidate: (subset) => ({ recipe, columns: Int32Array.from([...gather(judged, subset), ...always]).sort() }),
  };
}

/** Fits candidates on a search's folds, with the same random starts for all. */
export interface Judge {
  readonly folds: readonly Fold[];
  /** Each candidate's results, fold by fold. */
  run(candidates: readonly Candidate[]): Promise<TaskResult[][]>;
  /** The score of one candidate's results, turned so that higher is better. */
  meritOf(results: readonly TaskResult[]): number;
  /** Its standard error, from the held-out rows themselves, as three folds are too few to show a spread. */
  standardError(metric: Metric, results: readonly TaskResult[]): number;
  /** Each candidate's merit. */
  merits(candidates: readonly Candidate[]): Promise<number[]>;
}

function paperFitness(data: Dataset, folds: readonly Fold[], results: readonly TaskResult[]): number {
  const ofTraining = results.map(({ training, threshold }, index) =>
    METRICS.accuracy.score(takeTarget(data, folds[index].train), training, threshold),
  );
  return (mean(ofTraining) + scoreFolds(METRICS.accuracy, data, folds, results)) / 2;
}

/** The judge of one search. */
export function openJudge(owner: string, data: Dataset, options: ScoringOptions, context: FitContext): Judge {
  const { metric = 'logLoss' } = options;
  const folds = searchFolds(owner, data, options.folds, context.seed);
  const run: Judge['run'] = (candidates) =>
    runFolds(
      candidates.map((candidate) => ({ ...candidate, predictTraining: metric === 'paper' })),
      data,
      folds,
      context,
    );
  const meritOf = (results: readonly TaskResult[]): number =>
    metric === 'paper'
      ? paperFitness(data, folds, results)
      : wrapperMerit(options, scoreFolds(METRICS[metric], data, folds, results));
  const standardError: Judge['standardError'] = (measure, results) => {
    const { influence } = measure.figure(heldOutOf(testRowsOf(data, folds), results));
    return Math.sqrt((dot(influence, influence) * data.rowCount) / (data.rowCount - 1));
  };
  return { folds, run, meritOf, standardError, merits: async (candidates) => (await run(candidates)).map(meritOf) };
}
