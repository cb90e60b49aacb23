import { dataset, tableFromMatrix } from 'dxlearn';
import { draws } from './data.js';

// Two unit normals this far apart have a ROC area of 0.8.
const SEPARATION = Math.SQRT2 * 0.8416212335729143;
const INFORMATIVE = 5;
const SHARED_BY_VISITS = 0.8;

/**
 * Simulated patients, each positive with probability 0.5, with normal features. With `signal`, the first five differ
 * by class, for a best possible area of 0.8. A patient's `visits` are rows that correlate at 0.8, and form a group.
 */
export function simulatedPatients({ rows, features, signal, visits = 1 }, seed) {
  const { uniform, normal } = draws(seed);
  const values = new Float64Array(rows * features);
  const outcome = new Float64Array(rows);
  const shared = visits > 1 ? SHARED_BY_VISITS : 1;
  for (let first = 0; first < rows; first += visits) {
    outcome.fill(Number(uniform() < 0.5), first, first + visits);
    for (let column = 0; column < features; column++) {
      const shift = signal && column < INFORMATIVE ? (outcome[first] * SEPARATION) / Math.sqrt(INFORMATIVE) : 0;
      const usual = shift + Math.sqrt(shared) * normal();
      for (let row = first; row < first + visits; row++) {
        values[column * rows + row] = usual + (visits > 1 ? Math.sqrt(1 - shared) * normal() : 0);
      }
    }
  }
  const group = visits > 1 ? outcome.map((_, row) => Math.floor(row / visits)) : undefined;
  return dataset(tableFromMatrix(values, { rowCount: rows, order: 'columns' }), { outcome, group });
}

/**
 * Simulated patients of three classes with the given `shares`. With `signal`, each class raises a feature of its own,
 * or if they are `ordered`, each grade raises the first five.
 */
export function simulatedClasses({ rows, features, signal, shares, ordered = false, visits = 1 }, seed) {
  const { uniform, normal } = draws(seed);
  const values = new Float64Array(rows * features);
  const outcome = new Float64Array(rows);
  const shared = visits > 1 ? SHARED_BY_VISITS : 1;
  for (let first = 0; first < rows; first += visits) {
    const draw = uniform();
    const label = Number(draw >= shares[0]) + Number(draw >= shares[0] + shares[1]);
    outcome.fill(label, first, first + visits);
    for (let column = 0; column < features; column++) {
      const steps = ordered ? (column < INFORMATIVE ? label / Math.sqrt(INFORMATIVE) : 0) : Number(column === label);
      const usual = (signal ? steps * SEPARATION : 0) + Math.sqrt(shared) * normal();
      for (let row = first; row < first + visits; row++) {
        values[column * rows + row] = usual + (visits > 1 ? Math.sqrt(1 - shared) * normal() : 0);
      }
    }
  }
  const group = visits > 1 ? outcome.map((_, row) => Math.floor(row / visits)) : undefined;
  const table = tableFromMatrix(values, { rowCount: rows, order: 'columns' });
  return dataset(table, { outcome, group, classes: [0, 1, 2], ordered });
}

/** Such as "80x5 signal" or "160x5 noise, 4 visits". */
export function scenarioName({ rows, features, signal, visits }) {
  return `${rows}x${features} ${signal ? 'signal' : 'noise'}${visits ? `, ${visits} visits` : ''}`;
}
