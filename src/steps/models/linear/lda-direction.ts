// Fisher's directions inverse(S) d, for the pooled covariance S and each class's mean less the first class's, d.
import { addScaled, dot, sum } from '../../../core/arrays.js';
import { pause } from '../../../core/pause.js';
import type { WeightedTarget } from '../../../core/target.js';
import { algebraKernels } from '../../../kernels/algebra.js';
import { type Algebra, addInnerProducts, DEPENDENT_BELOW } from '../../../kernels/matrix.js';
import { openWorkspace, padded } from '../../../kernels/workspace.js';
import type { Design } from '../design.js';
import { classTotals } from './likelihood.js';

/** The log likelihood ratio of each later class to the first is its bias plus its direction times a row. */
export interface Discriminant {
  readonly directions: Float64Array[];
  readonly biases: number[];
  readonly shrinkage: number;
  /** The classes differ along a line on which neither varies, so the shrinkage asked for gave no estimate. */
  readonly degenerate: boolean;
}

type Arrays = Record<'residuals' | 'covariance' | 'matrix' | 'vector' | 'scratch', Float64Array>;

// The classes' variance along a line, beside their squared distance, under which it counts as none.
const NO_VARIANCE_BELOW = 1e-9;

// Writes each column less its class means, scaled so that the columns' inner products are the pooled covariance.
// Returns the means, by class.
function centerByClass(design: Design, target: WeightedTarget, residuals: Float64Array): Float64Array[] {
  const { outcome, weights } = target;
  const { rowCount, width } = design;
  const totals = classTotals(target);
  const divisor = (Math.max(1, rowCount - totals.length) * sum(totals)) / rowCount;
  const factors = outcome.map((_, row) => Math.sqrt((weights ? weights[row] : 1) / divisor));
  const means = totals.map(() => new Float64Array(width));
  const ofColumn = new Float64Array(totals.length);
  for (let j = 0; j < width; j++) {
    const column = residuals.subarray(j * padded(rowCount));
    design.read(j, column, 0);
    ofColumn.fill(0);
    for (let row = 0; row < rowCount; row++) ofColumn[outcome[row]] += (weights ? weights[row] : 1) * column[row];
    for (let k = 0; k < totals.length; k++) {
      ofColumn[k] /= totals[k];
      means[k][j] = ofColumn[k];
    }
    for (let row = 0; row < rowCount; row++) column[row] = (column[row] - ofColumn[outcome[row]]) * factors[row];
  }
  return means;
}

// Ledoit and Wolf (2004): the sampling variance of S over its squared distance from a sphere. A rotation changes neither.
function ledoitWolf({ residuals, covariance }: Arrays, design: Design, trace: number, dimension: number): number {
  const { rowCount, width } = design;
  const height = padded(rowCount);
  const stride = padded(width);
  const rowSquares = new Float64Array(rowCount);
  let squares = 0;
  for (let j = 0; j < width; j++) {
    for (let row = 0; row < rowCount; row++) rowSquares[row] += residuals[j * height + row] ** 2;
    for (let i = j; i < width; i++) squares += (i > j ? 2 : 1) * covariance[j * stride + i] ** 2;
  }
  const noise = dot(rowSquares, rowSquares) - squares / rowCount;
  const distance = squares - (trace * trace) / dimension;
  return noise < distance ? Math.max(0, noise) / distance : 1;
}

// Solves with S + D D' and corrects by Woodbury's formula. With S alone, a column that splits the classes perfectly
// would look dependent and be dropped; this way only the truly redundant ones are.
function solve(
  kernels: Algebra,
  { covariance, matrix, vector, scratch }: Arrays,
  differences: readonly Float64Array[],
  share: number,
  ridge: number,
): Float64Array[] | undefined {
  const size = vector.length;
  const stride = padded(size);
  for (let j = 0, top = 0; j < size; j++, top += stride) {
    for (let i = j; i < size; i++) matrix[top + i] = share * covariance[top + i];
    for (const difference of differences)
      for (let i = j; i < size; i++) matrix[top + i] += difference[i] * difference[j];
    matrix[top + j] += ridge;
  }
  kernels.cholesky(matrix.byteOffset, size, 8 * stride, DEPENDENT_BELOW, scratch.byteOffset);
  const solutions = differences.map((difference) => {
    vector.set(difference);
    kernels.solveLower(matrix.byteOffset, size, 8 * stride, vector.byteOffset);
    kernels.solveUpper(matrix.byteOffset, size, 8 * stride, vector.byteOffset);
    return vector.slice();
  });
  // The directions are Z inverse(I - D'Z), for those solutions Z: the column operations that reduce I - D'Z give them.
  const unexplained = solutions.map((solution, k) =>
    Float64Array.from(differences, (difference, l) => Number(k === l) - dot(solution, difference)),
  );
  for (let k = 0; k < solutions.length; k++) {
    const pivot = unexplained[k][k];
    if (!(pivot > NO_VARIANCE_BELOW)) return undefined;
    const multiples = unexplained.map((column) => column[k]);
    for (const columns of [unexplained, solutions]) {
      columns[k] = columns[k].map((value) => value / pivot);
      for (let l = 0; l < columns.length; l++)
        if (l !== k) addScaled(columns[l], columns[l], -multiples[l], columns[k]);
    }
  }
  return solutions;
}

/** Fits the discriminant. `dimension` counts the original columns, of which the design may be the row space. */
export async function findDiscriminant(
  design: Design,
  target: WeightedTarget,
  dimension: number,
  asked: number | 'auto',
  signal?: AbortSignal,
): Promise<Discriminant> {
  const { rowCount, width } = design;
  const square = width * padded(width);
  const lengths = { residuals: width * padded(rowCount), covariance: square, matrix: square, vector: width };
  const { kernels, arrays, close } = openWorkspace(algebraKernels, { ...lengths, scratch: width });
  try {
    const { residuals, covariance } = arrays;
    const [first, ...later] = centerByClass(design, target, residuals);
    const differences = later.map((means) => means.map((value, j) => value - first[j]));
    const middles = later.map((means) => means.map((value, j) => (first[j] + value) / 2));
    await pause(signal);
    addInnerProducts(kernels, covariance, residuals, residuals, width, padded(rowCount));
    await pause(signal);
    const trace = first.reduce((total, _, j) => total + covariance[j * padded(width) + j], 0);
    const automatic = (): number => ledoitWolf(arrays, design, trace, dimension);
    const attempt = (shrinkage: number, leastRidge: number): Discriminant | undefined => {
      const ridge = Math.max(leastRidge, (shrinkage * trace) / dimension);
      const directions = solve(kernels, arrays, differences, 1 - shrinkage, ridge);
      if (!directions) return undefined;
      const biases = directions.map((direction, k) => -dot(direction, middles[k]));
      return { directions, biases, shrinkage, degenerate: leastRidge > 0 };
    };
    // This ridge leaves enough variance along every line, so the second attempt cannot fail.
    const safeRidge = 1000 * NO_VARIANCE_BELOW * sum(differences.map((difference) => dot(difference, difference)));
    return attempt(asked === 'auto' ? automatic() : asked, 0) ?? (attempt(automatic(), safeRidge) as Discriminant);
  } finally {
    close();
  }
}
