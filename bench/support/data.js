import { fileURLToPath } from 'node:url';
import alea from 'seedrandom/lib/alea.js';

/** Seeded uniform and standard normal draws, for simulated data. */
export function draws(seed) {
  const uniform = alea(String(seed));
  return { uniform, normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()) };
}

/** The path of a real data file that may not be copied into the repository. */
export const sharedData = (path) => fileURLToPath(new URL(`../../../shared/data/${path}`, import.meta.url));
