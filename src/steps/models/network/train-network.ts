import { concatenate } from '../../../core/arrays.js';
import { DxError } from '../../../core/errors.js';
import type { Random } from '../../../core/random.js';
import type { Dataset } from '../../../data/dataset.js';
import { type Minimum, minimize } from '../../../optimize/minimize.js';
import { splitOff } from '../../../recipe/folds.js';
import type { FitContext } from '../../../recipe/step.js';
import type { Scaling } from '../../preprocess/scale-apply.js';
import { type Design, scaledDesign, sliceDesign } from '../design.js';
import { asItIs, type RowSpace, toRowSpace } from '../row-space.js';
import type { TrainedNetwork } from './mlp-apply.js';
import type { MlpOptions } from './mlp-options.js';
import { type Examples, type NetworkGoal, openNetworkProblem } from './network-problem.js';
import { type Init, startingWeights } from './network-start.js';
import { tieToOrder } from './ordered-outputs.js';

/** The design in which a trainer works fastest with the same result. */
export async function trainingSpace(
  design: Design,
  spanning: number,
  { trainer }: MlpOptions,
  signal?: AbortSignal,
): Promise<RowSpace> {
  return trainer === 'rprop' ? asItIs(design) : toRowSpace(design, spanning, signal);
}

// Carries a network from one set of inputs to another. Only the hidden units' input weights change.
async function mapInputs(
  weights: Float64Array,
  hidden: number,
  from: number,
  to: number,
  map: RowSpace['restore'],
): Promise<Float64Array> {
  if (from === to) return weights;
  const units = Array.from({ length: hidden }, (_, h) => weights.subarray(h * (from + 1), (h + 1) * (from + 1)));
  const mapped = new Float64Array(weights.length + hidden * (to - from));
  (await map(units)).forEach((inputWeights, h) => {
    mapped.set(inputWeights, h * (to + 1));
    mapped[h * (to + 1) + to] = units[h][from];
  });
  mapped.set(weights.subarray(hidden * (from + 1)), hidden * (to + 1));
  return mapped;
}

/** A network's weights over a row space, as weights over the original columns. */
export function restoreWeights(
  space: RowSpace,
  weights: Float64Array,
  hidden: number,
  width: number,
): Promise<Float64Array> {
  return mapInputs(weights, hidden, space.design.width, width, space.restore);
}

// Nguyen and Widrow's rule reads each input's range, which a rotation changes. So it is drawn over the original
// columns and projected: the training rows start as they would there, and no untrained part is left to sway new rows.
async function firstWeights(
  original: Design,
  space: RowSpace,
  count: number,
  goal: NetworkGoal,
  init: Init,
  random: Random,
): Promise<Float64Array> {
  const design = init === 'nguyenWidrow' ? original : space.design;
  const weights = startingWeights(sliceDesign(design, 0, count), goal, init, random);
  return mapInputs(weights, goal.hidden, design.width, space.design.width, space.project);
}

async function descend(
  training: Examples,
  heldBack: Examples | undefined,
  weights: Float64Array,
  goal: NetworkGoal,
  options: MlpOptions,
  signal?: AbortSignal,
): Promise<Minimum> {
  const problem = openNetworkProblem(training, goal);
  let validation: ReturnType<typeof openNetworkProblem> | undefined;
  try {
    validation = heldBack && openNetworkProblem(heldBack, goal);
    return await minimize(problem, weights, { ...options, validate: validation?.meanLoss, signal });
  } finally {
    problem.close();
    validation?.close();
  }
}

/** Trains one network from one random start. */
export async function trainNetwork(
  data: Dataset,
  scaling: Scaling,
  goal: NetworkGoal,
  options: MlpOptions,
  { random, signal }: Pick<FitContext, 'random' | 'signal'>,
): Promise<TrainedNetwork> {
  // The rows that early stopping holds back go last, outside the row space.
  const split =
    options.validationShare === undefined ? undefined : splitOff('mlp', data, options.validationShare, random);
  const { table, outcome, weights: rowWeights } = split ? data.take(concatenate([split.train, split.test])) : data;
  const count = split?.train.length ?? table.rowCount;
  const design = scaledDesign('mlp', table, scaling);
  const space = await trainingSpace(design, count, options, signal);
  const examples = (from: number, to: number): Examples => ({
    design: sliceDesign(space.design, from, to),
    outcome: outcome.subarray(from, to),
    weights: rowWeights?.subarray(from, to),
  });

  const training = examples(0, count);
  const weights = await firstWeights(design, space, count, goal, options.init ?? 'scaled', random);
  const heldBack = split && examples(count, table.rowCount);
  const { value, history, validationHistory, stoppedBy } = await descend(
    training,
    heldBack,
    weights,
    goal,
    options,
    signal,
  );
  if (stoppedBy === 'divergence') {
    throw new DxError(
      'DIVERGED',
      'mlp: training diverged. Lower "learningRate" or "decay", or use the default trainer.',
      { option: 'learningRate' },
    );
  }
  if (goal.ordered) tieToOrder(weights, goal);
  return {
    weights: await restoreWeights(space, weights, goal.hidden, scaling.columns.length),
    objective: value * count,
    history: new Float64Array(history).map((perRow) => perRow * count),
    validationHistory: new Float64Array(validationHistory),
    stoppedBy,
  };
}
