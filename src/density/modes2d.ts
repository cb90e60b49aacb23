import { range } from '../core/arrays.js';
import { findPeak } from '../optimize/root.js';
import { type Mode, placesNear } from './modes.js';
import type { Surface } from './surface.js';

/** A local maximum of a density of two variables. Its prominence is read from a grid of a third of the bandwidth. */
export interface Mode2d extends Mode {
  readonly y: number;
}

const MOST_PROBES = 300;
const MOST_ROUNDS = 12;
// In bandwidths. A peak is too flat to be placed much better.
const SETTLED = 1e-6;

// Floods the grid from the top. Where two hills meet, the lower one's prominence is settled.
function hillsOf(heights: Float64Array, width: number): Map<number, number> {
  const saddles = new Map<number, number>();
  const parent = new Int32Array(heights.length).fill(-1);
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

/** Every local maximum of a surface near some points, tallest first. */
export function findModes2d(
  { pdf, heightsOn }: Surface,
  columns: readonly Float64Array[],
  bandwidth: readonly number[],
): Mode2d[] {
  const [xs, ys] = columns.map((values, axis) => {
    const places = placesNear(values.toSorted(), bandwidth[axis], bandwidth[axis] / 3);
    return places.filter((_, i) => i % Math.ceil(places.length / MOST_PROBES) === 0);
  });
  const modes = Array.from(hillsOf(heightsOn(xs, ys), xs.length), ([cell, saddle]) => {
    let x = xs[cell % xs.length];
    let y = ys[Math.floor(cell / xs.length)];
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const lastX = x;
      const lastY = y;
      x = findPeak((at) => pdf(at, y), x - bandwidth[0] / 3, x + bandwidth[0] / 3);
      y = findPeak((at) => pdf(x, at), y - bandwidth[1] / 3, y + bandwidth[1] / 3);
      if (Math.hypot((x - lastX) / bandwidth[0], (y - lastY) / bandwidth[1]) < SETTLED) break;
    }
    const density = pdf(x, y);
    return { x, y, density, prominence: density - saddle };
  });
  return modes.sort((a, b) => b.density - a.density);
}
