// The Hessian H of a network's summed cross-entropy, held as a root R with R'R = H. R has a column for each weight, and
// no more rows than there are weights or patients, so that neither many columns nor many rows make the updates slow.
import { algebraKernels } from '../../../kernels/algebra.js';
import { addInnerProducts } from '../../../kernels/matrix.js';
import { padded, withWorkspace } from '../../../kernels/workspace.js';
import type { Examples, NetworkProblem } from '../../models/network/network-problem.js';

/** A root of a Hessian, by columns of `padded(rowCount)` numbers. */
export interface HessianRoot {
  readonly values: Float64Array;
  readonly rowCount: number;
}

// Idle hidden units make the Hessian singular. This share more on its diagonal keeps the factorisation stable.
const JITTER = 1e-12;
const DIFFERENCE_STEP = 1e-5;

function rootFrom(size: number, entry: (row: number, weight: number) => number): HessianRoot {
  const values = new Float64Array(size * padded(size));
  for (let weight = 0; weight < size; weight++) {
    for (let row = 0; row < size; row++) values[weight * padded(size) + row] = entry(row, weight);
  }
  return { values, rowCount: size };
}

/** The Gauss-Newton Hessian: the sum over rows and classes of the outer product of the probability's gradient, over p. */
export function gaussNewtonRoot(
  problem: NetworkProblem,
  examples: Examples,
  point: Float64Array,
  outputs = 1,
): HessianRoot {
  const size = point.length;
  const rowCount = outputs * examples.design.rowCount;
  const height = padded(rowCount);
  const stride = padded(size);
  const lengths = { slopes: size * height, hessian: rowCount > size ? size * stride : 0, scratch: size };
  return withWorkspace(algebraKernels, lengths, (kernels, { slopes, hessian, scratch }) => {
    problem.sensitivities(point, slopes, height);
    if (rowCount <= size) return { values: slopes.slice(), rowCount };
    addInnerProducts(kernels, hessian, slopes, slopes, size, height);
    for (let j = 0; j < size; j++) hessian[j * stride + j] *= 1 + JITTER;
    kernels.cholesky(hessian.byteOffset, size, 8 * stride, 0, scratch.byteOffset);
    return rootFrom(size, (row, weight) => (row <= weight ? hessian[row * stride + weight] : 0));
  });
}

/** The exact Hessian of a problem with no decay, by central differences, with its negative eigenvalues set to 0. */
export async function exactRoot(
  problem: NetworkProblem,
  examples: Examples,
  point: Float64Array,
): Promise<HessianRoot> {
  const { EigenvalueDecomposition, Matrix } = await import('./eigen.js');
  const gradientAt = (weight: number, step: number): Float64Array => {
    const gradient = new Float64Array(point.length);
    problem.evaluate(point.with(weight, point[weight] + step), gradient);
    return gradient;
  };
  const differences = new Matrix(
    Array.from(point, (_, weight) => {
      const behind = gradientAt(weight, -DIFFERENCE_STEP);
      return gradientAt(weight, DIFFERENCE_STEP).map((ahead, i) => ahead - behind[i]);
    }),
  );
  const hessian = differences.add(differences.transpose()).mul(examples.design.rowCount / (4 * DIFFERENCE_STEP));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(hessian, { assumeSymmetric: true });
  const stretch = realEigenvalues.map((value) => Math.sqrt(Math.max(0, value)));
  return rootFrom(point.length, (row, weight) => stretch[row] * eigenvectorMatrix.get(weight, row));
}
