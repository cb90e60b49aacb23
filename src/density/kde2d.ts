import { extent, mean, range, variance } from '../core/arrays.js';
import { DxError } from '../core/errors.js';
import {
  aList,
  checkOption,
  checkOptions,
  either,
  listOf,
  numberThat,
  oneOf,
  positiveNumber,
  wholeNumber,
} from '../core/options.js';
import { countBelow } from '../core/quantile.js';
import { aMissingRule, checkSample, isAbsent, type MissingOption } from '../core/sample.js';
import { findPeak } from '../optimize/root.js';
import { type ModeOptions, prominent } from './kde.js';
import { type Mode, placesNear } from './modes.js';

/** Options of `kde2d`. */
export interface Kde2dOptions extends MissingOption {
  /** Default `gaussian`. `epanechnikov` is the radial kernel. */
  kernel?: 'gaussian' | 'epanechnikov' | 'epanechnikovProduct';
  /** The kernel's standard deviation along each variable; or `scott` (the default), s n^(-1/6); or `paper`, a half-width of 2.2 times that. */
  bandwidth?: readonly [number, number] | 'scott' | 'paper';
  /** The kernel's correlation, or `sample` for that of the data. Default 0. */
  correlation?: number | 'sample';
}

/** A local maximum of a density of two variables. Its prominence is read from a grid of a third of the bandwidth. */
export interface Mode2d extends Mode {
  readonly y: number;
}

/** A density estimate of two variables. */
export interface Kde2d {
  readonly bandwidth: readonly [number, number];
  readonly correlation: number;
  /** How many pairs with a missing value were left out. */
  readonly omitted: number;
  pdf(x: number, y: number): number;
  /** The exact density on a square grid (default 64 a side): that of `x[i]` and `y[j]` is at `j * size + i`. */
  grid(size?: number): { x: Float64Array; y: Float64Array; density: Float64Array };
  /** The local maxima, tallest first. */
  modes(options?: ModeOptions): Mode2d[];
}

// Each kernel's squared half-width in deviations, and its height with u and v in half-widths.
const KERNELS: Record<string, readonly [number, (u: number, v: number) => number]> = {
  gaussian: [81, (u, v) => (81 * Math.exp(-40.5 * (u * u + v * v))) / (2 * Math.PI)],
  epanechnikov: [6, (u, v) => (2 / Math.PI) * Math.max(0, 1 - u * u - v * v)],
  epanechnikovProduct: [5, (u, v) => (9 / 16) * Math.max(0, 1 - u * u) * Math.max(0, 1 - v * v)],
};
const MOST_PROBES = 300;

type Surface = (x: number, y: number) => number;

function heightsOn(pdf: Surface, x: ArrayLike<number>, y: ArrayLike<number>): Float64Array {
  return new Float64Array(x.length * y.length).map((_, at) => pdf(x[at % x.length], y[Math.floor(at / x.length)]));
}

// Floods the grid from the top. Where two hills meet, the lower one's prominence is settled.
function hillsOf(heights: Float64Array, width: number): Map<number, number> {
  const [saddles, parent] = [new Map<number, number>(), new Int32Array(heights.length).fill(-1)];
  const summit = (cell: number): number => (parent[cell] === cell ? cell : summit(parent[cell]));
  for (const cell of range(heights.length)
    .filter((at) => heights[at] > 0)
    .sort((a, b) => heights[b] - heights[a])) {
    const around = [-width, 0, width].flatMap((dy) =>
      [-1, 0, 1].filter((dx) => (cell % width) + dx >= 0 && (cell % width) + dx < width).map((dx) => cell + dy + dx),
    );
    const [top = cell, ...lower] = [...new Set(around.filter((at) => parent[at] >= 0).map(summit))].sort(
      (a, b) => heights[b] - heights[a],
    );
    parent[cell] = top;
    if (top === cell) saddles.set(cell, 0);
    for (const hill of lower) {
      saddles.set(hill, heights[cell]);
      parent[hill] = top;
    }
  }
  return saddles;
}

function findModes2d(pdf: Surface, columns: readonly Float64Array[], bandwidth: readonly number[]): Mode2d[] {
  const [xs, ys] = columns.map((values, axis) => {
    const places = placesNear(values.toSorted(), bandwidth[axis], bandwidth[axis] / 3);
    return places.filter((_, i) => i % Math.ceil(places.length / MOST_PROBES) === 0);
  });
  const modes = Array.from(hillsOf(heightsOn(pdf, xs, ys), xs.length), ([cell, saddle]) => {
    let [x, y] = [xs[cell % xs.length], ys[Math.floor(cell / xs.length)]];
    for (let round = 0; round < 12; round++) {
      x = findPeak((at) => pdf(at, y), x - bandwidth[0] / 3, x + bandwidth[0] / 3);
      y = findPeak((at) => pdf(x, at), y - bandwidth[1] / 3, y + bandwidth[1] / 3);
    }
    return { x, y, density: pdf(x, y), prominence: pdf(x, y) - saddle };
  });
  return modes.sort((a, b) => b.density - a.density);
}

function completePairs(given: readonly ArrayLike<number | null>[], options: MissingOption): Float64Array[] {
  for (const values of given) checkOption('kde2d', 'x and y', values, aList());
  if (given[0].length !== given[1].length)
    throw new DxError('BAD_DATA', `kde2d: x has ${given[0].length} values and y has ${given[1].length}.`);
  const paired = given.map((values, axis) =>
    Array.from(values, (value, i) => (isAbsent(given[1 - axis][i]) ? null : value)),
  );
  const [x, y] = paired.map((values) => checkSample('kde2d', values, options).values);
  const order = range(x.length).sort((a, b) => x[a] - x[b]);
  return [x, y].map((values) => Float64Array.from(order, (i) => values[i]));
}

/** A kernel density estimate of two variables. */
export function kde2d(
  first: ArrayLike<number | null>,
  second: ArrayLike<number | null>,
  options: Kde2dOptions = {},
): Kde2d {
  const {
    kernel = 'gaussian',
    bandwidth: rule = 'scott',
    correlation: tilt = 0,
  } = checkOptions('kde2d', options, {
    kernel: oneOf(...Object.keys(KERNELS)),
    bandwidth: either(oneOf('scott', 'paper'), listOf(positiveNumber(), 2)),
    correlation: either(
      oneOf('sample'),
      numberThat('a number between -1 and 1', (value) => Math.abs(value) < 1),
    ),
    missing: aMissingRule(),
  });
  const [x, y] = completePairs([first, second], options);
  const n = x.length;
  const [sx, sy] = [x, y].map((values) => (extent(values)[0] < extent(values)[1] ? Math.sqrt(variance(values)) : 0));
  const factor =
    n ** (-1 / 6) *
    (rule === 'paper' ? 2.2 / Math.sqrt(KERNELS[kernel === 'gaussian' ? 'epanechnikov' : kernel][0]) : 1);
  const bandwidth = typeof rule === 'string' ? ([sx * factor, sy * factor] as const) : rule;
  const [mx, my] = [mean(x), mean(y)];
  const correlation =
    tilt === 'sample'
      ? x.reduce((total, value, i) => total + (value - mx) * (y[i] - my), 0) / ((n - 1) * sx * sy)
      : tilt;
  if (!(bandwidth[0] > 0 && bandwidth[1] > 0 && Math.abs(correlation) < 1 - 1e-12)) {
    throw new DxError('NO_SPREAD', 'kde2d: the points lie on one line. Give "bandwidth" and "correlation" as numbers.');
  }

  const [squaredReach, height] = KERNELS[kernel];
  const [a, b] = bandwidth.map((deviation) => deviation * Math.sqrt(squaredReach));
  const narrowing = Math.sqrt(1 - correlation ** 2);
  const pdf: Surface = (atX, atY) => {
    let total = Number.isNaN(atX + atY) ? NaN : 0;
    for (let i = countBelow(x, atX - a); i < n && x[i] < atX + a; i++) {
      const u = (atX - x[i]) / a;
      const v = ((atY - y[i]) / b - correlation * u) / narrowing;
      if (Math.abs(v) < 1) total += height(u, v);
    }
    return total / (n * a * b * narrowing);
  };
  const grid = (size = 64): ReturnType<Kde2d['grid']> => {
    checkOption('grid', 'size', size, wholeNumber(2, 4096));
    const [xs, ys] = [x, y].map((values, axis) => {
      const [[least, greatest], margin] = [extent(values), 3 * bandwidth[axis]];
      return new Float64Array(size).map((_, i) => least - margin + (i * (greatest - least + 2 * margin)) / (size - 1));
    });
    return { x: xs, y: ys, density: heightsOn(pdf, xs, ys) };
  };
  const modes: Kde2d['modes'] = (modeOptions = {}) => prominent(modeOptions, () => findModes2d(pdf, [x, y], bandwidth));
  return { bandwidth, correlation, omitted: first.length - n, pdf, grid, modes };
}
