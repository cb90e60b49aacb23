import { logistic } from '../../../core/logistic.js';
import type { Problem } from '../../../optimize/problem.js';
import type { Design } from '../design.js';
import { lookupLayer, planLevelTables } from './level-tables.js';
import { type Architecture, isBias, openBatches, weightCount } from './network.js';

/** What a network is trained to do. */
export interface NetworkGoal extends Architecture {
  readonly loss: 'crossEntropy' | 'squared';
  /** The objective is the summed loss plus half of decay x the squared weights: one decay, or one for each weight. */
  readonly decay: number | Float64Array;
}

/** The rows that a network learns from. */
export interface Examples {
  readonly design: Design;
  readonly outcome: Float64Array;
  readonly weights?: Float64Array;
}

/** A network's objective, divided by the number of rows so that learning rates and tolerances suit any number. */
export interface NetworkProblem extends Problem {
  /** The mean loss alone, with no decay and no gradient. */
  meanLoss(weights: Float64Array): number;
  /** Writes the derivatives of the log odds, a column for each weight, each row times `rowFactor(probability, row)`. */
  sensitivities(
    weights: Float64Array,
    out: Float64Array,
    stride: number,
    rowFactor: (probability: number, row: number) => number,
  ): void;
  close(): void;
}

function penaltyOf({ decay, hidden }: NetworkGoal, { width, rowCount }: Design): Float64Array {
  const penalty = new Float64Array(weightCount(width, hidden));
  for (let i = 0; i < penalty.length; i++) {
    penalty[i] = (typeof decay !== 'number' ? decay[i] : isBias(i, width, hidden) ? 0 : decay) / rowCount;
  }
  return penalty;
}

/** Loads the examples into kernel memory, where they stay until the problem is closed. An epoch allocates nothing. */
export function openNetworkProblem(
  { design, outcome, weights: rowWeights }: Examples,
  goal: NetworkGoal,
): NetworkProblem {
  const { width, rowCount } = design;
  const { hidden } = goal;
  const penalty = penaltyOf(goal, design);
  const plan = planLevelTables(design, hidden);
  const batches = openBatches(design, goal, plan?.lengths);
  const tables = plan && lookupLayer(plan, batches, hidden);
  const { kernels, arrays, count, height, gain, forward, close } = batches;
  const firstOutput = hidden * (width + 1);
  const { x, targets, weights, gradient, units, logOdds } = arrays;
  targets.set(outcome);
  for (let row = 0; row < rowCount; row++) targets[count * height + row] = (rowWeights?.[row] ?? 1) / rowCount;
  const squared = Number(goal.loss === 'squared');
  const bytes = 8 * height;
  const [targetsAt, weightsAt, gradientAt, unitsAt, logOddsAt] = [targets, weights, gradient, units, logOdds].map(
    (array) => array.byteOffset,
  );

  // The hidden units have spare columns after their own and the column of ones.
  const smallsAt = unitsAt + (hidden + 1) * bytes;
  const propagate = (): void =>
    kernels.propagate(
      unitsAt,
      hidden,
      bytes,
      gain,
      weightsAt + 8 * firstOutput,
      logOddsAt,
      gradientAt + 8 * firstOutput,
    );

  const pass = (point: Float64Array, withGradient: boolean): number => {
    weights.set(point);
    const lookup = tables?.begin() ? tables : undefined;
    let loss = 0;
    for (let batch = 0; batch < count; batch++) {
      const address = forward(batch, lookup?.forward);
      const rowWeightsAt = targetsAt + (count + batch) * bytes;
      loss += kernels.lossAndSlopes(logOddsAt, targetsAt + batch * bytes, rowWeightsAt, bytes, squared, smallsAt);
      if (!squared && rowWeights) loss += kernels.sumLogs(smallsAt, rowWeightsAt, bytes);
      else if (!squared)
        loss +=
          Math.log1p(kernels.productExcess(smallsAt, Math.max(0, Math.min(height, rowCount - batch * height)))) /
          rowCount;
      if (!withGradient) continue;
      propagate();
      if (lookup) lookup.backward(batch);
      else kernels.addDots(gradientAt, 8 * (width + 1), unitsAt, bytes, hidden, address, bytes, width + 1, bytes);
    }
    if (withGradient) lookup?.end();
    return loss;
  };

  const evaluate = (point: Float64Array, out: Float64Array): number => {
    let squares = 0;
    for (let i = 0; i < penalty.length; i++) {
      gradient[i] = penalty[i] * point[i];
      squares += gradient[i] * point[i];
    }
    const loss = pass(point, true);
    out.set(gradient);
    return loss + squares / 2;
  };

  const sensitivities: NetworkProblem['sensitivities'] = (point, out, stride, rowFactor) => {
    weights.set(point);
    for (let batch = 0; batch < count; batch++) {
      const inputsAt = (forward(batch) - x.byteOffset) / 8;
      const rows = Math.min(height, rowCount - batch * height);
      const writeProduct = (weight: number, a: Float64Array, aAt: number, unit: number): void => {
        for (let i = 0; i < rows; i++)
          out[weight * stride + batch * height + i] = a[aAt + i] * units[unit * height + i];
      };
      for (let i = 0; i < rows; i++) logOdds[i] = rowFactor(logistic(logOdds[i]), batch * height + i);
      for (let h = 0; h <= hidden; h++) writeProduct(firstOutput + h, logOdds, 0, h);
      propagate();
      for (let h = 0; h < hidden; h++) {
        for (let j = 0; j <= width; j++) writeProduct(h * (width + 1) + j, x, inputsAt + j * height, h);
      }
    }
  };

  const jacobian = (point: Float64Array, out: Float64Array, stride: number): void =>
    sensitivities(point, out, stride, (p, row) => p * (1 - p) * Math.sqrt(rowWeights?.[row] ?? 1));
  const leastSquares = squared ? { residualCount: rowCount, penalty, jacobian } : undefined;
  return { evaluate, leastSquares, meanLoss: (point) => pass(point, false), sensitivities, close };
}
