// How uncertain a plain fit's coefficients are. The covariance is kept as a root R, with R'R the covariance, because
// under separation a sum of its entries would cancel to nothing but rounding.
import { concatenate, range } from '../../../core/arrays.js';
import type { Dataset } from '../../../data/dataset.js';
import { algebraKernels } from '../../../kernels/algebra.js';
import { addOuterProducts, DEPENDENT_BELOW } from '../../../kernels/matrix.js';
import { padded, withWorkspace } from '../../../kernels/workspace.js';
import type { WaldTests } from '../../../recipe/regression-estimates.js';
import type { Design } from '../design.js';
import type { Likelihood } from './likelihood.js';
import type { Regression } from './regression.js';

/** The errors that suit some data. */
export function errorKindOf({ group, weights }: Dataset): WaldTests['errors'] {
  if (group && new Set(group).size < group.length) return 'cluster';
  return weights?.some((weight) => weight !== 1) ? 'sandwich' : 'model';
}

// The gradient of each group's log likelihood; without groups, of each row's.
function groupGradients(design: Design, { starts }: Regression, slope: Float64Array, data: Dataset): Float64Array[] {
  const { rowCount } = design;
  const groups = [...Map.groupBy(range(rowCount), (row) => data.group?.[row] ?? row).values()];
  const gradients = groups.map(() => new Float64Array(starts[starts.length - 1]));
  const column = new Float64Array(rowCount).fill(1);
  for (let j = 0; j <= design.width; j++) {
    if (j > 0) design.read(j - 1, column, 0);
    for (let m = 0; starts[m] + j < starts[m + 1]; m++) {
      groups.forEach((rows, g) => {
        for (const row of rows) gradients[g][starts[m] + j] += slope[m * rowCount + row] * column[row];
      });
    }
  }
  return gradients;
}

// With L L' the Hessian, the sandwich is inverse(L)' M inverse(L), where M sums the squares of whitened gradients.
// So with M = G G', its root is G' times the model's own root.
function sandwich(root: Float64Array[], whitened: readonly Float64Array[], correction: number): Float64Array[] {
  const size = root.length;
  const height = padded(size);
  const lengths = { gradients: whitened.length * height, middle: size * height, vector: size };
  return withWorkspace(algebraKernels, lengths, (kernels, { gradients, middle, vector }) => {
    for (const [g, gradient] of whitened.entries()) gradients.set(gradient, g * height);
    addOuterProducts(kernels, middle, size, gradients, whitened.length, height);
    kernels.cholesky(middle.byteOffset, size, 8 * height, DEPENDENT_BELOW, vector.byteOffset);
    return root.map((column) => {
      vector.set(column);
      return column.map(
        (_, i) =>
          Math.sqrt(correction) * kernels.dot(middle.byteOffset + 8 * i * height, vector.byteOffset, 8 * height),
      );
    });
  });
}

/**
 * The root of the covariance, a column for each coefficient. Sandwiches are R's `sandwich` (HC0) and `vcovCL`
 * (HC0 times G / (G - 1), for G groups). The regression must have last been solved at these coefficients.
 */
export function covarianceRoot(
  regression: Regression,
  likelihood: Likelihood,
  design: Design,
  coefficients: Float64Array,
  data: Dataset,
): Float64Array {
  const root = Array.from(coefficients, (_, j) => new Float64Array(coefficients.length).fill(1, j, j + 1));
  for (const column of root) regression.whiten(column);
  const kind = errorKindOf(data);
  if (kind === 'model') return concatenate(root);
  const linear = new Float64Array(likelihood.predictors * design.rowCount);
  const slope = new Float64Array(linear.length);
  regression.multiply(coefficients, linear);
  likelihood.evaluate(linear, slope);
  const gradients = groupGradients(design, regression, slope, data);
  for (const gradient of gradients) regression.whiten(gradient);
  return concatenate(sandwich(root, gradients, kind === 'cluster' ? gradients.length / (gradients.length - 1) : 1));
}
