import { draws } from './data.js';

/** Simulated rows of standard normal and skewed columns, with curves and an interaction in the log odds. */
export function simulateTabular(rowCount, columns, seed) {
  const { uniform, normal } = draws(`tabular ${seed}`);
  const rows = Array.from({ length: rowCount }, () =>
    Array.from({ length: columns }, (_, j) => (j % 3 === 2 ? Math.exp(normal()) : normal())),
  );
  const logOdds = (x) => x[0] - 0.7 * x[1] + 0.6 * Math.log(x[2]) + 0.8 * x[3] * x[4] + 0.5 * (x[6] ** 2 - 1);
  return { rows, outcome: rows.map((x) => Number(uniform() < 1 / (1 + Math.exp(-logOdds(x))))) };
}
