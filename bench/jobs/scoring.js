// Scoring with a default study's model, and columns of very many levels. The patients are simulated.
import {
  dataset,
  fit,
  impute,
  loadModel,
  logisticRegression,
  oneHot,
  pipeline,
  runStudy,
  saveModel,
  tableFromColumns,
} from 'dxlearn';
import { draws } from '../support/data.js';
import { bestTime, report } from '../support/measure.js';

const { uniform } = draws('scoring');

function simulated(rows, levels) {
  const column = (draw) => Array.from({ length: rows }, draw);
  const markers = Object.fromEntries(Array.from({ length: 9 }, (_, j) => [`x${j}`, column(uniform)]));
  const kind = column(() => `k${Math.floor(levels * uniform())}`);
  const outcome = column((_, row) => Number(uniform() < markers.x0[row]));
  const table = tableFromColumns({ ...markers, kind }, { types: { kind: 'categorical' } });
  return dataset(table, { outcome, features: table.names, group: false });
}

const small = simulated(500, 4);
const text = saveModel((await runStudy(small, { folds: 2, repeats: 1 })).model);
const model = loadModel(text);
const records = small.table.toRows();
const ridge = pipeline(impute(), oneHot(), logisticRegression({ decay: 1 }));
const { table: million } = simulated(1e6, 4);

report("loadModel, the default study's", (await bestTime(() => loadModel(text))).seconds);
const { seconds } = await bestTime(() => records.map((record) => model.predictOne(record)));
report("predictOne, the default study's", seconds / records.length, { note: 'target 1 ms' });
report("predict a million rows, the default study's", (await bestTime(() => model.predict(million), 1)).seconds);
const regression = await fit(ridge, small);
report('predict a million rows, a regression', (await bestTime(() => regression.predict(million), 3)).seconds);

for (const levels of [20, 200, 2000, 10_000]) {
  const data = simulated(100_000, levels);
  report(
    `Fit a regression to 100,000 rows with a column of ${levels} levels`,
    (await bestTime(() => fit(ridge, data), 2)).seconds,
  );
}
