import smooth from '@stdlib/stats-lowess';

// Two thirds of the points shape each fit. The excess keeps a count such as 2/3 of 30 from being rounded down.
const SPAN = 2 / 3 + 1e-12;

/** Cleveland's locally weighted line through two or more points, at each x in rising order. No point is taken for an outlier. */
export function lowess(x: Float64Array, y: Float64Array): { x: Float64Array; y: Float64Array } {
  const fitted = smooth(x, y, { f: SPAN, nsteps: 0 });
  return { x: Float64Array.from(fitted.x), y: Float64Array.from(fitted.y) };
}
