import { findPeak } from '../optimize/root.js';
import { reachOf, type Smoother } from './kernel-sum.js';
import type { Bounds } from './support.js';

/** A local maximum of a density. */
export interface Mode {
  readonly x: number;
  readonly density: number;
  /** How far one must come down from it to reach a taller mode; its whole height if there is none. */
  readonly prominence: number;
}

// Heights this close count as level, so that rounding makes no modes.
const LEVEL = 1e-13;

/** Evenly spaced places within `reach` of any of the sorted values, so that a gap in the data costs nothing. */
export function placesNear(sorted: Float64Array, reach: number, step: number): number[] {
  const places: number[] = [];
  for (const value of sorted) {
    const from = Math.max(value - reach, (places.at(-1) ?? -Infinity) + step);
    for (let k = 0; k * step <= value + reach - from; k++) places.push(from + k * step);
  }
  return places;
}

// A compact estimate is one polynomial between the places where a kernel starts, peaks or ends. Each piece is probed at
// its middle, and at the top of the parabola through its three heights: exactly the maximum for Epanechnikov's kernel.
function probes(
  x: Float64Array,
  smoother: Smoother,
  walls: Bounds,
  density: (z: number) => number,
): [number, number][] {
  const isGaussian = smoother.kernel === 'gaussian';
  const reach = reachOf(smoother, 4);
  const offsets = smoother.kernel === 'triangular' ? [-reach, 0, reach] : [-reach, reach];
  const knots = isGaussian
    ? placesNear(x, reach, smoother.bandwidth / 8)
    : offsets.flatMap((offset) => Array.from(x, (value) => value + offset));
  const inside = [...knots.filter((z) => z > walls[0] && z < walls[1]), ...walls.filter(Number.isFinite)];
  const found: [number, number][] = [];
  for (const z of new Float64Array(inside).sort()) {
    const [before, low] = found.at(-1) ?? [NaN, NaN];
    if (z - before < 1e-9 * reach) continue;
    const middle = (before + z) / 2;
    const high = density(z);
    if (found.length > 0) {
      const center = density(middle);
      const top = middle + ((z - before) * (high - low)) / (4 * (2 * center - low - high));
      const between =
        top > before && top < z && smoother.kernel === 'epanechnikov' ? [top, density(top)] : [middle, center];
      if (smoother.kernel === 'rectangular') found.pop();
      found.push(between as [number, number]);
    }
    found.push([z, high]);
  }
  return found;
}

/** Every local maximum of a density within the walls, tallest first. */
export function findModes(x: Float64Array, smoother: Smoother, walls: Bounds, density: (z: number) => number): Mode[] {
  const found = probes(x, smoother, walls, density);
  const isSmooth = smoother.kernel === 'gaussian' || smoother.kernel.endsWith('weight');
  const refine = (first: number, last: number, sign: number): [number, number] => {
    const middle = (found[first][0] + found[last][0]) / 2;
    if (!isSmooth || first === 0 || last === found.length - 1)
      return [last > first && first > 0 ? middle : found[first][0], found[first][1]];
    const z = findPeak((place) => sign * density(place), found[first - 1][0], found[last + 1][0]);
    return [z, density(z)];
  };
  const peaks: [number, number][] = [];
  // valleys[k] lies before peaks[k].
  const valleys = [0];
  for (let first = 0, last = 0; first < found.length; first = ++last) {
    const height = found[first][1];
    while (last + 1 < found.length && Math.abs(found[last + 1][1] - height) <= LEVEL * height) last++;
    const before = found[first - 1]?.[1] ?? 0;
    const after = found[last + 1]?.[1] ?? 0;
    if (height > before && height > after) peaks.push(refine(first, last, 1));
    else if (height < before && height < after) valleys[peaks.length] = refine(first, last, -1)[1];
  }
  const baseTowards = (peak: number, direction: number): number => {
    let lowest = Infinity;
    for (let other = peak + direction; peaks[other]; other += direction) {
      lowest = Math.min(lowest, valleys[direction > 0 ? other : other + 1] ?? 0);
      // Of two equally tall modes, the left one counts as taller.
      if (peaks[other][1] > peaks[peak][1] || (direction < 0 && peaks[other][1] === peaks[peak][1])) return lowest;
    }
    return 0;
  };
  return peaks
    .map(([z, height], peak) => ({
      x: z,
      density: height,
      prominence: height - Math.max(baseTowards(peak, -1), baseTowards(peak, 1)),
    }))
    .sort((a, b) => b.density - a.density);
}
