// Each point's nearest neighbours: exactly in a small table, and by random projection trees (Dasgupta and Freund
// 2008) in a large one.
import { range } from '../core/arrays.js';
import { type Random, randomIndex } from '../core/random.js';
import type { Stages } from './in-stages.js';

/** Points, one after another, each with `width` coordinates. */
export interface Points {
  readonly values: Float32Array;
  readonly count: number;
  readonly width: number;
}

/** For each point, its `NEIGHBOURS` nearest so far, nearest first. */
export interface Neighbours {
  readonly points: Int32Array;
  readonly squaredDistances: Float32Array;
}

/** How many neighbours are kept for each point. */
export const NEIGHBOURS = 16;

/** Up to this many points, one search compares every pair. */
export const MOST_EXACT = 1500;

const LEAF_SIZE = 64;

/** The lists of `count` points before any search. */
export function noNeighbours(count: number): Neighbours {
  return {
    points: new Int32Array(count * NEIGHBOURS).fill(-1),
    squaredDistances: new Float32Array(count * NEIGHBOURS).fill(Infinity),
  };
}

/** The squared distance between two points. */
export function squaredDistance({ values, width }: Points, a: number, b: number): number {
  let total = 0;
  for (let i = a * width, j = b * width, end = i + width; i < end; i++, j++) {
    const gap = values[i] - values[j];
    total += gap * gap;
  }
  return total;
}

function offer({ points, squaredDistances }: Neighbours, point: number, other: number, distance: number): void {
  const first = point * NEIGHBOURS;
  let at = first + NEIGHBOURS - 1;
  if (distance >= squaredDistances[at]) return;
  for (let i = first; i < at; i++) if (points[i] === other) return;
  for (; at > first && squaredDistances[at - 1] > distance; at--) {
    squaredDistances[at] = squaredDistances[at - 1];
    points[at] = points[at - 1];
  }
  squaredDistances[at] = distance;
  points[at] = other;
}

function compareWithEarlier(points: Points, leaf: Int32Array, index: number, found: Neighbours): void {
  for (let i = 0; i < index; i++) {
    const distance = Math.fround(squaredDistance(points, leaf[index], leaf[i]));
    offer(found, leaf[index], leaf[i], distance);
    offer(found, leaf[i], leaf[index], distance);
  }
}

// Moves the points that are nearer to one random point than to another to the front, and says how many they are.
function splitPart({ values, width }: Points, part: Int32Array, random: Random): number {
  const a = width * part[randomIndex(random, part.length)];
  const b = width * part[randomIndex(random, part.length)];
  const direction = new Float64Array(width).map((_, i) => values[a + i] - values[b + i]);
  const middle = direction.reduce((total, step, i) => total + (step * (values[a + i] + values[b + i])) / 2, 0);
  let front = 0;
  for (let index = 0; index < part.length; index++) {
    const point = part[index];
    let projection = 0;
    for (let i = 0, at = point * width; i < width; i++) projection += direction[i] * values[at + i];
    if (projection <= middle) continue;
    part[index] = part[front];
    part[front++] = point;
  }
  return front > 0 && front < part.length ? front : part.length >> 1;
}

/** Improves the lists by one tree. */
export function* searchOnce(points: Points, found: Neighbours, random: Random): Stages<void> {
  const parts = [range(points.count)];
  for (let part = parts.pop(); part; part = parts.pop()) {
    if (part.length > LEAF_SIZE && points.count > MOST_EXACT) {
      const front = splitPart(points, part, random);
      parts.push(part.subarray(0, front), part.subarray(front));
      yield;
      continue;
    }
    for (let index = 1; index < part.length; index++) {
      compareWithEarlier(points, part, index, found);
      if (index % LEAF_SIZE === 0) yield;
    }
  }
}
