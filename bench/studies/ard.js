// How often ardSelector ranks four informative inputs first, in 20 simulated samples of standard normal inputs.
import { ardSelector, dataset, fit } from 'dxlearn';
import { draws } from '../support/data.js';

const SAMPLES = 20;
const contrast = ([a, b, c, d]) => a - b + c - d;
const SCENARIOS = [
  ['1.5 (x1 - x2 + x3 - x4)', 300, 16, (x) => 1.5 * contrast(x)],
  ['1.5 (x1 - x2 + x3 - x4)', 76, 10, (x) => 1.5 * contrast(x)],
  ['0.45 (x1 - x2 + x3 - x4)', 400, 12, (x) => 0.45 * contrast(x)],
  ['3 x1 x2 + 1.5 x3 + 1.5 (x4² - 1)', 300, 12, ([a, b, c, d]) => 3 * a * b + 1.5 * c + 1.5 * (d * d - 1)],
];

for (const [formula, rows, columns, logOdds] of SCENARIOS) {
  let first = 0;
  let informative = 0;
  let noise = 0;
  for (let seed = 1; seed <= SAMPLES; seed++) {
    const { uniform, normal } = draws(`ard ${seed}`);
    const matrix = Array.from({ length: rows }, () => Array.from({ length: columns }, normal));
    const data = dataset(matrix, { outcome: matrix.map((x) => uniform() < 1 / (1 + Math.exp(-logOdds(x)))) });
    const { relevance, selected } = (await fit(ardSelector(), data, { seed })).step('ardSelector');
    const found = data.table.names.slice(0, 4).filter((name) => selected.includes(name)).length;
    first += Math.min(...relevance.slice(0, 4)) > Math.max(...relevance.slice(4));
    informative += found;
    noise += selected.length - found;
  }
  const kept = `kept ${informative / SAMPLES} of them and ${noise / SAMPLES} others`;
  console.log(`${formula} | ${rows} x ${columns} | first in ${first} of ${SAMPLES} | ${kept}`);
}
