// Keeps an estimate within known bounds: by a change of scale that removes them, or by reflection.
import { DxError } from '../core/errors.js';
import { type Points, sortPoints } from './points.js';

/** The least and greatest possible value. Either may be infinite. */
export type Bounds = readonly [number, number];

/** The scale on which a density is estimated. */
export interface Scale {
  readonly bounds: Bounds;
  /** The bounds on the working scale, at which mass is reflected. */
  readonly walls: Bounds;
  readonly forward: (t: number) => number;
  readonly back: (z: number) => number;
  /** ln(dz/dt), at z. */
  readonly logSlope: (z: number) => number;
}

/** The working scale for a transform and bounds. */
export function scaleOf(transform: 'log' | 'logit' | undefined, given: Bounds | undefined): Scale {
  const bounds = given ?? [transform ? 0 : -Infinity, transform === 'logit' ? 1 : Infinity];
  const [low, high] = bounds;
  if (!transform) return { bounds, walls: bounds, forward: (t) => t, back: (z) => z, logSlope: () => 0 };
  if (!Number.isFinite(transform === 'log' ? low : high - low))
    throw new DxError('BAD_OPTION', `kde: the ${transform} transform needs finite "bounds".`, { option: 'bounds' });
  if (transform === 'log') {
    return {
      bounds,
      walls: [-Infinity, Math.log(high - low)],
      forward: (t) => Math.log(t - low),
      back: (z) => low + Math.exp(z),
      logSlope: (z) => -z,
    };
  }
  return {
    bounds,
    walls: [-Infinity, Infinity],
    forward: (t) => Math.log((t - low) / (high - t)),
    back: (z) => low + (high - low) / (1 + Math.exp(-z)),
    logSlope: (z) => Math.abs(z) + 2 * Math.log1p(Math.exp(-Math.abs(z))) - Math.log(high - low),
  };
}

/** The points, with every mirror image of them that lies within `reach` of the walls. */
export function reflect(points: Points, [low, high]: Bounds, reach: number): Points {
  if (low === -Infinity && high === Infinity) return points;
  const x = Array.from(points.x);
  const weights = Array.from(points.weights);
  points.x.forEach((value, i) => {
    for (const walls of [
      [low, high],
      [high, low],
    ]) {
      let image = 2 * walls[0] - value;
      for (let bounce = 1; Number.isFinite(image) && image > low - reach && image < high + reach; bounce++) {
        x.push(image);
        weights.push(points.weights[i]);
        // The next image is that of the opposite side's last one, a whole width further out.
        image =
          bounce % 2 === 1
            ? value + (bounce + 1) * (walls[0] - walls[1])
            : 2 * walls[0] - value + bounce * (walls[0] - walls[1]);
      }
    }
  });
  return sortPoints(new Float64Array(x), new Float64Array(weights));
}
