// One subset of a search: 2341 simulated rows, 32 of 63 four-level factors, 8 hidden units, 3 folds x 200 epochs.
import { crossValidate, dataset, fit, mlp, stratifiedFolds } from 'dxlearn';
import { simulateFactors } from '../support/factors.js';
import { bestTime, report, runPeer, scratchFile } from '../support/measure.js';

const { rows, outcome, data } = simulateFactors(7);
const subsets = [0, 1, 2, 3, 4, 5].map((shift) => Array.from({ length: 32 }, (_, j) => (2 * j + 11 * shift) % 63));
const folds = stratifiedFolds(outcome, { folds: 3 });
const settings = { hidden: 8, decay: 10, tolerance: 0, scale: false };
const job = { rows, outcome, subsets, folds: folds.map(({ train, test }) => [[...train], [...test]]) };
const file = scratchFile('job.json', JSON.stringify(job));

async function meanArea(model) {
  let total = 0;
  for (const subset of subsets) {
    const narrowed = dataset(data.table, { outcome, features: subset.map((j) => `x${j}`) });
    total += (await crossValidate(model, narrowed, { folds })).metrics.auc.estimate;
  }
  return total / subsets.length;
}

// First both start from the paper's rate. Then the searches' default trainer meets the peer at a rate that suits it better.
const recipe = mlp({ ...settings, epochs: 30 });
for (const [name, model, rate] of [
  ['200 momentum epochs', mlp({ ...settings, trainer: 'gdx', epochs: 200 }), 0.01],
  ['30 L-BFGS iterations', recipe, 0.1],
]) {
  const { seconds, result } = await bestTime(() => meanArea(model));
  const peer = runPeer('wrapper_search.py', file, rate);
  const note = `held-out area ${result.toFixed(3)} against ${peer?.area.toFixed(3)}`;
  report(`One subset of a search, ${name}`, seconds / subsets.length, {
    peer: `scikit-learn at rate ${rate}`,
    seconds: peer?.seconds,
    target: 2,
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
report('One of its networks', ours.seconds, {
  peer: 'TensorFlow.js',
  seconds: theirs.seconds,
  target: 10,
  note: objectives,
});
