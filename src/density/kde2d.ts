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
import { aMissingRule, checkSample, isAbsent, type MissingOption } from '../core/sample.js';
import { type ModeOptions, prominent } from './kde.js';
import { findModes2d, type Mode2d } from './modes2d.js';
import { KERNELS_2D, type Kernel2dName, surfaceOf } from './surface.js';

/** Options of `kde2d`. */
export interface Kde2dOptions extends MissingOption {
  /** Default `gaussian`. `epanechnikov` is the radial kernel. */
  kernel?: Kernel2dName;
  /** The kernel's standard deviation along each variable; or `scott` (the default), s n^(-1/6); or `paper`, a half-width of 2.2 times that. */
  bandwidth?: readonly [number, number] | 'scott' | 'paper';
  /** The kernel's correlation, or `sample` for that of the data. Default 0. */
  correlation?: number | 'sample';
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
    kernel: oneOf(...Object.keys(KERNELS_2D)),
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
    (rule === 'paper' ? 2.2 / Math.sqrt(KERNELS_2D[kernel === 'gaussian' ? 'epanechnikov' : kernel].squaredReach) : 1);
  const bandwidth = typeof rule === 'string' ? ([sx * factor, sy * factor] as const) : rule;
  const mx = mean(x);
  const my = mean(y);
  const correlation =
    tilt === 'sample'
      ? x.reduce((total, value, i) => total + (value - mx) * (y[i] - my), 0) / ((n - 1) * sx * sy)
      : tilt;
  if (!(bandwidth[0] > 0 && bandwidth[1] > 0 && Math.abs(correlation) < 1 - 1e-12)) {
    throw new DxError(
      'NO_SPREAD',
      'kde2d: the points lie on one line. Give "bandwidth" and "correlation" as numbers.',
      { option: 'bandwidth' },
    );
  }

  const surface = surfaceOf(x, y, kernel, bandwidth, correlation);
  const grid = (size = 64): ReturnType<Kde2d['grid']> => {
    checkOption('grid', 'size', size, wholeNumber(2, 4096));
    const [xs, ys] = [x, y].map((values, axis) => {
      const [least, greatest] = extent(values);
      const margin = 3 * bandwidth[axis];
      return new Float64Array(size).map((_, i) => least - margin + (i * (greatest - least + 2 * margin)) / (size - 1));
    });
    return { x: xs, y: ys, density: surface.heightsOn(xs, ys) };
  };
  const modes: Kde2d['modes'] = (modeOptions = {}) =>
    prominent(modeOptions, () => findModes2d(surface, [x, y], bandwidth));
  return { bandwidth, correlation, omitted: first.length - n, pdf: surface.pdf, grid, modes };
}
