// Where points are dense, a Gaussian sum is taken cell by cell. For the points at c + d of one narrow cell,
// the sum of w e^-(t - c - d)² is e^-(t - c)² times a power series in t - c, whose coefficients serve every t.
import { countBelow } from '../core/quantile.js';
import type { Points } from './points.js';

/** The series reach the last bit within this many units (of √2 bandwidths) from a cell. */
export const SERIES_REACH = 8;
/** With fewer points than this in reach, the plain sum is quicker. */
export const SERIES_FROM = 1500;

const CELLS_PER_UNIT = 4;
const TERMS = 24;

/** The function that sums w e^-((t - x) scale)² over the points from index `from` to `to`, and their cell mates. */
export function seriesSum({ x, weights }: Points, scale: number): (t: number, from: number, to: number) => number {
  const width = 1 / (scale * CELLS_PER_UNIT);
  const cells = new Map<number, { end: number; center: number; terms: Float64Array }>();
  const cellFrom = (first: number): { end: number; center: number; terms: Float64Array } => {
    const index = Math.floor(x[first] / width);
    const cell = { end: first, center: (index + 0.5) * width, terms: new Float64Array(TERMS) };
    for (; cell.end < x.length && Math.floor(x[cell.end] / width) === index; cell.end++) {
      const d = (x[cell.end] - cell.center) * scale;
      for (let k = 0, term = weights[cell.end] * Math.exp(-d * d); k < TERMS; term *= (2 * d) / ++k)
        cell.terms[k] += term;
    }
    cells.set(first, cell);
    return cell;
  };
  return (t, from, to) => {
    let total = 0;
    for (let first = countBelow(x, Math.floor(x[from] / width) * width); first < to;) {
      const { end, center, terms } = cells.get(first) ?? cellFrom(first);
      const u = (t - center) * scale;
      let series = 0;
      for (let k = TERMS - 1; k >= 0; k--) series = series * u + terms[k];
      total += series * Math.exp(-u * u);
      first = end;
    }
    return total;
  };
}
