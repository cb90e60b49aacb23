import { extent, sum } from '../core/arrays.js';
import { countBelow } from '../core/quantile.js';
import { gaussianKernels } from '../kernels/gaussian.js';
import { withWorkspace } from '../kernels/workspace.js';
import type { Points } from './points.js';
import { SERIES_FROM, SERIES_REACH, seriesSum } from './series.js';

/** The shape of a kernel. */
export type KernelName = 'gaussian' | 'epanechnikov' | 'triangular' | 'rectangular' | 'biweight' | 'triweight';

/** A kernel at a bandwidth, which is its standard deviation. */
export interface Smoother {
  readonly kernel: KernelName;
  readonly bandwidth: number;
}

/** Each kernel's squared half-width in standard deviations, and its height at u, for |u| < 1. */
export const COMPACT_KERNELS: Record<Exclude<KernelName, 'gaussian'>, readonly [number, (u: number) => number]> = {
  epanechnikov: [5, (u) => 0.75 * (1 - u * u)],
  triangular: [6, (u) => 1 - Math.abs(u)],
  rectangular: [3, () => 0.5],
  biweight: [7, (u) => (15 / 16) * (1 - u * u) ** 2],
  triweight: [9, (u) => (35 / 32) * (1 - u * u) ** 3],
};

/** How far a kernel reaches. A Gaussian is cut at so many deviations. */
export function reachOf({ kernel, bandwidth }: Smoother, deviations: number): number {
  return bandwidth * (kernel === 'gaussian' ? deviations : Math.sqrt(COMPACT_KERNELS[kernel][0]));
}

/**
 * Runs `work` with the function that gives the log of the weighted sum of kernels at a place. A Gaussian sum is taken
 * relative to its nearest point, so it stays exact in tails where the density itself underflows.
 */
export function withLogSum<Result>(
  { x, weights }: Points,
  smoother: Smoother,
  work: (logSum: (t: number) => number) => Result,
): Result {
  const { kernel, bandwidth } = smoother;
  if (kernel !== 'gaussian') {
    const reach = reachOf(smoother, 0);
    const height = COMPACT_KERNELS[kernel][1];
    return work((t) => {
      let total = 0;
      for (let i = countBelow(x, t - reach); i < x.length && x[i] <= t + reach; i++) {
        const u = (t - x[i]) / reach;
        if (Math.abs(u) < 1) total += weights[i] * height(u);
      }
      return Math.log(total / reach);
    });
  }
  const scale = Math.SQRT1_2 / bandwidth;
  // Beyond this exponent, all the other points together add less than 1e-14 of the nearest.
  const negligible = 33 + Math.log(sum(weights) / extent(weights)[0]);
  const bySeries = seriesSum({ x, weights }, scale);
  return withWorkspace(
    gaussianKernels,
    { places: x.length + 1, masses: x.length + 1 },
    (kernels, { places, masses }) => {
      places.set(x);
      masses.set(weights);
      return work((t) => {
        const next = countBelow(x, t);
        const shift = (scale * Math.min(t - (x[next - 1] ?? -Infinity), (x[next] ?? Infinity) - t)) ** 2;
        if (shift === Infinity) return -Infinity;
        const reach = Math.sqrt(shift + negligible) / scale;
        const from = Math.max(0, Math.min(next - 1, countBelow(x, t - reach)));
        const count = Math.min(x.length, Math.max(next + 1, countBelow(x, t + reach))) - from;
        if (count > SERIES_FROM && reach * scale < SERIES_REACH && Math.abs(t) * scale < 1e12) {
          return Math.log((bySeries(t, from, from + count) * scale) / Math.sqrt(Math.PI));
        }
        const total = kernels.sumGaussians(
          places.byteOffset + 8 * from,
          masses.byteOffset + 8 * from,
          8 * count,
          t,
          scale,
          shift,
        );
        return Math.log((total * scale) / Math.sqrt(Math.PI)) - shift;
      });
    },
  );
}
