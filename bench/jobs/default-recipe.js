// Cross-validating the default recipe on the benchmark's two-class sets, beside CatBoost; then what its model costs
// on the demo data, and what a noise column with many levels costs on simulated rows.
import { existsSync } from 'node:fs';
import { crossValidate, dataset, readCsv, runStudy, saveModel } from 'dxlearn';
import { BENCHMARK_FOLDER, benchmarkSets } from '../support/benchmark-sets.js';
import { draws } from '../support/data.js';
import { bestTime, report, runPeer } from '../support/measure.js';
import { simulateTabular } from '../support/tabular.js';

if (existsSync(BENCHMARK_FOLDER)) {
  const sets = (await benchmarkSets()).filter(({ data }) => data.classes.length === 2);
  let seconds = 0;
  for (const { data, folds } of sets) {
    const { recipe } = await runStudy(data, { folds: folds.slice(0, 1) });
    seconds += (await bestTime(() => crossValidate(recipe, data, { folds }), 1)).seconds;
  }
  const theirs = runPeer('default_recipe.py', BENCHMARK_FOLDER, ...sets.map(({ name }) => name));
  report(`Default recipe, five folds of ${sets.length} sets`, seconds, {
    peer: 'CatBoost',
    seconds: theirs?.seconds,
    target: 12,
  });
} else console.log('(The benchmark is not here. Set BENCHMARK to its folder.)');

const table = await readCsv(new URL('../../examples/data/alzheimer-csf.csv', import.meta.url));
const demo = dataset(table, { outcome: 'Class', positive: 'Impaired' });
const { model } = await runStudy(demo, { folds: 2, repeats: 1 });
const [patient] = demo.table.toRows();
const batch = demo.table.take(Array.from({ length: 3000 }, (_, row) => row % demo.rowCount));
const note = `its file has ${Math.round(saveModel(model).length / 1000)} kB`;
report('predictOne on the demo data', (await bestTime(() => model.predictOne(patient), 300)).seconds, { note });
report('  3000 rows', (await bestTime(() => model.predict(batch))).seconds);

const { rows, outcome } = simulateTabular(5000, 8, 'levels');
for (const levels of [0, 20, 200, 2000]) {
  const { uniform } = draws(levels);
  const records = rows.map((row) => ({ ...row, ...(levels && { ward: `ward ${Math.floor(levels * uniform())}` }) }));
  const data = dataset(records, { outcome, features: Object.keys(records[0]), group: false });
  const { seconds, result } = await bestTime(() => runStudy(data), 1);
  report(`A study of 5000 rows, with ${levels} levels of noise`, seconds, {
    note: `AUC ${result.validation.metrics.auc.estimate.toFixed(4)}`,
  });
}
