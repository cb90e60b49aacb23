// Sums of kernels over points in the plane.
import { countBelow } from '../core/quantile.js';

/** The shape of a kernel of two variables. */
export type Kernel2dName = 'gaussian' | 'epanechnikov' | 'epanechnikovProduct';

/** A density of two variables. */
export interface Surface {
  pdf(x: number, y: number): number;
  /** The density at each pair of some rising places; x runs fastest. */
  heightsOn(x: ArrayLike<number>, y: ArrayLike<number>): Float64Array;
}

interface Kernel2d {
  /** Its squared half-width, in deviations. */
  readonly squaredReach: number;
  /** Its height, with u and v in half-widths. */
  height(u: number, v: number): number;
}

/** The kernels. */
export const KERNELS_2D: Readonly<Record<Kernel2dName, Kernel2d>> = {
  gaussian: { squaredReach: 81, height: (u, v) => (81 * Math.exp(-40.5 * (u * u + v * v))) / (2 * Math.PI) },
  epanechnikov: { squaredReach: 6, height: (u, v) => (2 / Math.PI) * Math.max(0, 1 - u * u - v * v) },
  epanechnikovProduct: {
    squaredReach: 5,
    height: (u, v) => (9 / 16) * Math.max(0, 1 - u * u) * Math.max(0, 1 - v * v),
  },
};

/** The density of some points, which are in order of x. */
export function surfaceOf(
  x: Float64Array,
  y: Float64Array,
  kernel: Kernel2dName,
  bandwidth: readonly number[],
  correlation: number,
): Surface {
  const { squaredReach, height } = KERNELS_2D[kernel];
  const [a, b] = bandwidth.map((deviation) => deviation * Math.sqrt(squaredReach));
  const narrowing = Math.sqrt(1 - correlation ** 2);
  const divisor = x.length * a * b * narrowing;
  const pdf: Surface['pdf'] = (atX, atY) => {
    let total = Number.isNaN(atX + atY) ? NaN : 0;
    for (let i = countBelow(x, atX - a); i < x.length && x[i] < atX + a; i++) {
      const u = (atX - x[i]) / a;
      const v = ((atY - y[i]) / b - correlation * u) / narrowing;
      if (Math.abs(v) < 1) total += height(u, v);
    }
    return total / divisor;
  };
  const byPlaces: Surface['heightsOn'] = (xs, ys) =>
    new Float64Array(xs.length * ys.length).map((_, at) => pdf(xs[at % xs.length], ys[Math.floor(at / xs.length)]));
  // A kernel that is a product of its two sections needs only those worked out for each point.
  const bySections: Surface['heightsOn'] = (xs, ys) => {
    const heights = new Float64Array(xs.length * ys.length);
    const section = new Float64Array(xs.length);
    const unit = height(0, 0) * divisor;
    for (let point = 0; point < x.length; point++) {
      const from = countBelow(xs, x[point] - a);
      const to = countBelow(xs, x[point] + a);
      for (let i = from; i < to; i++) section[i] = height((xs[i] - x[point]) / a, 0);
      for (let j = countBelow(ys, y[point] - b); j < ys.length && ys[j] < y[point] + b; j++) {
        const factor = height(0, (ys[j] - y[point]) / b) / unit;
        for (let i = from, start = j * xs.length; i < to; i++) heights[start + i] += factor * section[i];
      }
    }
    return heights;
  };
  return { pdf, heightsOn: correlation === 0 && kernel !== 'epanechnikov' ? bySections : byPlaces };
}
