// Symmetric matrices in a workspace of the algebra kernels. Only their lower triangles count. Sizes are in numbers.
import type { algebraKernels } from './algebra.js';
import { padded } from './workspace.js';

/** The kernels of an algebra workspace. */
export type Algebra = typeof algebraKernels.plain;

/** A column is dependent when the earlier ones explain all but this share of its square. */
export const DEPENDENT_BELOW = 1e-11;

// So many columns of a few hundred rows stay in the first-level cache.
const COLUMNS_PER_PASS = 32;

/** Adds A'B to a matrix of `padded(count)` rows, where A and B have `count` columns of `height` numbers. */
export function addInnerProducts(
  kernels: Algebra,
  out: Float64Array,
  a: Float64Array,
  b: Float64Array,
  count: number,
  height: number,
): void {
  const stride = 8 * padded(count);
  const bytes = 8 * height;
  for (let j = 0; j < count; j += 4) {
    const corner = out.byteOffset + j * stride + 8 * j;
    kernels.addDots(
      corner,
      stride,
      a.byteOffset + j * bytes,
      bytes,
      Math.min(4, count - j),
      b.byteOffset + j * bytes,
      bytes,
      count - j,
      bytes,
    );
  }
}

/** Adds the first `size` columns of X X' to a matrix of `height` rows, where X has `count` columns of that height. */
export function addOuterProducts(
  kernels: Algebra,
  out: Float64Array,
  size: number,
  x: Float64Array,
  count: number,
  height: number,
): void {
  const stride = 8 * height;
  for (let from = 0; from < count; from += COLUMNS_PER_PASS) {
    const columns = Math.min(COLUMNS_PER_PASS, count - from);
    for (let j = 0; j < size; j += 4) {
      const top = x.byteOffset + from * stride + 8 * j;
      const corner = out.byteOffset + j * stride + 8 * j;
      kernels.addCombinations(
        corner,
        stride,
        Math.min(4, size - j),
        top,
        8,
        stride,
        top,
        stride,
        columns,
        stride - 8 * j,
      );
    }
  }
}

/** Replaces a positive semidefinite matrix by its Cholesky factor and `target` by the solution. Returns the rank. */
export function solvePositive(
  kernels: Algebra,
  matrix: Float64Array,
  size: number,
  target: Float64Array,
  scratch: Float64Array,
): number {
  const stride = 8 * padded(size);
  const rank = kernels.cholesky(matrix.byteOffset, size, stride, DEPENDENT_BELOW, scratch.byteOffset);
  kernels.solveLower(matrix.byteOffset, size, stride, target.byteOffset);
  kernels.solveUpper(matrix.byteOffset, size, stride, target.byteOffset);
  return rank;
}
