import { addScaled, dot } from '../../../core/arrays.js';
import type { Uncertainty } from '../../../recipe/regression-estimates.js';

/** A weighted sum of a fit's coefficients on the scaled columns, as pairs of an index and a weight. */
export type Contrast = readonly (readonly [number, number])[];

/** A normal 95% interval reaches this many standard errors each way. */
export const NORMAL_975 = 1.959963984540054;

const SETTLED_BELOW = 1e-12;

/** Whether a contrast has a finite estimate. Where only some rows separate, as a rare level's do, the others' have. */
export function hasSettled(contrast: Contrast, drift: Float64Array | undefined): boolean {
  if (!drift) return true;
  const largest = contrast.reduce((most, [, weight]) => Math.max(most, Math.abs(weight)), 0);
  const movement = contrast.reduce((total, [index, weight]) => total + (weight / largest) * drift[index], 0);
  return movement ** 2 <= SETTLED_BELOW * dot(drift, drift);
}

/** A contrast's standard error; NaN if it has no estimate. */
export function standardError(contrast: Contrast, { covarianceRoot, drift }: Uncertainty): number {
  const size = Math.sqrt(covarianceRoot.length);
  // Weights in a column's own units may be too large or small to square.
  const largest = contrast.reduce((most, [, weight]) => Math.max(most, Math.abs(weight)), 0);
  const combined = new Float64Array(size);
  for (const [index, weight] of contrast)
    addScaled(combined, combined, weight / largest, covarianceRoot.subarray(index * size, (index + 1) * size));
  return (hasSettled(contrast, drift) && largest * Math.sqrt(dot(combined, combined))) || NaN;
}
