import { gather } from '../../../core/arrays.js';
import { pause, pauseIsDue } from '../../../core/pause.js';
import type { Classes } from '../../../core/target.js';
import { minimize } from '../../../optimize/minimize.js';
import type { FitContext } from '../../../recipe/step.js';
import {
  type Examples,
  type NetworkProblem,
  openNetworkProblem,
  outputsFor,
} from '../../models/network/network-problem.js';
import { startingWeights } from '../../models/network/network-start.js';
import { exactRoot, gaussNewtonRoot } from './ard-curvature.js';
import { updatePrecisions, weightGroups } from './ard-evidence.js';

/** Options of the network behind `ardSelector`. */
export interface ArdNetworkOptions {
  /** The count of hidden units. Default 4. */
  hidden?: number;
  /** How many times to train and then update the precisions. Default 5. */
  rounds?: number;
  /** Default `gaussNewton`. `exact` is far slower. */
  hessian?: 'gaussNewton' | 'exact';
}

/** A network whose inputs each have a prior of their own. */
export interface ArdNetwork {
  /** The precision of the weights that leave each input. */
  readonly precisions: Float64Array;
  /** The mean cross-entropy on other rows. */
  meanLoss(examples: Examples): Promise<number>;
}

// The precision of the biases and output weights is held. Left free, the output weights grow while those of a linear
// input shrink, until the inputs that matter most look the least relevant.
const OTHER_PRECISION = 0.3;
const EPOCHS = 300;

/** Trains a network and re-estimates its inputs' precisions in turn, from one starting precision. */
export async function trainArdNetwork(
  examples: Examples,
  classes: Classes,
  start: number,
  { hidden = 4, rounds = 5, hessian }: ArdNetworkOptions,
  { random, signal }: Pick<FitContext, 'random' | 'signal'>,
): Promise<ArdNetwork> {
  const { width } = examples.design;
  const goal = { hidden, activation: 'logsig', loss: 'crossEntropy', ...outputsFor(classes) } as const;
  const groups = weightGroups(width, hidden, goal.outputs);
  const point = startingWeights(examples.design, goal, 'scaled', random);
  const precisions = new Float64Array(width + 3).fill(start).fill(OTHER_PRECISION, width);
  const withProblem = async <Result>(
    rows: Examples,
    decay: number | Float64Array,
    work: (problem: NetworkProblem) => Result | Promise<Result>,
  ): Promise<Result> => {
    const problem = openNetworkProblem(rows, { ...goal, decay });
    try {
      return await work(problem);
    } finally {
      problem.close();
    }
  };
  const rootOf = hessian === 'exact' ? exactRoot : gaussNewtonRoot;
  for (let round = 0; round < rounds; round++) {
    await withProblem(examples, gather(precisions, groups), (problem) =>
      minimize(problem, point, { epochs: EPOCHS, signal }),
    );
    const root = await withProblem(examples, 0, async (problem) => rootOf(problem, examples, point, goal.outputs));
    precisions.set(updatePrecisions(root, point, groups, precisions).precisions.subarray(0, width));
    if (pauseIsDue()) await pause(signal);
  }
  return {
    precisions: precisions.slice(0, width),
    meanLoss: (rows) => withProblem(rows, 0, (problem) => problem.meanLoss(point)),
  };
}
