// How often the permutation test rejects at the 5% level, on simulated patients.
import { logisticRegression, permutationTest } from 'dxlearn';
import { scenarioName, simulatedPatients } from '../support/patients.js';

const RUNS = 300;
const ridge = logisticRegression({ decay: 3 });

console.log('scenario | rejected (%)');
for (const scenario of [
  { rows: 80, features: 5, signal: false },
  { rows: 80, features: 5, signal: true },
  { rows: 160, features: 5, signal: false, visits: 4 },
]) {
  let rejected = 0;
  for (let seed = 0; seed < RUNS; seed++) {
    const data = simulatedPatients(scenario, `${scenarioName(scenario)} ${seed}`);
    rejected += Number((await permutationTest(ridge, data, { permutations: 99, seed })).pValue <= 0.05);
  }
  console.log(`${scenarioName(scenario)} | ${((100 * rejected) / RUNS).toFixed(1)}`);
}
