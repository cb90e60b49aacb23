// A design in kernel memory, and the penalised least-squares problems that a lasso fit solves on it.
// Column 0 is the intercept's, and has no penalty.
import { regressionKernels } from '../../../kernels/regression.js';
import { openWorkspace, padded } from '../../../kernels/workspace.js';
import { columnDecay, type Sample } from './ridge.js';

/** The quadratic that stands in for the loss, near the present value of one linear predictor. */
export interface Quadratic {
  readonly slope: Float64Array;
  readonly curvature: Float64Array;
}

/** An open design. */
export interface Descent {
  /** What a weight of 1 on each column counts as in the lasso penalty. */
  readonly units: Float64Array;
  /** The ridge penalty on each column. */
  readonly ridges: Float64Array;
  /** Writes each column's inner product with a value for each row. */
  project(perRow: Float64Array, out: Float64Array): void;
  /** Writes the listed columns times their weights. */
  multiply(list: readonly number[], weights: Float64Array, out: Float64Array): void;
  /** Moves the listed weights to the penalised minimum of a quadratic. Returns the size of the first sweep's change. */
  minimise(
    list: readonly number[],
    weights: Float64Array,
    quadratic: Quadratic,
    lasso: number,
    tolerance: number,
  ): number;
  close(): void;
}

// The quadratic is renewed after this many sweeps, finished or not.
const MOST_SWEEPS = 200;

/** Loads a design. */
export function openDescent({ design, units: columnUnits }: Sample, decay: number): Descent {
  const size = design.width + 1;
  const height = padded(design.rowCount);
  const bytes = 8 * height;
  const { kernels, arrays, close } = openWorkspace(regressionKernels, {
    x: size * height,
    rows: design.rowCount,
    curvature: design.rowCount,
    vector: size,
    squares: size,
    units: size,
    ridges: size,
    indices: size,
  });
  const { x, rows, curvature, vector, squares, units, ridges } = arrays;
  try {
    x.fill(1, 0, design.rowCount);
    for (let j = 1; j < size; j++) design.read(j - 1, x, j * height);
  } catch (error) {
    close();
    throw error;
  }
  units.set(columnUnits, 1);
  ridges.set(units.map((unit) => columnDecay(decay, unit)));
  const indices = new Int32Array(x.buffer, arrays.indices.byteOffset, size);
  const load = (list: readonly number[], weights: Float64Array): void => {
    indices.set(list);
    for (const j of list) vector[j] = weights[j];
  };
  const sweep = (count: number, activeOnly: number, lasso: number): number =>
    kernels.sweep(
      x.byteOffset,
      bytes,
      indices.byteOffset,
      count,
      activeOnly,
      vector.byteOffset,
      rows.byteOffset,
      curvature.byteOffset,
      squares.byteOffset,
      units.byteOffset,
      ridges.byteOffset,
      lasso,
    );
  return {
    units,
    ridges,
    project(perRow, out) {
      rows.set(perRow);
      kernels.addDots(vector.fill(0).byteOffset, 8, x.byteOffset, bytes, size, rows.byteOffset, bytes, 1, bytes);
      out.set(vector);
    },
    multiply(list, weights, out) {
      load(list, weights);
      kernels.addListed(
        rows.fill(0).byteOffset,
        x.byteOffset,
        bytes,
        indices.byteOffset,
        list.length,
        vector.byteOffset,
      );
      out.set(rows);
    },
    minimise(list, weights, quadratic, lasso, tolerance) {
      load(list, weights);
      rows.set(quadratic.slope);
      curvature.set(quadratic.curvature);
      squares.fill(0);
      const first = sweep(list.length, 0, lasso);
      // Far from the minimum the quadratic is itself rough, so it is not worth solving finely.
      const enough = Math.max(tolerance, 1e-3 * first);
      for (let sweeps = 0, change = first; change > enough && sweeps < MOST_SWEEPS; sweeps++)
        change = sweep(list.length, 1, lasso);
      for (const j of list) weights[j] = vector[j];
      return first;
    },
    close,
  };
}
