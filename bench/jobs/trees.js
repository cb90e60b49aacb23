// A forest beside ranger and boosted trees beside LightGBM, on 2600 x 27 simulated rows, and scoring 1e5 more.
import { boostedTrees, dataset, fit, forest, validateModel } from 'dxlearn';
import { bestTime, report, runPeer, scratchFile } from '../support/measure.js';
import { simulateTabular } from '../support/tabular.js';

const COLUMNS = 27;
const [training, test] = [2600, 100_000].map((rowCount) => {
  const { rows, outcome } = simulateTabular(rowCount, COLUMNS, rowCount);
  const values = Float64Array.from(rows.flatMap((row, i) => [outcome[i], ...row]));
  return { data: dataset(rows, { outcome, group: false }), file: scratchFile(`${rowCount}.bin`, values) };
});

async function compare(job, recipe, peer, script, target) {
  const fitted = await bestTime(() => fit(recipe, training.data));
  const scored = await bestTime(() => fitted.result.predict(test.data.table, { extrapolate: true }));
  const { auc, logLoss } = validateModel(fitted.result, test.data).metrics;
  const theirs = runPeer(script, training.file, test.file, COLUMNS);
  const quality =
    `held-out AUC ${auc.estimate.toFixed(4)} against ${theirs?.auc.toFixed(4)}, ` +
    `log loss ${logLoss.estimate.toFixed(4)} against ${theirs?.logLoss.toFixed(4)}`;
  report(job, fitted, { peer, seconds: theirs?.fit, target, note: quality });
  report('  scoring 1e5 rows', scored, { peer, seconds: theirs?.score, target: 2 });
}

const boosting = boostedTrees({ rounds: 300, depth: 4, learningRate: 0.05, rowShare: 1, featureShare: 1 });
await compare('Boosted trees: 300 rounds of depth 4', boosting, 'LightGBM', 'boosting.py', 1.5);
await compare('Forest: 300 trees, leaves of 5', forest({ trees: 300, minLeaf: 5 }), 'ranger', 'forest.R', 3);
