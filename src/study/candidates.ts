// The one rule by which a study picks its models. It looks at the size and kinds of the columns, never at the outcome.
import { FEWEST_PATIENTS } from '../core/disclosure.js';
import { codesOf, commonLevels } from '../data/levels.js';
import { NOT_A_RESIDUE, sequenceColumns } from '../data/residues.js';
import type { Table } from '../data/table.js';
import type { Step } from '../recipe/step.js';
import { pipeline } from '../steps/combine/pipeline.js';
import { stack } from '../steps/combine/stack.js';
import { tune } from '../steps/combine/tune.js';
import { hydrophilicityEncoder } from '../steps/encode/hydrophilicity-encoder.js';
import { MOST_INDICATED_LEVELS } from '../steps/encode/level-scores.js';
import { targetEncoding } from '../steps/encode/target-encoding.js';
import { fourierRidge } from '../steps/models/kernel/fourier-ridge.js';
import { logisticRegression } from '../steps/models/linear/logistic-regression.js';
import { boostedTrees } from '../steps/models/trees/boosted-trees.js';
import { forest } from '../steps/models/trees/forest.js';
import { impute } from '../steps/preprocess/impute.js';
import { oneHot } from '../steps/preprocess/one-hot.js';
import { rankTransform } from '../steps/preprocess/rank-transform.js';
import { splines } from '../steps/preprocess/splines.js';
import { pValueFilter } from '../steps/select/filters/p-value-filter.js';

/** What a study fits by default, and what it must beat. */
export interface Candidates {
  readonly recipe: Step;
  readonly baseline: Step;
}

// With more columns than this, a model sees only those that differ most between the classes.
const MOST_UNSCREENED = 2000;
const FEW_SCREENED = 100;
const MANY_SCREENED = 1000;
// Beyond this many columns the penalties grow with them, so that the prior on the log odds stays as wide.
const MODEST_WIDTH = 50;
const RIDGE_DECAYS = [0.3, 3, 20, 100, 1000];
const SCORE_DECAYS = [0.2, 1, 5, 25];
const SPLINE_DECAYS = [0.1, 0.5, 3, 15];
const KERNEL_DECAYS = [0.03, 0.3, 2];

function decaysFor(decays: readonly number[], columns: number): number[] {
  return decays.map((decay) => Number((decay * Math.max(1, Math.ceil(columns / MODEST_WIDTH))).toFixed(1)));
}

function normalScores(): Step {
  return rankTransform({ to: 'normal', quantiles: 16 });
}

// Normal scores in the baseline too: a gain must not come from one wild cell that only the baseline suffers from.
function ridge(columns: number): Step {
  return pipeline(normalScores(), logisticRegression({ decay: decaysFor(RIDGE_DECAYS, columns) }));
}

// Normal scores need no scaling. Without it, the penalty weighs more on rare levels and on curves, as it should.
function onScores(decays: readonly number[], columns: number, ...terms: Step[]): Step {
  return pipeline(normalScores(), ...terms, logisticRegression({ decay: decaysFor(decays, columns), scale: false }));
}

function randomTrees(rows: number): Step {
  const minLeaf = Math.max(FEWEST_PATIENTS, Math.round(Math.sqrt(rows) / 4));
  return forest({ trees: 100, splits: 'random', featureShare: 0.33, minLeaf });
}

// Each fourfold rise in the rows, from 600, bears another level of depth and more rounds.
function boosting(rows: number, share = 1): Step {
  const growth = Math.min(4, Math.max(0, Math.floor(Math.log2(rows / 600) / 2)));
  const rounds = Math.round(share * (160 + 60 * growth));
  return boostedTrees({ rounds, depth: 2 + growth, learningRate: 0.1, splits: 'random' });
}

// A stack makes the choice of a `tune` on its own folds.
function baseModels({ rowCount, names }: Table): Step[] {
  return [
    onScores(SCORE_DECAYS, names.length),
    // A risk that is linear in a skewed measurement is not linear in its ranks.
    logisticRegression({ decay: decaysFor(RIDGE_DECAYS.slice(0, -1), names.length) }),
    onScores(SPLINE_DECAYS, names.length, splines({ knots: 3 })),
    tune(KERNEL_DECAYS.map((decay) => fourierRidge({ decay }))),
    tune([boosting(rowCount, 0.25), boosting(rowCount)]),
    randomTrees(rowCount),
  ];
}

/** Makes a model that needs complete numbers into one that takes the table's columns, with some steps before all. */
type Preparation = (model: Step, ...first: Step[]) => Step;

// Trees could take gaps as they are, but which tests were done often gives the outcome away.
function preparationFor(table: Table, sequences: readonly string[]): Preparation {
  const labelled = table.names.filter((_, position) => table.blockAt(position).kind !== 'numeric');
  const manyLevelled = labelled.filter(
    (name) =>
      table.kind(name) === 'categorical' &&
      !sequences.includes(name) &&
      commonLevels(table, table.position(name)).length > MOST_INDICATED_LEVELS,
  );
  const cleaning = [
    ...(sequences.length > 0 ? [hydrophilicityEncoder({ columns: sequences })] : []),
    impute(),
    ...(labelled.length > 0 ? [oneHot()] : []),
  ];
  return (model, ...first) => {
    const recipe = pipeline(...first, ...cleaning, model);
    return manyLevelled.length > 0 ? targetEncoding(recipe, { columns: manyLevelled }) : recipe;
  };
}

/** The default recipe and the baseline for a table. `canSplit` says whether every training set allows inner folds. */
export function candidatesFor(table: Table, canSplit: boolean): Candidates {
  const columns = table.names.length;
  const isWide = columns > MOST_UNSCREENED;
  const sequences = sequenceColumns(table);
  // The baseline also stands beside a user's own recipe, so it leaves out what the encoder would refuse.
  const readable = sequences.filter(
    (name) => !codesOf(table, table.position(name)).levels.some((text) => NOT_A_RESIDUE.test(text)),
  );
  const plainly = preparationFor(table, readable);
  const baseline = isWide
    ? plainly(ridge(MANY_SCREENED), pValueFilter({ count: MANY_SCREENED }))
    : plainly(ridge(columns));
  if (!canSplit) return { recipe: baseline, baseline };

  const prepared = preparationFor(table, sequences);
  if (!isWide) return { recipe: prepared(stack(baseModels(table), { pool: 'logOdds' })), baseline };
  // The screen reads the outcome, so it goes inside each model, where the stack's folds can judge it.
  const screened = (count: number, model: Step): Step => prepared(model, pValueFilter({ count }));
  const models = [
    screened(FEW_SCREENED, ridge(FEW_SCREENED)),
    screened(MANY_SCREENED, ridge(MANY_SCREENED)),
    screened(MANY_SCREENED, boosting(table.rowCount)),
    screened(MANY_SCREENED, randomTrees(table.rowCount)),
  ];
  return { recipe: stack(models, { pool: 'logOdds' }), baseline };
}
