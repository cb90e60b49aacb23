// A network's weights are one flat vector: for each hidden unit its input weights and then its bias, and after those
// for each output its weights and then its bias.
import type { networkKernels } from '../../../kernels/network.js';
import { forwardKernels } from '../../../kernels/network-forward.js';
import { addressesOf, type KernelFile, openWorkspace, staggered, type Workspace } from '../../../kernels/workspace.js';
import type { Design } from '../design.js';

/** The form of a network with one hidden layer. */
export interface Architecture {
  readonly hidden: number;
  readonly activation: 'tanh' | 'logsig';
  /** With three or more classes, their count: each has an output, under a softmax. Two share one logistic output. */
  readonly outputs?: number;
}

/** Rows held in kernel memory in batches, with room to run a network on them. */
export interface Batches<Extra extends string = never, Kernels = typeof networkKernels.plain>
  extends Workspace<Kernels, 'x' | 'targets' | 'weights' | 'gradient' | 'units' | 'logits' | 'scratch' | Extra> {
  readonly count: number;
  /** The rows in each batch. The last is padded with zeros. */
  readonly height: number;
  /** How the kernels know the activation. */
  readonly gain: number;
  /** Runs `arrays.weights` on a batch, filling `arrays.units` and `arrays.logits`. Returns the batch's address. */
  forward(batch: number, lookUp?: (batch: number) => void): number;
}

// A batch's inputs and hidden outputs should fit the first-level cache.
const NUMBERS_PER_BATCH = 4096;

/** How many weights a network has, biases included. */
export function weightCount(inputs: number, hidden: number, outputs = 1): number {
  return hidden * (inputs + 1) + outputs * (hidden + 1);
}

/** Whether the weight at an index is a bias. */
export function isBias(index: number, inputs: number, hidden: number): boolean {
  const firstOutput = hidden * (inputs + 1);
  return index < firstOutput ? index % (inputs + 1) === inputs : (index - firstOutput) % (hidden + 1) === hidden;
}

/** Copies a design into kernel memory. The caller must close the result. */
export function openBatches<Kernels extends typeof forwardKernels.plain, Extra extends string = never>(
  file: KernelFile<Kernels>,
  design: Design,
  { hidden, activation, outputs = 1 }: Architecture,
  extra?: Record<Extra, number>,
): Batches<Extra, Kernels> {
  const { rowCount, width } = design;
  const count = Math.ceil(rowCount / Math.max(80, NUMBERS_PER_BATCH / (width + hidden + outputs + 2)));
  const height = staggered(Math.ceil(rowCount / count));
  const batchLength = (width + 1) * height;
  const size = weightCount(width, hidden, outputs);
  const workspace = openWorkspace(file, {
    x: count * batchLength,
    targets: 2 * count * height,
    weights: size,
    gradient: size,
    // A look-up writes eight units at a time, and the kernels use the spare columns as scratch.
    units: (hidden + 8) * height,
    logits: outputs * height,
    scratch: outputs > 1 ? Math.max(hidden, outputs) * height : 0,
    ...(extra as Record<Extra, number>),
  });
  const { x } = workspace.arrays;
  try {
    const column = new Float64Array(count * height);
    const parts = Array.from({ length: count }, (_, batch) => column.subarray(batch * height, (batch + 1) * height));
    for (let j = 0; j <= width; j++) {
      if (j < width) design.read(j, column, 0);
      else column.fill(1);
      for (let batch = 0; batch < count; batch++) x.set(parts[batch], batch * batchLength + j * height);
    }
  } catch (error) {
    workspace.close();
    throw error;
  }
  const gain = activation === 'tanh' ? 2 : 1;
  const { x: xAt, weights: weightsAt, units: unitsAt, logits: logitsAt } = addressesOf(workspace.arrays);
  const forward: Batches['forward'] = (batch, lookUp) => {
    const address = xAt + 8 * batch * batchLength;
    if (lookUp) lookUp(batch);
    else workspace.kernels.computeOutputs(address, width, 8 * height, weightsAt, hidden, gain, unitsAt);
    workspace.kernels.respond(unitsAt, hidden, 8 * height, weightsAt + 8 * hidden * (width + 1), logitsAt, outputs);
    return address;
  };
  return { ...workspace, count, height, gain, forward };
}

/** Each network's logits, row after row. Of two classes, those are the log odds. */
export function networkLogits(
  design: Design,
  architecture: Architecture,
  networks: readonly Float64Array[],
): Float64Array[] {
  const { outputs = 1 } = architecture;
  const { arrays, count, height, forward, close } = openBatches(forwardKernels, design, architecture);
  try {
    return networks.map((weights) => {
      const logits = new Float64Array(count * height * outputs);
      arrays.weights.set(weights);
      for (let batch = 0; batch < count; batch++) {
        forward(batch);
        for (let k = 0; k < outputs; k++) {
          for (let i = 0; i < height; i++) logits[(batch * height + i) * outputs + k] = arrays.logits[k * height + i];
        }
      }
      return logits.subarray(0, design.rowCount * outputs);
    });
  } finally {
    close();
  }
}
