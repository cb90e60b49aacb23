import { indexOfMax } from '../../../core/arrays.js';
import { FEWEST_PATIENTS } from '../../../core/disclosure.js';
import { aFraction, checkOptions, positiveNumber, wholeNumber } from '../../../core/options.js';
import { pause, pauseIsDue } from '../../../core/pause.js';
import { deriveSeed } from '../../../core/random.js';
import { ALL_TARGETS } from '../../../core/target.js';
import type { Dataset } from '../../../data/dataset.js';
import { METRICS } from '../../../metrics/metric.js';
import { defineStep, type ModelFactory } from '../../../recipe/define-step.js';
import { mostFolds, splitIntoFolds } from '../../../recipe/folds.js';
import { takeTarget } from '../../../recipe/score-folds.js';
import { type FitContext, makeStep } from '../../../recipe/step.js';
import { type BoostedTreesState, boostedTreesApplier } from './boosted-trees-apply.js';
import { type BoostingSettings, openBooster } from './boosting.js';
import { packTrees } from './ensemble.js';
import type { GrownTree } from './grower.js';
import { treeInputs } from './tree-inputs.js';
import { BOOTSTRAP_SHARE, type TreeOptions, treeRules } from './tree-options.js';

/** Options of `boostedTrees`. */
export interface BoostedTreesOptions extends TreeOptions {
  /** The count of trees. By default three inner folds choose it, up to 2000. */
  rounds?: number;
  /** The share of each tree's correction that is taken. Default 0.05. */
  learningRate?: number;
  /** The most splits on the way to a leaf. Default 4. */
  depth?: number;
  /** The ridge penalty on the leaves' log odds. Default 3. */
  decay?: number;
}

/** With `heldOut`, the options of one inner fold, whose task brings back only `searchScores`. */
type FoldOptions = BoostedTreesOptions & { readonly heldOut?: Int32Array };

const OWNER = 'boostedTrees';
const INNER_FOLDS = 3;
const MOST_ROUNDS = 2000;
const ROUNDS_PER_CHECK = 5;
const ROUNDS_WITHOUT_FOLDS = 50;
// A fold stops once it has gone this many checks, and half as far again, beyond its best.
const PATIENCE = 10;

// A tree that lacks either of two inputs cannot find their interaction, so few inputs are all kept.
const FEWEST_INPUTS = 8;

function settingsOf(options: BoostedTreesOptions, inputs: number): BoostingSettings {
  const { learningRate = 0.05, depth = 4, minLeaf = FEWEST_PATIENTS, decay = 3, splits = 'best' } = options;
  const { rowShare = BOOTSTRAP_SHARE, featureShare = Math.max(0.5, FEWEST_INPUTS / inputs) } = options;
  return { learningRate, depth, minLeaf, penalty: decay, splits, rowShare, featureShare };
}

async function followFold(
  data: Dataset,
  options: BoostedTreesOptions,
  heldOut: Int32Array,
  context: FitContext,
): Promise<Float64Array> {
  const target = takeTarget(data, heldOut);
  const inputs = await treeInputs(data, context.random, context);
  const booster = openBooster(data, inputs, settingsOf(options, inputs.length), heldOut);
  try {
    const losses: number[] = [];
    for (let best = 0; losses.length < Math.min(1.5 * best + PATIENCE, MOST_ROUNDS / ROUNDS_PER_CHECK);) {
      for (let round = 0; round < ROUNDS_PER_CHECK; round++) booster.addTree(context.random);
      losses.push(METRICS.logLoss.score(target, booster.predictHeldOut()));
      if (losses[losses.length - 1] < losses[best]) best = losses.length - 1;
      if (pauseIsDue()) await pause(context.signal);
    }
    return Float64Array.from(losses);
  } finally {
    booster.close();
  }
}

async function chooseRounds(
  data: Dataset,
  options: BoostedTreesOptions,
  context: FitContext,
): Promise<Pick<BoostedTreesState, 'rounds' | 'searchScores'>> {
  const count = Math.min(INNER_FOLDS, mostFolds(data));
  if (count < 2) {
    const message = `A class is too rare to choose the rounds by cross-validation, so they were set to ${ROUNDS_WITHOUT_FOLDS}.`;
    context.warn('FEW_EVENTS', message, { option: 'rounds' });
    context.progress(INNER_FOLDS);
    return { rounds: ROUNDS_WITHOUT_FOLDS };
  }
  const tasks = splitIntoFolds(data, count, context.random).map(({ test }, index) => ({
    recipe: makeStep('model', boostedTrees.definition, { ...options, heldOut: test }),
    seed: deriveSeed(context.seed, 'fold', index),
    keepFitted: true,
  }));
  const results = await context.run(data, tasks);
  // The final fit is counted here, with any fold that a rare class did not allow.
  context.progress(1 + INNER_FOLDS - count);
  const curves = results.flatMap(({ fitted }) => (fitted?.state as BoostedTreesState | undefined)?.searchScores ?? []);
  // A fold that has stopped keeps its last loss.
  const searchScores = new Float64Array(Math.max(...curves.map(({ length }) => length))).map((_, check) =>
    curves.reduce((total, curve) => total + curve[Math.min(check, curve.length - 1)] / count, 0),
  );
  return { rounds: ROUNDS_PER_CHECK * (1 + indexOfMax(searchScores.map((loss) => -loss))), searchScores };
}

async function fitBoostedTrees(data: Dataset, options: FoldOptions, context: FitContext): Promise<BoostedTreesState> {
  if (options.heldOut)
    return { searchScores: await followFold(data, options, options.heldOut, context) } as BoostedTreesState;
  const chosen = options.rounds ? { rounds: options.rounds } : await chooseRounds(data, options, context);
  const inputs = await treeInputs(data, context.random, context);
  const booster = openBooster(data, inputs, settingsOf(options, inputs.length));
  try {
    const trees: GrownTree[] = [];
    while (trees.length < chosen.rounds) {
      trees.push(booster.addTree(context.random));
      if (pauseIsDue()) await pause(context.signal);
    }
    return { ...packTrees(inputs, trees, booster.width), intercepts: booster.intercepts(), ...chosen };
  } finally {
    booster.close();
  }
}

/** Gradient-boosted trees. They take missing values and categories as they are, and need no scaling. */
export const boostedTrees: ModelFactory<'boostedTrees', BoostedTreesOptions, BoostedTreesState> =
  /* @__PURE__ */ defineStep({
    applier: boostedTreesApplier,
    description: 'gradient-boosted trees',
    checkOptions: (options: BoostedTreesOptions) =>
      checkOptions(OWNER, options, {
        rounds: wholeNumber(1, 100_000),
        learningRate: aFraction(),
        depth: wholeNumber(1, 16),
        decay: positiveNumber(),
        ...treeRules(),
      }),
    usesOutcome: true,
    targets: ALL_TARGETS,
    plan: ({ rounds, heldOut }: FoldOptions) => (rounds || heldOut ? 1 : INNER_FOLDS + 1),
    fit: fitBoostedTrees,
  });
