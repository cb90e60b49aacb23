import { dataset } from 'dxlearn';
import { draws } from './data.js';

/**
 * Simulated factors drawn from -1, -1/3, 1/3 and 1. Six, at shuffled positions, are `causal`: the log odds are
 * `strength` times 1.5 (a - b + c - d) + 4 e f.
 */
export function simulateFactors(seed, { rowCount = 2341, columnCount = 63, strength = 1 } = {}) {
  const { uniform } = draws(`factors ${seed}`);
  const level = () => -1 + (2 * Math.floor(4 * uniform())) / 3;
  const rows = Array.from({ length: rowCount }, () => Array.from({ length: columnCount }, level));
  const keys = rows[0].map(uniform);
  const positions = [...keys.keys()].sort((a, b) => keys[a] - keys[b]).slice(0, 6);
  const outcome = rows.map((row) => {
    const [a, b, c, d, e, f] = positions.map((position) => row[position]);
    return Number(uniform() < 1 / (1 + Math.exp(-strength * (1.5 * (a - b + c - d) + 4 * e * f))));
  });
  return { rows, outcome, data: dataset(rows, { outcome }), causal: positions.map((position) => `x${position}`) };
}
