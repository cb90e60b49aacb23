import { indicesWhere } from '../../../core/arrays.js';
import { FEWEST_PATIENTS } from '../../../core/disclosure.js';
import { checkOptions, wholeNumber } from '../../../core/options.js';
import { pause, pauseIsDue } from '../../../core/pause.js';
import { createRandom, deriveSeed, type Seed } from '../../../core/random.js';
import { scoreWidth } from '../../../core/scores.js';
import { ALL_TARGETS, targetKind } from '../../../core/target.js';
import type { Dataset } from '../../../data/dataset.js';
import { defineStep, type ModelFactory } from '../../../recipe/define-step.js';
import { type FitContext, makeStep } from '../../../recipe/step.js';
import { packTrees } from './ensemble.js';
import { type ForestState, forestApplier } from './forest-apply.js';
import { type GrownTree, openGrower } from './grower.js';
import { type TreeInput, treeInputs } from './tree-inputs.js';
import { BOOTSTRAP_SHARE, type TreeOptions, treeRules } from './tree-options.js';

/** Options of `forest`. */
export interface ForestOptions extends TreeOptions {
  /** The count of trees. Default 300. */
  trees?: number;
}

/** Some of a forest's trees, as one task grows them. */
interface Batch {
  readonly inputs: readonly TreeInput[];
  readonly trees: readonly GrownTree[];
}

/** A batch's options. All batches of a forest code their inputs from one seed, so that their trees can be joined. */
type BatchOptions = ForestOptions & { readonly inputSeed?: Seed };

const DEFAULT_TREES = 300;
const MOST_DEPTH = 64;
// Every batch bins the table again, so it needs enough trees, and enough rows in them, to repay that.
const LEAST_BATCH_TREES = 75;
const LEAST_BATCH_ROWS = 500_000;

async function growBatch(data: Dataset, options: BatchOptions, context: FitContext): Promise<Batch> {
  const { outcome, rowCount, classes } = data;
  const { splits = 'best', trees: count = DEFAULT_TREES } = options;
  const inputs = await treeInputs(data, createRandom(deriveSeed(options.inputSeed ?? context.seed, 'inputs')), context);
  const width = scoreWidth(data);
  // Splitting on "above class k" for every k minimises the ranked probability score, which respects the order.
  const isCumulative = targetKind(data) !== 'multiclass';
  const outputs = classes.length - Number(isCumulative);
  const grower = openGrower(data, inputs, {
    outputs,
    width,
    depth: MOST_DEPTH,
    minLeaf: options.minLeaf ?? FEWEST_PATIENTS,
    splits,
    rowShare: options.rowShare ?? (splits === 'best' ? BOOTSTRAP_SHARE : 1),
    featureShare: options.featureShare ?? inputs.length ** -0.5,
    draws: 'node',
  });
  try {
    const { arrays, height } = grower;
    const { weights } = arrays;
    for (let row = 0; row < rowCount; row++) {
      const label = outcome[row];
      for (let k = 0; k < outputs; k++)
        arrays.outputs[k * height + row] = (isCumulative ? label > k : label === k) ? weights[row] : 0;
      if (width > 1 || label === 1) arrays.numerators[(label % width) * height + row] = weights[row];
    }
    for (let k = 0; k < width; k++) arrays.denominators.set(weights, k * height);
    grower.useRows(indicesWhere(rowCount, (row) => weights[row] > 0));
    grower.useOutputs(arrays.outputs);
    const trees: GrownTree[] = [];
    while (trees.length < count) {
      trees.push(grower.grow(context.random));
      if (pauseIsDue()) await pause(context.signal);
    }
    return { inputs: inputs.map(({ column, coding, cuts }) => ({ column, coding, cuts })), trees };
  } finally {
    grower.close();
  }
}

// The count of batches depends on the size of the job alone, so the forest is the same on any executor.
async function growBatches(data: Dataset, options: ForestOptions, context: FitContext): Promise<Batch[]> {
  const { trees = DEFAULT_TREES } = options;
  const count = Math.floor(Math.min(trees / LEAST_BATCH_TREES, (trees * data.rowCount) / LEAST_BATCH_ROWS));
  if (count < 2) return [await growBatch(data, options, context)];
  const tasks = Array.from({ length: count }, (_, index) => ({
    recipe: makeStep('model', forest.definition, {
      ...options,
      trees: Math.floor((trees + index) / count),
      inputSeed: context.seed,
    }),
    seed: deriveSeed(context.seed, 'batch', index),
    keepFitted: true,
  }));
  const results = await context.run(data, tasks);
  context.progress();
  for (const { code, message, ...place } of results[0].warnings) context.warn(code, message, place);
  return results.map(({ fitted }) => fitted?.state as Batch);
}

/** A random forest. It takes missing values and categories as they are, and needs no scaling. */
export const forest: ModelFactory<'forest', ForestOptions, ForestState> = /* @__PURE__ */ defineStep({
  applier: forestApplier,
  description: ({ splits }: ForestOptions) =>
    splits === 'random' ? 'a forest of extremely randomised trees' : 'a random forest',
  checkOptions: (options: ForestOptions) =>
    checkOptions('forest', options, { trees: wholeNumber(1, 100_000), ...treeRules() }),
  usesOutcome: true,
  targets: ALL_TARGETS,
  plan: (options: BatchOptions) => Number(options.inputSeed === undefined),
  async fit(data, options: BatchOptions, context) {
    // A batch is never applied: it only carries trees back from its task.
    if (options.inputSeed !== undefined) return (await growBatch(data, options, context)) as unknown as ForestState;
    const batches = await growBatches(data, options, context);
    return packTrees(
      batches[0].inputs,
      batches.flatMap(({ trees }) => trees),
      scoreWidth(data),
    );
  },
});
