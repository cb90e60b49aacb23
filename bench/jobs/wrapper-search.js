// One subset of a search: 2341 simulated rows, 32 of 63 four-level factors, 8 hidden units, 3 folds x 200 epochs.
import { crossValidate, dataset, mlp, stratifiedFolds } from 'dxlearn';
import { simulateFactors } from '../support/factors.js';
import { bestTime, report, runPeer, scratchFile } from '../support/measure.js';

const { rows, outcome, data } = simulateFactors(7);
const subsets = [0, 1, 2, 3, 4, 5].map((shift) => Array.from({ length: 32 }, (_, j) => (2 * j + 11 * shift) % 63));
const folds = stratifiedFolds(outcome, { folds: 3 });
const recipe = mlp({
  trainer: 'gdx',
  hidden: 8,
  learningRate: 0.1,
  decay: 10,
  epochs: 200,
  tolerance: 0,
  scale: false,
});

const { seconds, result } = await bestTime(async () => {
  let total = 0;
  for (const subset of subsets) {
    const narrowed = dataset(data.table, { outcome, features: subset.map((j) => `x${j}`) });
    total += (await crossValidate(recipe, narrowed, { folds })).metrics.auc.estimate;
  }
  return total / subsets.length;
}, 3);
const job = { rows, outcome, subsets, folds: folds.map(({ train, test }) => [[...train], [...test]]) };
const peer = runPeer('wrapper_search.py', scratchFile('job.json', JSON.stringify(job)));
const note = `held-out area ${result.toFixed(3)} against ${peer?.area.toFixed(3)}`;
report('One subset of a wrapper search', seconds / subsets.length, {
  peer: 'scikit-learn',
  seconds: peer?.seconds,
  target: 2,
  note,
});
