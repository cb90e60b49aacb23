// The figures of docs/lupus.md. Name the parts to run: protocols, lengths, families. Default: all.
import {
  crossValidate,
  dataset,
  grnn,
  hydrophilicityEncoder,
  logisticRegression,
  pipeline,
  readCsv,
  runStudy,
  similarityGroups,
} from 'dxlearn';
import { lupus } from 'dxlearn/papers';
import { simulateAntibodies } from '../support/antibodies.js';
import { sharedData } from '../support/data.js';

const aucOf = ({ metrics }) => metrics.auc.estimate;
const printRow = (...cells) => console.log(cells.map((cell) => cell.toFixed?.(3) ?? cell).join(' | '));

async function mouseIga() {
  const table = await readCsv(sharedData('mouse-iga/mouse-iga.csv'));
  const group = similarityGroups([table.strings('heavy'), table.strings('light')]);
  return dataset(table, { outcome: 'polyreactive', features: ['heavy', 'light'], group });
}

async function protocols() {
  const data = await mouseIga();
  const { published, honest, baselines } = await lupus.reproduce(data, { repeats: 10 });
  const random = await crossValidate(lupus.recipe(), dataset(data.table, { outcome: data.outcome }), { repeats: 10 });
  const results = {
    draws: { both: published, ...published.comparisons },
    random: { both: random },
    grouped: { both: honest, ...baselines },
  };
  printRow('protocol', 'model', 'AUC', 'lower', 'upper', 'sensitivity', 'specificity');
  for (const [protocol, models] of Object.entries(results)) {
    for (const [name, { metrics }] of Object.entries(models)) {
      const { auc, sensitivity, specificity } = metrics;
      printRow(protocol, name, auc.estimate, auc.lower, auc.upper, sensitivity.estimate, specificity.estimate);
    }
  }
}

async function lengths() {
  const data = await mouseIga();
  printRow('lengths', 'grnn', 'ridge');
  for (const rule of ['padEnd', 'padMiddle', 'resample']) {
    const aucs = [];
    for (const model of [grnn(), logisticRegression({ decay: 'auto' })]) {
      aucs.push(
        aucOf(await crossValidate(pipeline(hydrophilicityEncoder({ lengths: rule }), model), data, { repeats: 10 })),
      );
    }
    printRow(rule, ...aucs);
  }
}

async function families() {
  const aucs = { 'random folds': [], 'default study': [] };
  for (let seed = 1; seed <= 20; seed++) {
    const data = dataset(simulateAntibodies({ families: 120, size: 4, seed }), { outcome: 'binds' });
    aucs['random folds'].push(aucOf(await crossValidate(pipeline(hydrophilicityEncoder(), grnn()), data, { seed })));
    aucs['default study'].push(aucOf((await runStudy(data, { seed })).validation));
  }
  printRow('protocol', 'mean AUC', 'least', 'greatest');
  for (const [name, found] of Object.entries(aucs)) {
    printRow(name, found.reduce((a, b) => a + b) / found.length, Math.min(...found), Math.max(...found));
  }
}

const parts = { protocols, lengths, families };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
