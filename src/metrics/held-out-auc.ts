// The AUC over test folds is the mean of the folds' own. Pooling predictions from different models biases it, most of
// all under leave-one-out.
import { dot, mean, sum } from '../core/arrays.js';
import { bisect } from '../optimize/root.js';
import { countDistinct, designEffect } from './dependence.js';
import { type Estimate, undefinedEstimate, Z_95 } from './estimate.js';
import { countsTowardsAuc, type Figure, foldRanges, type HeldOut } from './held-out.js';
import { describeMethod } from './held-out-intervals.js';
import { rowPlacements } from './roc-area.js';

/** The mean AUC of the folds that hold both of two classes. */
export function aucFigure({ fold, outcome, probability, group }: HeldOut): Figure {
  const scored = foldRanges(fold).flatMap(([start, end]) => {
    const truth = outcome.subarray(start, end);
    const counts = [truth.length - sum(truth), sum(truth)];
    if (counts.includes(0)) return [];
    const placements = rowPlacements(truth, probability.subarray(start, end));
    return [{ start, truth, counts, placements, auc: dot(placements, truth) / counts[1] }];
  });
  const estimate = mean(scored.map(({ auc }) => auc));
  const influence = new Float64Array(outcome.length);
  for (const { start, truth, counts, placements, auc } of scored) {
    // Each class carries the whole of its fold's departure, so a group that fills a fold would count it twice.
    const center = group ? (estimate + auc) / 2 : estimate;
    influence.set(
      placements.map((value, i) => (value - center) / (counts[truth[i]] * scored.length)),
      start,
    );
  }
  return { estimate, influence };
}

/** Newcombe's score interval: every AUC t that lies within z standard errors, taken at t, of the estimate. */
export function aucEstimate(heldOut: HeldOut, { estimate, influence }: Figure, inflation: number): Estimate {
  if (Number.isNaN(estimate)) return undefinedEstimate('no test fold holds both classes');
  const marked = countsTowardsAuc(heldOut);
  const rows = countDistinct(heldOut.row, marked);
  const positives = countDistinct(
    heldOut.row,
    marked.map((counts, i) => counts * heldOut.outcome[i]),
  );
  const effect = designEffect(heldOut, influence, marked);
  const varianceAt = (t: number): number =>
    (t * (1 - t) * (1 + (rows / 2 - 1) * ((1 - t) / (2 - t) + t / (1 + t)))) / (positives * (rows - positives));
  const isInside = (t: number): boolean => (estimate - t) ** 2 <= Z_95 ** 2 * inflation * effect * varianceAt(t);
  const [lower, upper] = [0, 1].map((end) => bisect((t) => (isInside(t) ? -1 : 1), estimate, end));
  return { estimate, lower, upper, method: describeMethod('Newcombe', inflation, effect) };
}
