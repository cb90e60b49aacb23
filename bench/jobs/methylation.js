// 279 simulated people by 485,512 sites, a sixth of them associated: the p-value filter, the top tenth by entropy, and
// 50 hidden units trained to convergence or 100 iterations. It needs 3 GB of memory and 1.6 GB of scratch space.

import {
  columnEntropies,
  columnTests,
  columnVariances,
  crossValidate,
  dataset,
  entropyFilter,
  fit,
  mlp,
  pipeline,
  pValueFilter,
  randomFilter,
  rocAuc,
  standardize,
  varianceFilter,
} from 'dxlearn';
import { multipleSclerosis } from 'dxlearn/papers';
import { reportBesideDeepbox } from '../peers/deepbox.js';
import { bestTime, report, runPeer, scratchFile } from '../support/measure.js';
import { simulateMethylation } from '../support/methylation.js';

const settings = { hidden: 50, decay: 1, epochs: 100 };
const recipe = pipeline(pValueFilter({ alpha: 0.05 }), entropyFilter({ fraction: 0.1 }), mlp(settings));
const { data, values } = simulateMethylation();
const sites = data.table.names.length;

const single = await bestTime(() => fit(recipe, data), 5);
const validations = {
  'Ten-fold validation': await bestTime(() => crossValidate(recipe, data, { folds: 10 }), 1),
  "Ten-fold validation of the paper's recipe": await bestTime(
    () => crossValidate(multipleSclerosis.recipe(), data, { folds: 10 }),
    1,
  ),
};
// Read now, before the test people and the peers take memory of their own.
const peak = process.resourceUsage().maxRSS * 1024;

const unseen = simulateMethylation({ people: 120, seed: 2 });
const files = [scratchFile('training', values), scratchFile('unseen', unseen.values)];
const numpy = runPeer('methylation.py', ...files, sites, settings.decay);
const model = single.result;
const area = rocAuc(unseen.data.outcome, model.predict(unseen.data).probability).estimate;
const kept = new Set(model.inputs);
const quality = [
  `objective ${model.step('mlp').networks[0].objective.toFixed(3)} against ${numpy?.objective.toFixed(3)}`,
  `held-out AUC ${area.toFixed(3)} against ${numpy?.area.toFixed(3)}`,
  `${numpy?.kept.filter((site) => kept.has(data.table.names[site])).length} of ${kept.size} sites the same`,
];
const peer = { peer: 'NumPy + scikit-learn', seconds: numpy?.seconds };
report('Methylation, one fit', single, { ...peer, target: 8, note: quality.join(', ') });
for (const [job, { seconds, result }] of Object.entries(validations)) {
  const note = `AUC ${result.metrics.auc.estimate.toFixed(3)}`;
  report(job, seconds, { peer: `ten fits by ${peer.peer}`, seconds: 10 * peer.seconds, target: 15, note });
}
const ratio = peak / values.byteLength;
console.log(
  `Peak memory | ${(peak / 1e9).toFixed(2)} GB | ${ratio.toFixed(2)}x the matrix, limit 1.3x ${ratio <= 1.3 ? 'met' : 'MISSED'}`,
);

const scaled = (
  await fit(standardize(), dataset(data.table.select(model.inputs), { outcome: data.outcome }))
).transform(data.table);
const { trainWithTensorflow } = await import('../peers/tensorflow.js');
const network = await bestTime(() => fit(mlp(settings), dataset(scaled, { outcome: data.outcome })), 3);
const rows = scaled.toRows().map(Object.values);
const tensorflow = await bestTime(
  () => trainWithTensorflow(rows, Array.from(data.outcome), { ...settings, seed: 1 }),
  1,
);
report('Its network alone', network, {
  peer: 'TensorFlow.js',
  seconds: tensorflow.seconds,
  target: 15,
  note: `objective ${network.result.step('mlp').networks[0].objective.toFixed(3)} against ${tensorflow.result.toFixed(3)}`,
});

const narrow = dataset(scaled, { outcome: data.outcome });
await reportBesideDeepbox('Its network alone', { seconds: network.seconds, model: network.result }, narrow, {
  ...settings,
  runs: 1,
});

const parts = {
  pValueFilter: (rows) => fit(pValueFilter(), rows),
  'pValueFilter, 3 covariates, false discovery rate': (rows) =>
    fit(pValueFilter({ adjust: 'bh', covariates: rows.table.names.slice(1, 4) }), rows),
  entropyFilter: (rows) => fit(entropyFilter(), rows),
  varianceFilter: (rows) => fit(varianceFilter({ fraction: 0.1 }), rows),
  randomFilter: (rows) => fit(randomFilter({ fraction: 0.1 }), rows),
  columnTests,
  columnVariances,
  columnEntropies,
};
for (const [rows, runs] of [
  [simulateMethylation({ people: 80, sites: 1000 }).data, 20],
  [data, 1],
]) {
  for (const [name, work] of Object.entries(parts)) {
    report(`${name}, ${rows.rowCount} x ${rows.table.names.length}`, (await bestTime(() => work(rows), runs)).seconds);
  }
}
