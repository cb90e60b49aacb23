// Do the searches, with their defaults, find six causal factors among 63 simulated ones? Two of the six act only
// together. `node bench/studies/search-recovery.js [pdm] [ga]`
import { fit, gaSelector, pdmSelector } from 'dxlearn';
import { simulateFactors } from '../support/factors.js';

const SEEDS = [1, 2, 3, 4, 5];
const searches = { pdm: { recipe: pdmSelector(), most: 10 }, ga: { recipe: gaSelector(), most: 32 } };

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(searches)) {
  const { recipe, most } = searches[name];
  let recovered = 0;
  for (const seed of SEEDS) {
    const { data, causal } = simulateFactors(seed);
    const before = process.cpuUsage();
    const { features } = await fit(recipe, data, { seed });
    const found = causal.filter((factor) => features.includes(factor)).length;
    const seconds = (process.cpuUsage(before).user / 1e6).toFixed(0);
    console.log(`${recipe.kind}, seed ${seed} | ${found} of 6 among ${features.length} | ${seconds} s of CPU`);
    if (found === causal.length && features.length <= most) recovered++;
  }
  console.log(`${recipe.kind} kept all six among at most ${most} in ${recovered} of ${SEEDS.length} seeds`);
  if (recovered < 4) process.exitCode = 1;
}
