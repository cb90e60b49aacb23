// Gradient boosting (Friedman 2001): each tree's splits fit the residuals, and its leaves take a Newton step.
import { indicesWhere, sum } from '../../../core/arrays.js';
import { logit } from '../../../core/logistic.js';
import type { Random } from '../../../core/random.js';
import type { Scores } from '../../../core/scores.js';
import { targetKind } from '../../../core/target.js';
import type { Dataset } from '../../../data/dataset.js';
import { classTotals } from '../linear/likelihood.js';
import { scoresFromSums } from '../log-odds.js';
import { type GrownTree, type Growth, openGrower } from './grower.js';
import type { TrainingInput } from './tree-inputs.js';

/** All that one run of boosting is told. */
export interface BoostingSettings extends Pick<Growth, 'depth' | 'minLeaf' | 'splits' | 'rowShare' | 'featureShare'> {
  readonly learningRate: number;
  readonly penalty: number;
}

/** Boosting in progress. */
export interface Booster {
  readonly width: number;
  addTree(random: Random): GrownTree;
  intercepts(): Float64Array;
  /** The present probabilities of the rows that are held out. */
  predictHeldOut(): Scores;
  close(): void;
}

function startingIntercepts(data: Dataset, weights: Float64Array, isSoftmax: boolean): number[] {
  const totals = classTotals({ ...data, weights });
  // A class with no weight would start at minus infinity.
  const floor = 1e-9 * sum(totals);
  const counts = totals.map((total) => Math.max(total, floor));
  if (isSoftmax) return counts.map((count) => Math.log(count / sum(counts)));
  return counts.slice(1).map((_, k) => logit(sum(counts.slice(k + 1)) / sum(counts)));
}

/** Starts boosting on all rows but the `heldOut`. Two classes are the simplest case of ordered ones. */
export function openBooster(
  data: Dataset,
  inputs: readonly TrainingInput[],
  settings: BoostingSettings,
  heldOut: Int32Array = new Int32Array(0),
): Booster {
  const classes = data.classes.length;
  const isSoftmax = targetKind(data) === 'multiclass';
  const width = isSoftmax ? classes : 1;
  const grower = openGrower(data, inputs, { ...settings, outputs: width, width, draws: 'tree' });
  const { kernels, arrays, height } = grower;
  const { numerators, denominators, scores, outcome, weights, steps } = arrays;
  outcome.set(data.outcome);
  for (const row of heldOut) weights[row] = 0;
  grower.useRows(
    indicesWhere(data.rowCount, (row) => weights[row] > 0),
    heldOut,
  );
  const intercepts = arrays.intercepts.subarray(0, isSoftmax ? classes : classes - 1);
  intercepts.set(startingIntercepts(data, weights, isSoftmax));
  const findResiduals = isSoftmax ? kernels.softmaxResiduals : kernels.cumulativeResiduals;

  return {
    width,
    close: grower.close,
    intercepts: () => intercepts.slice(),
    addTree(random) {
      findResiduals(
        numerators.byteOffset,
        denominators.byteOffset,
        scores.byteOffset,
        outcome.byteOffset,
        weights.byteOffset,
        8 * height,
        intercepts.byteOffset,
        intercepts.length,
        steps.byteOffset,
      );
      grower.useOutputs(numerators);
      const tree = grower.grow(random, settings.penalty, settings.learningRate);
      grower.addToScores();
      // The gaps between ordered classes widen as the scores spread. What the steps share, the tree has taken.
      const shared = sum(steps) / intercepts.length;
      for (let k = 0; !isSoftmax && k < intercepts.length; k++)
        intercepts[k] = Math.min(intercepts[k] + (steps[k] - shared) / 2, intercepts[k - 1] ?? Infinity);
      return tree;
    },
    predictHeldOut() {
      const sums = new Float64Array(width * heldOut.length);
      for (let i = 0; i < heldOut.length; i++)
        for (let k = 0; k < width; k++) sums[i * width + k] = scores[k * height + heldOut[i]];
      return scoresFromSums(sums, width, intercepts);
    },
  };
}
