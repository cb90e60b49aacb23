// The one tree grower. Forests and boosting differ only in what they ask it to fit, and in what they keep.

import { range } from '../../../core/arrays.js';
import type { Random } from '../../../core/random.js';
import type { Dataset } from '../../../data/dataset.js';
import { patientsOf, type Visits } from '../../../data/patients.js';
import { treeKernels } from '../../../kernels/trees.js';
import { asWholes } from '../../../kernels/wholes.js';
import { openWorkspace, padded } from '../../../kernels/workspace.js';
import type { TrainingInput } from './tree-inputs.js';

/** How trees are grown. */
export interface Growth {
  /** How many columns of `outputs` the splits are to fit, and how many values a leaf holds. */
  readonly outputs: number;
  readonly width: number;
  readonly depth: number;
  readonly minLeaf: number;
  readonly splits: 'best' | 'random';
  readonly rowShare: number;
  readonly featureShare: number;
  /** Inputs are drawn at each node, or once for a tree, whose histograms can then be subtracted. */
  readonly draws: 'node' | 'tree';
}

/** A tree as it was grown. */
export interface GrownTree {
  /** In preorder: 0 for a leaf, or 1 + (input << 9 | last bin on the left << 1 | missing values go right). */
  readonly nodes: Int32Array;
  readonly leaves: Float32Array;
}

type Column = 'outputs' | 'numerators' | 'denominators' | 'scores' | 'weights' | 'outcome' | 'intercepts' | 'steps';

/** Binned rows in kernel memory, on which any number of trees can be grown. */
export interface Grower {
  readonly kernels: typeof treeKernels.plain;
  /**
   * Columns of `height` numbers. `weights` starts as the rows' weights. A leaf's values are its sums of `numerators`
   * over its sums of `denominators`.
   */
  readonly arrays: Readonly<Record<Column, Float64Array>>;
  readonly height: number;
  /** Sets the rows that trees learn from, and those that only `addToScores` follows. */
  useRows(training: Int32Array, others?: Int32Array): void;
  /** Sets the columns that the splits fit. */
  useOutputs(outputs: Float64Array): void;
  grow(random: Random, penalty?: number, rate?: number): GrownTree;
  /** Adds the last tree's leaves to `scores`. */
  addToScores(): void;
  close(): void;
}

// A patient's visits count as one between them, so a leaf that counts five holds at least five patients.
// The shares are rounded down to binary fractions, whose sums are exact.
function patientShares({ ids }: Visits): Float64Array {
  const shares = new Float64Array(ids.length);
  for (const rows of Map.groupBy(ids.keys(), (row) => ids[row]).values())
    for (const row of rows) shares[row] = Math.floor(2 ** 20 / rows.length) / 2 ** 20;
  return shares;
}

/** Bins the inputs once, and makes room to grow trees on them. */
export function openGrower(data: Dataset, inputs: readonly TrainingInput[], growth: Growth): Grower {
  const { outputs, width, minLeaf, depth } = growth;
  const { rowCount } = data;
  const classes = data.classes.length;
  const visits = patientsOf(data);
  const weighted = data.weights !== undefined || visits !== undefined;
  const height = padded(rowCount);
  const lanes = 2 * Math.ceil((1 + outputs + Number(weighted)) / 2);
  const starts = new Int32Array(inputs.length + 1);
  for (const [input, { cuts }] of inputs.entries()) starts[input + 1] = starts[input] + cuts.length + 2;
  const mostLeaves = Math.max(1, Math.min(2 ** depth, Math.floor(rowCount / minLeaf)));
  const perTree = growth.draws === 'tree';
  const { kernels, arrays, close } = openWorkspace(treeKernels, {
    statistics: lanes * height,
    histograms: lanes * starts[inputs.length] * (perTree ? depth : 1),
    zeros: lanes,
    bins: Math.ceil((inputs.length * rowCount) / 8),
    starts: starts.length,
    order: inputs.length,
    cuts: 256,
    column: rowCount,
    pool: height / 2,
    rows: height / 2,
    spare: height / 2 + 1,
    nodes: mostLeaves,
    runs: 2 * mostLeaves,
    values: width * mostLeaves,
    outputs: perTree ? 0 : outputs * height,
    numerators: width * height,
    denominators: width * height,
    scores: perTree ? width * height : 0,
    weights: height,
    outcome: height,
    intercepts: classes,
    steps: classes,
  });
  const { statistics, histograms, zeros, bins, order, cuts, column, pool, rows, spare, nodes, runs, values } = arrays;
  inputs.forEach((input, index) => {
    cuts.set(input.cuts);
    const valuesAt = input.read(column).byteOffset;
    kernels.binColumn(bins.byteOffset + index * rowCount, valuesAt, rowCount, cuts.byteOffset, input.cuts.length);
  });
  asWholes(arrays.starts).set(starts);
  asWholes(order).set(range(inputs.length));
  const stride = 8 * lanes;
  const setLane = (lane: number, at: number): void =>
    kernels.setLane(statistics.byteOffset + 8 * lane, stride, at, rowCount);
  column.fill(1).set(visits ? patientShares(visits) : []);
  setLane(0, column.byteOffset);
  arrays.weights.fill(1, 0, rowCount).set(data.weights ?? []);

  const drawn = Math.min(inputs.length, Math.round(growth.featureShare * inputs.length) || 1);
  const nodeList = asWholes(nodes);
  let eligible = 0;
  let carried = 0;
  let leafCount = 0;
  return {
    kernels,
    arrays,
    height,
    close,
    useRows(training, others) {
      asWholes(pool).set(training);
      if (others) asWholes(pool).set(others, training.length);
      eligible = training.length;
      carried = others ? eligible + others.length : 0;
    },
    useOutputs({ byteOffset }) {
      for (let k = 0; k < outputs; k++) setLane(1 + k, byteOffset + 8 * k * height);
      if (weighted) setLane(1 + outputs, arrays.weights.byteOffset);
    },
    grow(random, penalty = 0, rate = 1) {
      const sampled = Math.min(eligible, Math.max(2 * minLeaf, Math.round(growth.rowShare * eligible)));
      const seed = Math.floor(random() * 2 ** 31);
      // The plain back end keeps these in variables that all growers share, so they are set for every tree.
      kernels.useInputs(bins.byteOffset, rowCount, inputs.length, arrays.starts.byteOffset, order.byteOffset);
      kernels.useMemory(statistics.byteOffset, stride, histograms.byteOffset, zeros.byteOffset, spare.byteOffset);
      kernels.useLimits(drawn, Number(perTree), depth, minLeaf);
      kernels.useSplits(stride, outputs, Number(weighted), minLeaf, Number(growth.splits === 'random'), seed);
      const runsAt = runs.byteOffset;
      leafCount = kernels.growTree(
        pool.byteOffset,
        eligible,
        sampled,
        carried,
        rows.byteOffset,
        nodes.byteOffset,
        runsAt,
      );
      for (let k = 0; k < width; k++) {
        const above = arrays.numerators.byteOffset + 8 * k * height;
        const below = arrays.denominators.byteOffset + 8 * k * height;
        kernels.fitLeaves(values.byteOffset + 8 * k, 8 * width, runsAt, leafCount, above, below, penalty, rate);
      }
      return {
        nodes: nodeList.slice(0, 2 * leafCount - 1),
        leaves: new Float32Array(values.subarray(0, width * leafCount)),
      };
    },
    addToScores() {
      for (let k = 0; k < width; k++) {
        const scoresAt = arrays.scores.byteOffset + 8 * k * height;
        kernels.addLeaves(scoresAt, values.byteOffset + 8 * k, 8 * width, runs.byteOffset, leafCount);
      }
    },
  };
}
