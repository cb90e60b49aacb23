import { range } from '../core/arrays.js';
import { numberGroups } from '../data/groups.js';

/** Smaller groups are patients or families, and larger ones batches or sites. */
export const LEAST_BATCH_SIZE = 8;

/** Each row's group, once the groups of each linked pair of rows are one. */
export function joinGroups(group: Int32Array, links: Iterable<readonly [number, number]>): Int32Array {
  const own = numberGroups(group);
  const parent = range(own.length);
  const rootOf = (start: number): number => {
    let node = start;
    while (parent[node] !== node) {
      parent[node] = parent[parent[node]];
      node = parent[node];
    }
    return node;
  };
  for (const [a, b] of links) parent[rootOf(own[a])] = rootOf(own[b]);
  return numberGroups(own.map(rootOf));
}
