// The default recipe on the benchmark's fixed folds, beside the peers' recorded scores:
// `node bench/studies/benchmark.js [set…]`. SEED changes the seed of the fits.
import { runStudy } from 'dxlearn';
import { benchmarkSets } from '../support/benchmark-sets.js';

const PEERS = ['ridge', 'forest', 'catboost', 'lightgbm', 'svm', 'blend'];
const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;
const cell = ({ auc, logLoss }) => `${auc.toFixed(4)} / ${logLoss.toFixed(4)}`;
const print = (name, scores) => console.log(`| ${[name, ...scores.map(cell)].join(' | ')} |`);
const meanOf = (scores) => ({
  auc: mean(scores.map(({ auc }) => auc)),
  logLoss: mean(scores.map(({ logLoss }) => logLoss)),
});

console.log(`| AUC / log loss | dxlearn | ${PEERS.join(' | ')} |\n${'| --- '.repeat(PEERS.length + 2)}|`);
const results = [];
for (const { name, data, folds, peers } of await benchmarkSets(process.argv.slice(2))) {
  const { validation } = await runStudy(data, { folds, seed: Number(process.env.SEED ?? 1) });
  const scores = [meanOf(validation.folds.map(({ test }) => test)), ...PEERS.map((peer) => peers[peer])];
  results.push({ name, isBinary: data.classes.length === 2, scores });
  print(name, scores);
}

for (const isBinary of [true, false]) {
  const some = results.filter((result) => result.isBinary === isBinary);
  if (some.length === 0) continue;
  const means = some[0].scores.map((_, model) => meanOf(some.map(({ scores }) => scores[model])));
  print(isBinary ? 'Mean, two classes' : 'Mean, more classes', means);
}
const gaps = results.map(({ name, scores }) => ({ name, gap: scores[0].auc - scores.at(-1).auc }));
const [worst] = gaps.sort((a, b) => a.gap - b.gap);
console.log(`\nLeast AUC over the blend's: ${worst.gap.toFixed(4)}, on ${worst.name}.`);
