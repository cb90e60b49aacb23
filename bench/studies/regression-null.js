// How often a column with no effect gets p < 0.05, in simulated studies. It should be about 5%.
import { classWeights, dataset, fit, logisticRegression } from 'dxlearn';
import { draws } from '../support/data.js';

const STUDIES = 2000;
const { uniform, normal } = draws('regression null');
const coin = (logOdds) => Number(uniform() < 1 / (1 + Math.exp(-logOdds)));

// The first column and the risk are both mostly the patient's own, and unrelated.
function visits(patients, each) {
  const people = Array.from({ length: patients }, () => ({ level: normal(), risk: 2 * normal() }));
  const group = people.flatMap((_, id) => new Array(each).fill(id));
  const rows = group.map((id) => [people[id].level + 0.3 * normal(), normal()]);
  return { rows, group, outcome: group.map((id) => coin(people[id].risk)) };
}

function rareCases(count) {
  const rows = Array.from({ length: count }, () => [normal(), normal()]);
  return { rows, outcome: rows.map(() => coin(-2.2)) };
}

async function study(name, recipe, simulate) {
  let significant = 0;
  for (let run = 0; run < STUDIES; run++) {
    const { rows, ...options } = simulate();
    const model = await fit(recipe, dataset(rows, options));
    significant += Number(model.step('logisticRegression').pValues[1] < 0.05);
  }
  console.log(`${name} | ${((100 * significant) / STUDIES).toFixed(1)}%`);
}

const plain = logisticRegression();
await study('60 patients x 5 visits, group not given', plain, () => ({ ...visits(60, 5), group: false }));
for (const patients of [10, 20, 49, 50, 100, 200])
  await study(`${patients} patients x 5 visits, with group`, plain, () => visits(patients, 5));
for (const count of [150, 300, 1000])
  await study(`${count} rows, 10% cases, classWeights`, classWeights(plain), () => rareCases(count));
