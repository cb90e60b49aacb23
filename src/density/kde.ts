import { sum } from '../core/arrays.js';
import { DxError } from '../core/errors.js';
import {
  aList,
  aRange,
  checkOption,
  checkOptions,
  either,
  nonNegativeNumber,
  oneOf,
  positiveNumber,
  wholeNumber,
} from '../core/options.js';
import { aMissingRule, checkSample, isAbsent, type MissingOption, type Vectorised, vectorise } from '../core/sample.js';
import { aBandwidthRule, applyRule, type BandwidthRule, spreadOf } from './bandwidth.js';
import { COMPACT_KERNELS, type KernelName, reachOf, withLogSum } from './kernel-sum.js';
import { findModes, type Mode } from './modes.js';
import { binPoints, type Points, sortPoints } from './points.js';
import { type Bounds, reflect, type Scale, scaleOf } from './support.js';

/** Options of `kde`. */
export interface KdeOptions extends MissingOption {
  /** Default `gaussian`. */
  kernel?: KernelName;
  /** A rule, or the kernel's standard deviation, on the transformed scale if any. Default `nrd0`. Rules ignore weights. */
  bandwidth?: BandwidthRule | number;
  /** A weight of 0 or more for each value. */
  weights?: ArrayLike<number>;
  /** The least and greatest possible value. Mass that would spill is reflected, unless a transform removes the bound. */
  bounds?: Bounds;
  /** Estimate on the log of the distance from the lower bound (default 0), or the logit between both (default 0 and 1). */
  transform?: 'log' | 'logit';
}

/** Options of `modes`. */
export interface ModeOptions {
  /** Hide the modes whose prominence is under this share of the top density. Default 0.05. */
  minProminence?: number;
}

/** A density estimate of one variable. */
export interface Kde {
  readonly kernel: KernelName;
  readonly bandwidth: number;
  /** The rule that served: `nrd0` where the one asked for had no positive answer, and `given` for a number. */
  readonly rule: BandwidthRule | 'given';
  /** How many missing values were left out. */
  readonly omitted: number;
  /** The exact density. */
  readonly pdf: Vectorised;
  /** Its logarithm, which for a Gaussian kernel stays finite far into the tails. */
  readonly logPdf: Vectorised;
  /** The density at evenly spaced points (default 512). Over 1000 values are binned, which errs by under 0.1% of the peak. */
  grid(size?: number): { x: Float64Array; density: Float64Array };
  /** The local maxima, tallest first. */
  modes(options?: ModeOptions): Mode[];
}

const MOST_UNBINNED = 1000;
const BINS_PER_BANDWIDTH = { smooth: 32, kinked: 256 };

/** The modes that stand out. */
export function prominent<Found extends { density: number; prominence: number }>(
  options: ModeOptions,
  find: () => Found[],
): Found[] {
  const { minProminence = 0.05 } = checkOptions('modes', options, { minProminence: nonNegativeNumber() });
  return find().filter(({ prominence }, _, [top]) => prominence >= minProminence * top.density);
}

function checkWeights(x: ArrayLike<number | null>, weights: ArrayLike<number>): Float64Array {
  const list = Array.from(weights);
  const kept = new Float64Array(list.filter((_, i) => !isAbsent(x[i])));
  if (list.length === x.length && list.every(nonNegativeNumber().test) && sum(kept) > 0) return kept;
  throw new DxError('BAD_OPTION', 'kde: "weights" must hold a number of 0 or more for each value, not all of them 0.', {
    option: 'weights',
  });
}

function toScale(
  values: Float64Array,
  { bounds, forward }: Scale,
  { transform, bounds: given }: KdeOptions,
): Float64Array {
  if (!transform && !given) return values;
  const outside = values.find((value) => value < bounds[0] || value > bounds[1] || !Number.isFinite(forward(value)));
  if (outside === undefined) return values.map(forward);
  const where = transform ? `on or outside the bounds of the ${transform} transform` : 'outside the bounds';
  throw new DxError(
    'OUT_OF_SUPPORT',
    `kde: ${outside} lies ${where}, ${bounds.join(' and ')}. Widen "bounds"${transform ? ', or use them with no transform' : ''}.`,
    { option: 'bounds' },
  );
}

/** A kernel density estimate. */
export function kde(x: ArrayLike<number | null>, options: KdeOptions = {}): Kde {
  const { kernel = 'gaussian', bandwidth: asked = 'nrd0' } = checkOptions('kde', options, {
    kernel: oneOf('gaussian', ...Object.keys(COMPACT_KERNELS)),
    bandwidth: either(aBandwidthRule(), positiveNumber()),
    weights: aList(),
    bounds: aRange((end) => typeof end === 'number'),
    transform: oneOf('log', 'logit'),
    missing: aMissingRule(),
  });
  const { values, omitted } = checkSample('kde', x, options);
  const weights = options.weights && checkWeights(x, options.weights);
  const scale = scaleOf(options.transform, options.bounds);
  const z = toScale(values, scale, options);
  const summary = spreadOf(z);
  const { ends } = summary;
  const answer = typeof asked === 'number' ? asked : applyRule('kde', z, asked, summary);
  const smoother = { kernel, bandwidth: answer > 0 ? answer : applyRule('kde', z, 'nrd0', summary) };
  const logTotal = Math.log(weights ? sum(weights) : z.length);

  let sorted: Points | undefined;
  const exact = (): Points => (sorted ??= reflect(sortPoints(z, weights), scale.walls, reachOf(smoother, 9)));
  const binned = (): Points => {
    if (z.length <= MOST_UNBINNED) return exact();
    const step = smoother.bandwidth / BINS_PER_BANDWIDTH[kernel === 'gaussian' ? 'smooth' : 'kinked'];
    return reflect(binPoints(z, weights, step, ends), scale.walls, reachOf(smoother, 9));
  };
  const logDensities = (points: Points, places: Float64Array): Float64Array =>
    withLogSum(points, smoother, (logSum) =>
      places.map((t) => {
        const place = scale.forward(t);
        if (t >= scale.bounds[0] && t <= scale.bounds[1] && Number.isFinite(place))
          return logSum(place) - logTotal + scale.logSlope(place);
        return Number.isNaN(t) ? NaN : -Infinity;
      }),
    );

  const grid = (size = 512): ReturnType<Kde['grid']> => {
    checkOption('grid', 'size', size, wholeNumber(2, 1e7));
    const reach = reachOf(smoother, 4);
    const [from, to] = [Math.max(scale.walls[0], ends[0] - reach), Math.min(scale.walls[1], ends[1] + reach)].map(
      scale.back,
    );
    const places = new Float64Array(size).map((_, i) => Math.min(to, from + (i * (to - from)) / (size - 1)));
    // Binning would smear the rectangular kernel's steps.
    return { x: places, density: logDensities(kernel === 'rectangular' ? exact() : binned(), places).map(Math.exp) };
  };
  const allModes = (): Mode[] => {
    const points = binned();
    const density = (logSum: (z: number) => number) => (place: number) =>
      Math.exp(logSum(place) - logTotal + scale.logSlope(place));
    const found = withLogSum(points, smoother, (logSum) => findModes(points.x, smoother, scale.walls, density(logSum)));
    return found.map((mode) => ({ ...mode, x: scale.back(mode.x) }));
  };
  return {
    ...smoother,
    rule: typeof asked === 'number' ? 'given' : answer > 0 ? asked : 'nrd0',
    omitted,
    pdf: vectorise('pdf', (places) => logDensities(exact(), places).map(Math.exp)),
    logPdf: vectorise('logPdf', (places) => logDensities(exact(), places)),
    grid,
    modes: (modeOptions = {}) => prominent(modeOptions, allModes),
  };
}
