// On simulated noise, a search's own score flatters and the nested AUC does not. `node bench/studies/search-noise.js`
import { crossValidate, fit, gaMlp, gaSelector, mlp, pdmSelector, pipeline } from 'dxlearn';
import { simulateFactors } from '../support/factors.js';

const SEEDS = 20;
const evolution = { population: 20, generations: 10, metric: 'auc' };
const network = mlp({ hidden: 4, decay: 1 });
const recipes = {
  pdmSelector: pipeline(pdmSelector({ metric: 'auc' }), network),
  gaSelector: pipeline(gaSelector(evolution), network),
  gaMlp: gaMlp({ ...evolution, epochs: 50 }),
};

for (const [kind, recipe] of Object.entries(recipes)) {
  let own = 0;
  let nested = 0;
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { data } = simulateFactors(seed, { rowCount: 150, columnCount: 15, strength: 0 });
    own += (await fit(recipe, data, { seed })).step(kind).searchScore / SEEDS;
    nested += (await crossValidate(recipe, data, { folds: 3, seed })).metrics.auc.estimate / SEEDS;
  }
  console.log(`${kind} | the search's own AUC ${own.toFixed(3)} | nested AUC ${nested.toFixed(3)}`);
  if (nested < 0.45 || nested > 0.55) process.exitCode = 1;
}
