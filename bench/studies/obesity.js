// Both protocols on real data: `node bench/studies/obesity.js`. It is slow; name data sets and
// searches, as in `famuss pdm`, to run only those. With `full`, it times the paper's whole searches instead.
import { dataset, fit, gaMlp, mlp, pdmSelector, readCsv } from 'dxlearn';
import { obesity } from 'dxlearn/papers';
import { sharedData } from '../support/data.js';
import { simulateFactors } from '../support/factors.js';
import { bestTime, report } from '../support/measure.js';
import { realSet } from '../support/real-sets.js';

// Sex and the genotypes that are under 20% missing.
async function famuss() {
  const table = (await readCsv(sharedData('famuss/famuss.csv'))).filter((row) => !Number.isNaN(row.overweight));
  const markers = table.names.slice(
    table.names.indexOf('acdc_rs1501299'),
    table.names.indexOf('visfatin_10953502') + 1,
  );
  const typed = markers.filter(
    (name) => table.strings(name).filter((call) => call === null).length < 0.2 * table.rowCount,
  );
  return dataset(table, { outcome: 'overweight', features: ['Gender', ...typed] });
}

if (process.argv[2] === 'full') {
  const { data } = simulateFactors(1);
  const model = mlp({ trainer: 'gdx', hidden: 8, loss: 'squared', decay: 0, epochs: 200, tolerance: 0 });
  for (const search of [pdmSelector({ model, metric: 'paper' }), gaMlp({ metric: 'paper' })]) {
    const before = process.cpuUsage();
    const { seconds } = await bestTime(() => fit(search, data), 1);
    report(`${search.kind}, 2341 x 63, 200 epochs`, seconds, {
      note: `${(process.cpuUsage(before).user / 1e6).toFixed(0)} s of CPU`,
    });
  }
} else {
  const wanted = (names) => {
    const named = names.filter((name) => process.argv.includes(name));
    return named.length > 0 ? named : names;
  };
  for (const name of wanted(['famuss', 'nhanes-nutrients'])) {
    const data = await (name === 'famuss' ? famuss() : realSet(name));
    for (const search of wanted(['ga', 'pdm'])) {
      const { published, honest, baselines } = await obesity.reproduce(data, { search });
      const figures = [published, honest, baselines.lda, baselines.majority].map(
        ({ metrics }) => `${metrics.accuracy.estimate.toFixed(3)} / ${metrics.auc.estimate.toFixed(3)}`,
      );
      console.log(
        `| ${[`${name}, ${data.table.names.length} factors`, search, published.search.searchScore.toFixed(3), ...figures].join(' | ')} |`,
      );
    }
  }
}
