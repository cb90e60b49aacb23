import { concatenate, dropMissing, gather } from '../core/arrays.js';
import { FEWEST_PATIENTS, roundOutwards, safeQuantile, safeRange } from '../core/disclosure.js';
import { DxError } from '../core/errors.js';
import { aList, checkOption } from '../core/options.js';
import type { Label } from '../core/target.js';
import { kde } from './kde.js';

/** One class's density of a marker, as the points of a curve. */
export interface ClassDensity {
  readonly label: string;
  readonly x: readonly number[];
  readonly density: readonly number[];
  /** For a very skewed marker: the points are evenly spaced in log(1 + x / logUnit), and the density is of that. */
  readonly logUnit?: number;
}

const POINTS = 64;
const TAIL = 0.01;
// A marker is very skewed if its upper tail is this many times as long as its lower one.
const SKEWED = 5;

/** The values that are present, by class, in the order of the labels. Rows with no class are left out. */
export function valuesByClass(
  owner: string,
  x: ArrayLike<number | null>,
  by: ArrayLike<Label | null>,
): { label: string; values: Float64Array }[] {
  checkOption(owner, 'x', x, aList());
  checkOption(owner, 'by', by, aList());
  if (by.length !== x.length) {
    throw new DxError('BAD_DATA', `${owner}: "by" has ${by.length} classes for ${x.length} values.`, { option: 'by' });
  }
  const numbers = Float64Array.from(x, (value) => value ?? NaN);
  return [...Map.groupBy(numbers.keys(), (row) => by[row] ?? NaN)]
    .filter(([label]) => !Number.isNaN(label))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([label, rows]) => ({ label: String(label), values: dropMissing(gather(numbers, rows)) }));
}

// Unlike a plain logarithm, log(1 + x / unit) takes zeros, which counts and concentrations often have.
function logUnitOf(sorted: Float64Array): number | undefined {
  const [low, median, high] = [0.05, 0.5, 0.95].map((share) => safeQuantile(sorted, share));
  if (sorted[0] < 0 || !(high - median > SKEWED * (median - low))) return undefined;
  const small = safeQuantile(
    sorted.filter((value) => value > 0),
    0.1,
  );
  const unit = Number(`1e${Math.floor(Math.log10(small))}`);
  return high > 10 * small ? unit : undefined;
}

/**
 * Each class's density, in a form that may be shared: the outermost patients are left out, the curves are coarse, and
 * a class with fewer than five values has none.
 */
export function classDensities(x: ArrayLike<number | null>, by: ArrayLike<Label | null>): ClassDensity[] {
  const classes = valuesByClass('classDensities', x, by);
  const sorted = concatenate(classes.map(({ values }) => values)).sort();
  if (sorted.length < FEWEST_PATIENTS) return [];
  const tail = Math.min(0.25, Math.max(TAIL, (FEWEST_PATIENTS - 1) / sorted.length));
  const [low, high] = roundOutwards(safeQuantile(sorted, tail), safeQuantile(sorted, 1 - tail));
  // An end that many patients share, such as 100%, is a limit of the scale.
  const [least, greatest] = safeRange(sorted);
  const ends = [Math.max(low, least), Math.min(high, greatest)];
  const logUnit = logUnitOf(sorted);
  const toAxis = (value: number): number => (logUnit ? Math.log1p(value / logUnit) : value);
  const [from, to] = ends.map(toAxis);
  if (!(to > from)) return [];
  const step = (to - from) / (POINTS - 1);
  const places = Array.from({ length: POINTS }, (_, i) => Math.min(to, from + i * step));
  const points = places.map((place) => Number((logUnit ? logUnit * Math.expm1(place) : place).toPrecision(10)));
  return classes.flatMap(({ label, values }) => {
    // Each value moves to the nearest point of the curve, so that no exact one can be worked back from it.
    const inside = values
      .filter((value) => value >= ends[0] && value <= ends[1])
      .map((value) => places[Math.round((toAxis(value) - from) / step)]);
    if (inside.length < FEWEST_PATIENTS) return [];
    const byRule = inside.some((value) => value !== inside[0]) ? kde(inside).bandwidth : 0;
    const { pdf } = kde(inside, { bandwidth: Math.max(1.5 * step, byRule), bounds: [from, to] });
    const shown = inside.length / values.length;
    const density = Array.from(pdf(places), (value) => Number((shown * value).toPrecision(3)));
    return [{ label, x: points, density, ...(logUnit && { logUnit }) }];
  });
}
