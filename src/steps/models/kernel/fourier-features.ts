// Random Fourier features (Rahimi and Recht 2007): waves whose inner product approximates a Gaussian kernel.
import { range } from '../../../core/arrays.js';
import { createRandom, type Seed, shuffle } from '../../../core/random.js';
import { fourierKernels } from '../../../kernels/fourier.js';
import { asWholes } from '../../../kernels/wholes.js';
import { withWorkspace } from '../../../kernels/workspace.js';
import type { Scaling } from '../../preprocess/scale-apply.js';
import type { Design } from '../design.js';

/** All that it takes to make the features again. */
export interface FourierBasis extends Scaling {
  readonly seed: Seed;
  /** The count of frequencies. Each gives a cosine and a sine. */
  readonly frequencies: number;
  /** The kernel's standard deviation, in the units of the scaled columns. */
  readonly bandwidth: number;
}

/** Features in kernel memory, a block at a time: first the scaled columns, then the waves. */
export type VisitFeatures = (visit: (block: Float64Array, first: number, count: number) => void) => void;

interface Frequencies {
  readonly terms: number;
  readonly picks: Int32Array;
  readonly weights: Float64Array;
}

/** The most frequencies of one model. */
export const MOST_FREQUENCIES = 4096;

/** Scaled values are held within this, so that one wild cell cannot set a row apart from all others. */
const SCALED_LIMIT = 3;

// A frequency looks at no more columns than this. Its phase has the same variance, and a wide table costs no more.
const MOST_TERMS = 16;
const WAVES_PER_BLOCK = 16;

const drawn = /* @__PURE__ */ new WeakMap<Float64Array, Frequencies>();

function drawFrequencies({ columns, seed, frequencies, bandwidth }: FourierBasis): Frequencies {
  const random = createRandom(seed);
  const terms = Math.min(MOST_TERMS, columns.length);
  const picks = new Int32Array(terms * frequencies);
  const weights = new Float64Array(picks.length);
  const deviation = Math.sqrt(columns.length / terms) / (2 * Math.PI * bandwidth);
  const order = range(columns.length);
  for (let at = 0; at < picks.length; at++) {
    // Dealing from a shuffled pack uses every column equally often.
    if (at % order.length === 0 && terms < order.length) shuffle(random, order);
    picks[at] = order[at % order.length];
    // Three uniform draws are close enough to a normal one, and the same on every engine.
    weights[at] = 2 * deviation * (random() + random() + random() - 1.5);
  }
  return { terms, picks, weights };
}

/** How many features a basis has. */
export function featureCount({ columns, frequencies }: FourierBasis): number {
  return columns.length + 2 * frequencies;
}

/** The length of a feature's column in kernel memory. */
export function featureHeight(rowCount: number): number {
  return 8 * Math.ceil(rowCount / 8);
}

/** Runs work on the features of some rows, in a workspace that also has arrays of the given lengths. */
export function withFeatures<Name extends string, Result>(
  basis: FourierBasis,
  design: Design,
  lengths: Readonly<Record<Name, number>>,
  work: (
    visitFeatures: VisitFeatures,
    kernels: typeof fourierKernels.plain,
    arrays: Readonly<Record<Name, Float64Array>>,
  ) => Result,
): Result {
  const frequencies = drawn.get(basis.center) ?? drawFrequencies(basis);
  drawn.set(basis.center, frequencies);
  const { terms } = frequencies;
  const height = featureHeight(design.rowCount);
  const own = {
    x: design.width * height,
    waves: 2 * WAVES_PER_BLOCK * height,
    picks: frequencies.picks.length,
    turns: frequencies.weights.length,
  };
  return withWorkspace<typeof fourierKernels.plain, Name | keyof typeof own, Result>(
    fourierKernels,
    { ...lengths, ...own },
    (kernels, arrays) => {
      const { x, waves, picks, turns } = arrays;
      asWholes(picks).set(frequencies.picks);
      turns.set(frequencies.weights);
      for (let j = 0; j < design.width; j++) design.read(j, x, j * height);
      kernels.holdWithin(x.byteOffset, x.byteLength, SCALED_LIMIT);
      const visitFeatures: VisitFeatures = (visit) => {
        visit(x, 0, design.width);
        for (let wave = 0; wave < basis.frequencies; wave += WAVES_PER_BLOCK) {
          const count = Math.min(WAVES_PER_BLOCK, basis.frequencies - wave);
          const picksAt = picks.byteOffset + 4 * terms * wave;
          const turnsAt = turns.byteOffset + 8 * terms * wave;
          kernels.writeWaves(waves.byteOffset, x.byteOffset, 8 * height, picksAt, turnsAt, terms, count);
          visit(waves, design.width + 2 * wave, 2 * count);
        }
      };
      return work(visitFeatures, kernels, arrays);
    },
  );
}
