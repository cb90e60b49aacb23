// One subset of a search: 2341 simulated rows, about half of 63 four-level factors, 8 hidden units, 3 folds x 200 epochs.

import { dataset, fit, gaSelector, mlp } from 'dxlearn';
import { reportBesideDeepbox } from '../peers/deepbox.js';
import { simulateFactors } from '../support/factors.js';
import { bestTime, perPart, report, runPeer, scratchFile } from '../support/measure.js';

const { rows, outcome, data } = simulateFactors(7);
const settings = { hidden: 8, decay: 10, tolerance: 0, scale: false };
const search = (model, executor) =>
  fit(gaSelector({ model, metric: 'auc', population: 8, generations: 1 }), data, { executor });

// The peer is given the very subsets and folds that the search draws.
let tasks;
await search(mlp(), {
  async run(_, given) {
    tasks = given;
    return given.map(({ test }) => ({ test: new Float64Array(test.length), threshold: 0.5, warnings: [] }));
  },
});
const subsets = tasks.filter((_, i) => i % 3 === 0).map(({ columns }) => [...columns]);
const folds = tasks.slice(0, 3);
const job = { rows, outcome, subsets, folds: folds.map(({ train, test }) => [[...train], [...test]]) };
const file = scratchFile('job.json', JSON.stringify(job));

// First both start from the paper's rate. Then the searches' default trainer meets the peer at a rate that suits it better.
for (const [name, model, rate] of [
  ['200 momentum epochs', mlp({ ...settings, trainer: 'gdx', epochs: 200 }), 0.01],
  ['30 L-BFGS iterations', mlp({ ...settings, epochs: 30 }), 0.1],
]) {
  const searched = await bestTime(() => search(model));
  const peer = runPeer('wrapper_search.py', file, rate);
  const note = `held-out AUC ${searched.result.step('gaSelector').history[0].mean.toFixed(3)} against ${peer?.area.toFixed(3)}`;
  report(`One subset of a search, ${name}`, perPart(searched, subsets.length), {
    peer: `scikit-learn at rate ${rate}`,
    seconds: peer?.seconds,
    target: 3,
    note,
  });
}

const { trainWithTensorflow } = await import('../peers/tensorflow.js');
const training = dataset(data.table, { outcome, features: subsets[0].map((j) => `x${j}`) }).take(folds[0].train);
const ours = await bestTime(
  async () => (await fit(mlp({ ...settings, epochs: 200 }), training)).step('mlp').networks[0].objective,
);
const matrix = training.table.toRows().map(Object.values);
const theirs = await bestTime(
  () => trainWithTensorflow(matrix, [...training.outcome], { hidden: 8, decay: 10, epochs: 200, seed: 1 }),
  3,
);
const objectives = `objective ${ours.result.toFixed(1)} against ${theirs.result.toFixed(1)}`;
report('One of its networks', ours, {
  peer: 'TensorFlow.js',
  seconds: theirs.seconds,
  target: 15,
  note: objectives,
});

const model = await fit(mlp({ ...settings, epochs: 200 }), training);
await reportBesideDeepbox('One of its networks', { seconds: ours.seconds, model }, training, {
  ...settings,
  epochs: 200,
});
