// The lasso and the elastic net, with a penalty that is given or chosen on inner folds.
import { concatenate, gather, indexOfMax, range } from '../../../core/arrays.js';
import type { Scores } from '../../../core/scores.js';
import type { Dataset } from '../../../data/dataset.js';
import type { Fold } from '../../../recipe/folds.js';
import type { FitContext } from '../../../recipe/step.js';
import { heldOutLoss, penaltyFolds } from '../decay-search.js';
import { type Descent, openDescent } from './coordinate-descent.js';
import { LassoPath, type Precision } from './lasso-path.js';
import { type Likelihood, likelihoodOf } from './likelihood.js';
import type { Maximum } from './logistic-newton.js';
import type { LassoSearch } from './logistic-regression-state.js';
import type { Sample } from './ridge.js';

/** How many inner folds choose the penalty. */
export const LASSO_FOLDS = 5;

const ALONG_THE_PATH: Precision = { change: 1e-5, gain: 3e-3 };
const AT_THE_END: Precision = { change: 1e-14, gain: -Infinity };
// Each penalty is this share of the one before.
const SEARCH_STEP = 0.8;
const APPROACH_STEP = 0.7;
// The search ends this many penalties after its best, once the loss is clearly worse or no column is left to enter.
const PATIENCE = 5;
const CLEARLY_WORSE = 1.02;

interface FoldFit {
  readonly path: LassoPath;
  heldOut(): Scores;
}

// The folds share the design. Held-out rows weigh nothing, and the rest weigh more, so a penalty keeps its meaning.
function startFold(descent: Descent, data: Dataset, { train, test }: Fold): FoldFit {
  const { classes, ordered, outcome, rowCount } = data;
  const weights = new Float64Array(rowCount);
  for (const row of train) weights[row] = ((data.weights?.[row] ?? 1) * rowCount) / train.length;
  const likelihood = likelihoodOf({ classes, ordered, outcome, weights }, true);
  const path = new LassoPath(descent, likelihood, rowCount);
  const cells = concatenate(Array.from(range(likelihood.predictors), (m) => test.map((row) => m * rowCount + row)));
  return { path, heldOut: () => likelihood.scores(gather(path.linear, cells)) };
}

async function chooseLasso(
  descent: Descent,
  data: Dataset,
  largest: number,
  context: FitContext,
): Promise<{ lasso: number; lassoSearch?: LassoSearch }> {
  const fallback = Number((largest / 2).toPrecision(2));
  const folds = penaltyFolds('lasso', LASSO_FOLDS, fallback, data, context);
  if (folds.length === 0) return { lasso: fallback };
  const fits = folds.map((fold) => startFold(descent, data, fold));
  const least = largest * (descent.units.length > data.rowCount ? 1e-2 : 1e-4);
  const penalties: number[] = [];
  const scores: number[] = [];
  let best = 0;
  for (let lasso = largest; lasso > least; lasso *= SEARCH_STEP) {
    for (const { path } of fits) await path.moveTo(lasso, ALONG_THE_PATH, context.signal);
    const score = heldOutLoss(
      data,
      folds,
      fits.map((fit) => fit.heldOut()),
    );
    penalties.push(lasso);
    scores.push(score);
    best = indexOfMax(scores.map((value) => -value));
    if (scores.length - best <= PATIENCE) continue;
    const isFull = fits.every(({ path }) => path.weights.every((weights) => !weights.includes(0)));
    if (isFull || score > CLEARLY_WORSE * scores[best]) break;
  }
  context.progress(folds.length);
  const lassoSearch = { penalties: Float64Array.from(penalties), scores: Float64Array.from(scores) };
  return { lasso: penalties[best] ?? 0, lassoSearch };
}

/** Minimises -logLik + lasso x the absolute weights + decay / 2 x their squares. */
export async function fitLasso(
  sample: Sample & { readonly target: Dataset },
  likelihood: Likelihood,
  asked: number | 'auto',
  decay: number,
  context: FitContext,
): Promise<{ maximum: Maximum; lasso: number; lassoSearch?: LassoSearch }> {
  const data = sample.target;
  const descent = openDescent(sample, decay);
  try {
    const path = new LassoPath(descent, likelihood, data.rowCount);
    const largest = path.lasso;
    const choice = asked === 'auto' ? await chooseLasso(descent, data, largest, context) : { lasso: asked };
    while (path.lasso * APPROACH_STEP > Math.max(choice.lasso, 1e-6 * largest))
      await path.moveTo(path.lasso * APPROACH_STEP, ALONG_THE_PATH, context.signal);
    const converged = choice.lasso >= largest || (await path.moveTo(choice.lasso, AT_THE_END, context.signal));
    const coefficients = concatenate(path.weights);
    return { ...choice, maximum: { coefficients, logLik: -path.loss, converged, rank: coefficients.length } };
  } finally {
    descent.close();
  }
}
