// The periodontitis paper's method both ways, on three real data sets and on noise. Name some to run only those.
import { fileURLToPath } from 'node:url';
import { dataset, readCsv } from 'dxlearn';
import { periodontitis } from 'dxlearn/papers';
import { draws, sharedData } from '../support/data.js';

const columnsFrom = ({ names }, first, last) => names.slice(names.indexOf(first), names.indexOf(last) + 1);
const SETS = {
  async wdbc() {
    const table = await readCsv(fileURLToPath(new URL('../../examples/data/wdbc.csv', import.meta.url)));
    return dataset(table, { outcome: 'diagnosis', positive: 'malignant' });
  },
  async meningitis() {
    const table = await readCsv(sharedData('meningitis/meningitis.csv'));
    return dataset(table, { outcome: 'abm', features: columnsFrom(table, 'blood_wbc', 'csf_mono_pct') });
  },
  async 'nhanes-perio'() {
    const table = await readCsv(sharedData('nhanes-perio/nhanes-perio.csv'));
    return dataset(table, { outcome: 'perio', features: columnsFrom(table, 'wbc', 'hba1c') });
  },
};

async function onRealData(name) {
  const data = await SETS[name]();
  const { published, honest, baselines } = await periodontitis.reproduce(data, { folds: 10, repeats: 3 });
  console.log(
    `${name}: ${data.rowCount} patients; ${published.inputs.length} of ${data.table.names.length} inputs kept`,
  );
  for (const [method, { metrics }] of Object.entries({ published, honest, ...baselines })) {
    const [auc, lower, upper] = ['estimate', 'lower', 'upper'].map((end) => metrics.auc[end].toFixed(3));
    console.log(`  ${method} | AUC ${auc} (${lower} to ${upper}) | accuracy ${metrics.accuracy.estimate.toFixed(3)}`);
  }
}

// Simulated samples of the size of the paper's first: 23 and 53 patients, with four markers that mean nothing.
async function onNoise(samples = 20) {
  const aucs = { published: 0, honest: 0 };
  for (let seed = 1; seed <= samples; seed++) {
    const { normal } = draws(`noise ${seed}`);
    const rows = Array.from({ length: 76 }, () => Array.from({ length: 4 }, () => Math.exp(normal() / 2)));
    const data = dataset(rows, { outcome: rows.map((_, row) => row < 23) });
    const result = await periodontitis.reproduce(data, { baselines: [], seed });
    for (const way in aucs) aucs[way] += result[way].metrics.auc.estimate / samples;
  }
  console.log(`noise: mean AUC ${aucs.published.toFixed(3)} as published, ${aucs.honest.toFixed(3)} honest`);
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : [...Object.keys(SETS), 'noise']) {
  await (name === 'noise' ? onNoise() : onRealData(name));
}
