// The one rule by which a study picks its models. It looks at the size and kinds of the columns, never at the outcome.
import { sequenceColumns } from '../data/residues.js';
import type { Table } from '../data/table.js';
import type { Step } from '../recipe/step.js';
import { pipeline } from '../steps/combine/pipeline.js';
import { stack } from '../steps/combine/stack.js';
import { tune } from '../steps/combine/tune.js';
import { hydrophilicityEncoder } from '../steps/encode/hydrophilicity-encoder.js';
import { logisticRegression } from '../steps/models/linear/logistic-regression.js';
import { mlp } from '../steps/models/network/mlp.js';
import { impute } from '../steps/preprocess/impute.js';
import { oneHot } from '../steps/preprocess/one-hot.js';
import { rankTransform } from '../steps/preprocess/rank-transform.js';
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
const RIDGE_DECAYS = [0.3, 3, 20, 100, 1000];

// Beyond 50 columns the penalties grow with them, so that the prior on the log odds stays as wide.
const decaysFor = (columns: number): number[] =>
  RIDGE_DECAYS.map((decay) => Number((decay * Math.ceil(columns / 50)).toFixed(1)));
const ridge = (columns: number): Step => logisticRegression({ decay: decaysFor(columns) });
const network = (): Step => mlp({ hidden: 8, decay: 3, starts: 3, epochs: 60, tolerance: 0 });

/** The default recipe and the baseline for a table. `canSplit` says whether every training set allows inner folds. */
export function candidatesFor(table: Table, canSplit: boolean): Candidates {
  const hasText = table.names.some((_, position) => table.blockAt(position).kind !== 'numeric');
  const sequences = hasText ? sequenceColumns(table) : [];
  const encoding = sequences.length > 0 ? [hydrophilicityEncoder({ columns: sequences })] : [];
  const cleaning = [...encoding, impute(), ...(hasText ? [oneHot()] : [])];
  const isWide = table.names.length > MOST_UNSCREENED;
  const screened = (count: number, model: Step): Step =>
    pipeline(pValueFilter({ count }), rankTransform({ to: 'normal' }), ...cleaning, model);
  // Normal scores, as in the model: a gain must not come from one wild cell that only the baseline suffers from.
  const baseline = pipeline(
    ...(isWide ? [pValueFilter({ count: MANY_SCREENED })] : []),
    rankTransform({ to: 'normal' }),
    ...cleaning,
    ridge(isWide ? MANY_SCREENED : table.names.length),
  );
  if (!canSplit) return { recipe: baseline, baseline };
  // The screen reads the outcome, so it goes inside each member, where the stack's folds can judge it.
  if (isWide)
    return {
      recipe: stack([
        screened(FEW_SCREENED, ridge(FEW_SCREENED)),
        screened(MANY_SCREENED, ridge(MANY_SCREENED)),
        screened(MANY_SCREENED, network()),
      ]),
      baseline,
    };

  const members = [tune(decaysFor(table.names.length).map((decay) => logisticRegression({ decay }))), network()];
  return { recipe: pipeline(rankTransform({ to: 'normal' }), ...cleaning, stack(members)), baseline };
}
