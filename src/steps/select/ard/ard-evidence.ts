// MacKay's evidence framework. The groups of weights are those leaving each input, then the hidden biases, the output
// weights and the output biases. Each group has a normal prior with a precision of its own.
import { algebraKernels } from '../../../kernels/algebra.js';
import { addOuterProducts } from '../../../kernels/matrix.js';
import { padded, withWorkspace } from '../../../kernels/workspace.js';
import { isBias, weightCount } from '../../models/network/network.js';
import type { HessianRoot } from './ard-curvature.js';

const LEAST_PRECISION = 1e-6;
const MOST_PRECISION = 1e6;

/** The group of each weight. */
export function weightGroups(inputs: number, hidden: number, outputs = 1): Int32Array {
  const firstOutput = hidden * (inputs + 1);
  return new Int32Array(weightCount(inputs, hidden, outputs)).map((_, i) =>
    i < firstOutput ? i % (inputs + 1) : inputs + (isBias(i, inputs, hidden) ? 2 : 1),
  );
}

/**
 * One update of all the precisions. `determined` counts each group's weights that the data settle, and the new precision
 * is that count over their squares. A weight's part in it is 1 - α inverse(H + diag α)ᵢᵢ. By Woodbury's identity that is
 * s' inverse(I + S S') s, where S is the root with each column s divided by √α: a form with no cancellation.
 */
export function updatePrecisions(
  { values, rowCount }: HessianRoot,
  point: Float64Array,
  groups: Int32Array,
  precisions: Float64Array,
): Record<'determined' | 'precisions', Float64Array> {
  const height = padded(rowCount);
  const bytes = 8 * padded(rowCount);
  const determined = new Float64Array(precisions.length);
  const squares = new Float64Array(precisions.length);
  const lengths = { scaled: values.length, matrix: rowCount * height, scratch: height };
  withWorkspace(algebraKernels, lengths, (kernels, { scaled, matrix, scratch }) => {
    const columnAt = (weight: number): number => scaled.byteOffset + weight * bytes;
    scaled.set(values);
    for (let i = 0; i < groups.length; i++) kernels.scale(columnAt(i), 1 / Math.sqrt(precisions[groups[i]]), bytes);
    addOuterProducts(kernels, matrix, rowCount, scaled, groups.length, height);
    for (let j = 0; j < rowCount; j++) matrix[j * height + j] += 1;
    kernels.cholesky(matrix.byteOffset, rowCount, bytes, 0, scratch.byteOffset);
    groups.forEach((group, i) => {
      kernels.solveLower(matrix.byteOffset, rowCount, bytes, columnAt(i));
      determined[group] += kernels.dot(columnAt(i), columnAt(i), bytes);
      squares[group] += point[i] * point[i];
    });
  });
  const bounded = (count: number, group: number): number =>
    count > 0 ? Math.min(MOST_PRECISION, Math.max(LEAST_PRECISION, count / squares[group])) : MOST_PRECISION;
  return { determined, precisions: determined.map(bounded) };
}
