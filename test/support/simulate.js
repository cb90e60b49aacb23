import { dataset, tableFromMatrix } from 'dxlearn';
import { createRandom } from '../../src/core/random.js';

/** A standard normal draw (Box-Muller). */
export function randomNormal(random) {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** Simulated standard normal features x0, x1, …, and an outcome whose log odds are a function of the row. */
export function simulate({ rows = 80, columns = 4, logOdds = (x) => 2 * x[0] - 2 * x[1], seed = 1, group } = {}) {
  const random = createRandom(`simulate ${seed}`);
  const matrix = Array.from({ length: rows }, () => Array.from({ length: columns }, () => randomNormal(random)));
  const outcome = matrix.map((x) => Number(random() < 1 / (1 + Math.exp(-logOdds(x)))));
  return dataset(tableFromMatrix(matrix), { outcome, group });
}

/** Simulated patients as they really come: raw units, gaps, and a categorical column. */
export function simulatePatients({ rows = 80, seed = 1 } = {}) {
  const { table, outcome } = simulate({ rows, seed });
  const records = table.toRows().map(({ x0, x1, x2, x3 }, row) => ({
    crp: row % 9 === 4 ? null : 5 * Math.exp(x0),
    platelets: 250_000 + 40_000 * x1,
    age: Math.round(50 + 10 * x2),
    genotype: row % 11 === 3 ? null : ['AA', 'AG', 'GG'][(x3 > -0.5) + (x3 > 0.5)],
    diagnosis: outcome[row] ? 'case' : 'control',
  }));
  return dataset(records, { outcome: 'diagnosis', positive: 'case' });
}

/** Simulated clonal families of antibodies. Each family's label is a coin toss, so nothing carries over to a new one. */
export function simulateClones({ families = 30, size = 5, seed = 1 } = {}) {
  const random = createRandom(`clones ${seed}`);
  const residue = () => 'ARNDCQEGHILKMFPSTWYV'[Math.floor(20 * random())];
  const records = Array.from({ length: families }).flatMap(() => {
    const [heavy, light] = [40, 30].map((length) => Array.from({ length: length + Math.floor(4 * random()) }, residue));
    const binds = Number(random() < 0.5);
    const mutated = (chain) => chain.map((letter) => (random() < 0.03 ? residue() : letter)).join('');
    return Array.from({ length: size }, () => ({ heavy: mutated(heavy), light: mutated(light), binds }));
  });
  return dataset(records, { outcome: 'binds' });
}
