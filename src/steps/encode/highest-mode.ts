import { mean } from '../../core/arrays.js';

// Heights this close count as level, so that of two equal modes the lower wins whatever the rounding.
const LEVEL = 1e-9;

/**
 * The highest mode of an Epanechnikov estimate, exactly and in one sweep, where `kde` would trace every mode. The kernels
 * of any run of sorted values sum to a parabola that peaks at the run's mean and nowhere exceeds the estimate. So the
 * tallest parabola among the runs that a sliding window covers is the top of the estimate.
 */
export function highestMode(sorted: Float64Array, halfWidth: number): number {
  const origin = sorted[sorted.length >> 1];
  const best = { height: 0, from: 0, to: sorted.length };
  let from = 0;
  let total = 0;
  let squares = 0;
  for (let to = 0; to < sorted.length || from < to - 1;) {
    const enters = to < sorted.length && sorted[to] - sorted[from] <= 2 * halfWidth;
    const place = (sorted[enters ? to++ : from++] - origin) / halfWidth;
    total += enters ? place : -place;
    squares += enters ? place * place : -place * place;
    const height = to > from ? to - from - squares + (total * total) / (to - from) : 0;
    if (height <= best.height * (1 + LEVEL) || Number.isNaN(height)) continue;
    best.height = height;
    best.from = from;
    best.to = to;
  }
  return mean(sorted.subarray(best.from, best.to));
}
