import { softmaxRows } from '../../../core/logistic.js';
import type { Classes } from '../../../core/target.js';
import { networkKernels } from '../../../kernels/network.js';
import { addressesOf } from '../../../kernels/workspace.js';
import type { Problem } from '../../../optimize/problem.js';
import type { Design } from '../design.js';
import { lookupLayer, planLevelTables } from './level-tables.js';
import { type Architecture, isBias, openBatches, weightCount } from './network.js';
import { tieToOrder } from './ordered-outputs.js';

/** What a network is trained to do. */
export interface NetworkGoal extends Architecture {
  readonly loss: 'crossEntropy' | 'squared';
  /** The objective is the summed loss plus half of decay x the squared weights: one decay, or one for each weight. */
  readonly decay: number | Float64Array;
  /** Whether the outputs stand for grades, from lowest to highest. */
  readonly ordered?: boolean;
}

/** The outputs that a network needs for some classes. */
export function outputsFor({ classes, ordered }: Classes): Pick<NetworkGoal, 'outputs' | 'ordered'> {
  return classes.length > 2 ? { outputs: classes.length, ordered } : {};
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
  /**
   * Writes a matrix J with a column for each weight, `stride` numbers apart, and a row for each output of each example.
   * J'J is the Gauss-Newton Hessian of the summed cross-entropy, or half that of the summed squared errors.
   */
  sensitivities(weights: Float64Array, out: Float64Array, stride: number): void;
  close(): void;
}

function penaltyOf({ decay, hidden, outputs }: NetworkGoal, { width, rowCount }: Design): Float64Array {
  const penalty = new Float64Array(weightCount(width, hidden, outputs));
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
  const { hidden, outputs = 1, ordered } = goal;
  const penalty = penaltyOf(goal, design);
  const plan = planLevelTables(design, hidden);
  const batches = openBatches(networkKernels, design, goal, plan?.lengths);
  const tables = plan && lookupLayer(plan, batches, hidden);
  const { kernels, arrays, count, height, gain, forward, close } = batches;
  const firstOutput = hidden * (width + 1);
  const { x, targets, weights, gradient, units, logits } = arrays;
  targets.set(outcome);
  for (let row = 0; row < rowCount; row++) targets[count * height + row] = (rowWeights?.[row] ?? 1) / rowCount;
  const squared = Number(goal.loss === 'squared');
  const bytes = 8 * height;
  const {
    targets: targetsAt,
    gradient: gradientAt,
    units: unitsAt,
    logits: logitsAt,
    scratch: scratchAt,
  } = addressesOf(arrays);
  const outputWeightsAt = weights.byteOffset + 8 * firstOutput;

  // The hidden units have spare columns after their own and the column of ones.
  const smallsAt = unitsAt + (hidden + 1) * bytes;
  const propagate = (): void =>
    kernels.propagate(
      unitsAt,
      hidden,
      bytes,
      gain,
      outputWeightsAt,
      logitsAt,
      gradientAt + 8 * firstOutput,
      outputs,
      scratchAt,
    );

  const load = (point: Float64Array): void => {
    weights.set(point);
    if (ordered) tieToOrder(weights, goal);
  };

  // Returns a batch's loss, and leaves its derivatives in place of the logits.
  const lossOf = (batch: number): number => {
    const outcomeAt = targetsAt + batch * bytes;
    const rowWeightsAt = targetsAt + (count + batch) * bytes;
    if (outputs > 1)
      return kernels.softmaxLossAndSlopes(logitsAt, outputs, outcomeAt, rowWeightsAt, bytes, squared, scratchAt);
    return kernels.lossAndSlopes(logitsAt, outcomeAt, rowWeightsAt, bytes, squared, smallsAt);
  };

  // The terms of a logistic output's cross-entropy that `lossAndSlopes` leaves out.
  const logTermsOf = (batch: number): number =>
    rowWeights
      ? kernels.sumLogs(smallsAt, targetsAt + (count + batch) * bytes, bytes)
      : Math.log1p(kernels.productExcess(smallsAt, Math.max(0, Math.min(height, rowCount - batch * height)))) /
        rowCount;

  const pass = (withGradient: boolean): number => {
    const lookup = tables?.begin() ? tables : undefined;
    let loss = 0;
    for (let batch = 0; batch < count; batch++) {
      const address = forward(batch, lookup?.forward);
      loss += lossOf(batch);
      if (!squared && outputs === 1) loss += logTermsOf(batch);
      if (!withGradient) continue;
      propagate();
      if (lookup) lookup.backward(batch);
      else kernels.addDots(gradientAt, 8 * (width + 1), unitsAt, bytes, hidden, address, bytes, width + 1, bytes);
    }
    if (withGradient) lookup?.end();
    return loss;
  };

  const evaluate = (point: Float64Array, out: Float64Array): number => {
    load(point);
    let squares = 0;
    for (let i = 0; i < penalty.length; i++) {
      gradient[i] = penalty[i] * weights[i];
      squares += gradient[i] * weights[i];
    }
    const loss = pass(true);
    if (ordered) tieToOrder(gradient, goal);
    out.set(gradient);
    return loss + squares / 2;
  };

  const meanLoss = (point: Float64Array): number => {
    load(point);
    return pass(false);
  };

  // Replaces one example's logits by the derivatives of an output's probability p, over √p for the cross-entropy.
  const probabilities = new Float64Array(outputs);
  const differentiate = (i: number, output: number, rowWeight: number): void => {
    for (let k = 0; k < outputs; k++) probabilities[k] = logits[k * height + i];
    const p = softmaxRows(probabilities, outputs)[output];
    const size = outputs === 1 ? p * (1 - p) : p;
    const factor = squared ? size * Math.sqrt(rowWeight) : Math.sqrt(size * rowWeight);
    for (let k = 0; k < outputs; k++)
      logits[k * height + i] = outputs === 1 ? factor : factor * (Number(k === output) - probabilities[k]);
  };

  const sensitivities: NetworkProblem['sensitivities'] = (point, out, stride) => {
    load(point);
    for (let output = 0; output < outputs; output++) {
      for (let batch = 0; batch < count; batch++) {
        const inputsAt = (forward(batch) - x.byteOffset) / 8;
        const rows = Math.min(height, rowCount - batch * height);
        const top = output * rowCount + batch * height;
        const writeProduct = (weight: number, a: Float64Array, aAt: number, unit: number): void => {
          for (let i = 0; i < rows; i++) out[weight * stride + top + i] = a[aAt + i] * units[unit * height + i];
        };
        for (let i = 0; i < rows; i++) differentiate(i, output, rowWeights?.[batch * height + i] ?? 1);
        for (let k = 0; k < outputs; k++) {
          for (let h = 0; h <= hidden; h++) writeProduct(firstOutput + k * (hidden + 1) + h, logits, k * height, h);
        }
        propagate();
        for (let h = 0; h < hidden; h++) {
          for (let j = 0; j <= width; j++) writeProduct(h * (width + 1) + j, x, inputsAt + j * height, h);
        }
      }
    }
    if (ordered) tieToOrder(out, goal, stride);
  };

  const leastSquares = squared
    ? { residualCount: outputs * rowCount, divisor: rowCount, penalty, jacobian: sensitivities }
    : undefined;
  return { evaluate, leastSquares, meanLoss, sensitivities, close };
}
