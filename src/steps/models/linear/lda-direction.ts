// Fisher's direction inverse(S) d, for the pooled covariance S and the difference d of the class means.
import { dot } from '../../../core/arrays.js';
import { pause } from '../../../core/pause.js';
import { algebraKernels } from '../../../kernels/algebra.js';
import { type Algebra, addInnerProducts, solvePositive } from '../../../kernels/matrix.js';
import { openWorkspace, padded } from '../../../kernels/workspace.js';
import type { Examples } from '../network/network-problem.js';

/** The log likelihood ratio of the two classes is `bias` plus `direction` times a row. */
export interface Discriminant {
  readonly direction: Float64Array;
  readonly bias: number;
  readonly shrinkage: number;
  /** The classes differ along a line on which neither varies, so the shrinkage asked for gave no estimate. */
  readonly degenerate: boolean;
}

type Arrays = Record<'residuals' | 'covariance' | 'matrix' | 'vector' | 'scratch', Float64Array>;

// The classes' variance along a line, beside their squared distance, under which it counts as none.
const NO_VARIANCE_BELOW = 1e-9;

/** The total weight of the negative and of the positive rows. */
export function classTotals({ outcome, weights }: Omit<Examples, 'design'>): [number, number] {
  const totals: [number, number] = [0, 0];
  for (let row = 0; row < outcome.length; row++) totals[outcome[row]] += weights ? weights[row] : 1;
  return totals;
}

// Writes each column less its class means, scaled so that the columns' inner products are the pooled covariance.
function centerByClass(examples: Examples, residuals: Float64Array): Record<'difference' | 'middle', Float64Array> {
  const { design, outcome, weights } = examples;
  const { rowCount, width } = design;
  const totals = classTotals(examples);
  const divisor = (Math.max(1, rowCount - 2) * (totals[0] + totals[1])) / rowCount;
  const factors = outcome.map((_, row) => Math.sqrt((weights ? weights[row] : 1) / divisor));
  const [difference, middle, means] = [width, width, 2].map((length) => new Float64Array(length));
  for (let j = 0; j < width; j++) {
    const column = residuals.subarray(j * padded(rowCount));
    design.read(j, column, 0);
    means.fill(0);
    for (let row = 0; row < rowCount; row++) means[outcome[row]] += (weights ? weights[row] : 1) * column[row];
    means.set([means[0] / totals[0], means[1] / totals[1]]);
    for (let row = 0; row < rowCount; row++) column[row] = (column[row] - means[outcome[row]]) * factors[row];
    difference[j] = means[1] - means[0];
    middle[j] = (means[0] + means[1]) / 2;
  }
  return { difference, middle };
}

// Ledoit and Wolf (2004): the sampling variance of S over its squared distance from a sphere. A rotation changes neither.
function ledoitWolf({ residuals, covariance }: Arrays, { design }: Examples, trace: number, dimension: number): number {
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

// Solves with S + d d' and corrects by Sherman and Morrison's formula. With S alone, a column that splits the classes
// perfectly would look dependent and be dropped; this way only the truly redundant ones are.
function solve(
  kernels: Algebra,
  { covariance, matrix, vector, scratch }: Arrays,
  difference: Float64Array,
  share: number,
  ridge: number,
): Float64Array | undefined {
  const size = difference.length;
  for (let j = 0, top = 0; j < size; j++, top += padded(size)) {
    for (let i = j; i < size; i++) matrix[top + i] = share * covariance[top + i] + difference[i] * difference[j];
    matrix[top + j] += ridge;
  }
  vector.set(difference);
  solvePositive(kernels, matrix, size, vector, scratch);
  const unexplained = 1 - dot(vector, difference);
  return unexplained > NO_VARIANCE_BELOW ? vector.map((value) => value / unexplained) : undefined;
}

/** Fits the discriminant. `dimension` counts the original columns, of which the design may be the row space. */
export async function findDiscriminant(
  examples: Examples,
  dimension: number,
  asked: number | 'auto',
  signal?: AbortSignal,
): Promise<Discriminant> {
  const { rowCount, width } = examples.design;
  const square = width * padded(width);
  const lengths = { residuals: width * padded(rowCount), covariance: square, matrix: square, vector: width };
  const { kernels, arrays, close } = openWorkspace(algebraKernels, { ...lengths, scratch: width });
  try {
    const { residuals, covariance } = arrays;
    const { difference, middle } = centerByClass(examples, residuals);
    await pause(signal);
    addInnerProducts(kernels, covariance, residuals, residuals, width, padded(rowCount));
    await pause(signal);
    const trace = difference.reduce((total, _, j) => total + covariance[j * padded(width) + j], 0);
    const automatic = (): number => ledoitWolf(arrays, examples, trace, dimension);
    const attempt = (shrinkage: number, leastRidge: number): Discriminant | undefined => {
      const ridge = Math.max(leastRidge, (shrinkage * trace) / dimension);
      const direction = solve(kernels, arrays, difference, 1 - shrinkage, ridge);
      return direction && { direction, bias: -dot(direction, middle), shrinkage, degenerate: leastRidge > 0 };
    };
    // This ridge leaves enough variance along every line, so the second attempt cannot fail.
    const safeRidge = 1000 * NO_VARIANCE_BELOW * dot(difference, difference);
    return attempt(asked === 'auto' ? automatic() : asked, 0) ?? (attempt(automatic(), safeRidge) as Discriminant);
  } finally {
    close();
  }
}
