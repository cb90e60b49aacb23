// The multiple sclerosis recipe on a GEO series of methylation arrays, judged by the paper's protocol and honestly:
//   node examples/multiple-sclerosis.js series_matrix.txt.gz "disease state" "MS case"
// The arguments are the file, the characteristic that holds the diagnosis, and the class to detect.
// With none, it runs on simulated data. Its figures and table go to out/multiple-sclerosis.
import { dataset, progressBar, readSeriesMatrix, tableFromMatrix } from 'dxlearn';
import { multipleSclerosis } from 'dxlearn/papers';
import { comparisonPlot, confusionPlot, rocPlot, sweepPlot } from 'dxlearn/plot';
import alea from 'seedrandom/lib/alea.js';
import { resultRows, saveResults, suffixed } from './save-results.js';

const PROBE = /^(cg\d|ch\.)/;
const AGE_SEX_SMOKING = /^(age|sex|gender|smoking)(?![a-z])/i;

async function readSeries(file, outcome, positive) {
  const table = await readSeriesMatrix(file);
  if (positive === undefined) {
    const characteristics = table.names.slice(1, 30).filter((name) => !PROBE.test(name));
    console.error('Name the diagnosis and the class to detect, after the file. The file has:');
    for (const name of characteristics)
      console.error(JSON.stringify([name, ...new Set(table.strings(name))].slice(0, 5)));
    process.exit(1);
  }
  // Other characteristics, such as treatment, may give the diagnosis away.
  const isInput = (name) => name !== outcome && (PROBE.test(name) || AGE_SEX_SMOKING.test(name));
  if (!table.names.some((name) => PROBE.test(name))) throw new Error(`${file} has no methylation probes (cg…).`);
  return dataset(table, { outcome, positive, features: table.names.filter(isInput) });
}

// 120 people and 20,000 sites, of which one in fifty is a little higher in cases.
function simulate() {
  const random = alea('example');
  const outcome = Array.from({ length: 120 }, (_, person) => person % 2);
  const rows = outcome.map((isCase) =>
    Array.from({ length: 20_000 }, (_, site) => 0.4 + 0.1 * (random() + random()) + (site % 50 ? 0 : 0.015 * isCase)),
  );
  const age = outcome.map(() => Math.round(20 + 45 * random()));
  const sex = outcome.map(() => (random() < 0.7 ? 'female' : 'male'));
  return dataset(tableFromMatrix(rows).withColumn('age', age).withColumn('sex', sex), { outcome });
}

const [file, outcome, positive] = process.argv.slice(2);
const data = file ? await readSeries(file, outcome, positive) : simulate();
console.log(`${file ?? 'Simulated data'}: ${data.rowCount} people, ${data.table.names.length} columns`);

const { published, honest, baselines } = await multipleSclerosis.reproduce(data, {
  splits: 5,
  onProgress: progressBar(),
});
const { comparisons, randomDraws } = published;
const results = resultRows({
  published,
  honest,
  ...suffixed(comparisons, 'published'),
  ...suffixed(baselines, 'honest'),
});
console.table(results);
for (const [name, { warnings }] of Object.entries({ published, honest })) {
  for (const { message } of warnings) console.log(`${name}: ${message}`);
}

const metric = 'error';
const withAndWithout = {
  ...suffixed({ 'With entropy': published, Without: comparisons.allSites }, 'published'),
  ...suffixed({ 'With entropy': honest, Without: baselines.allSites }, 'honest'),
};
const draws = Object.fromEntries(randomDraws.map((result, i) => [`Random sites ${i + 1}`, result]));
const percents = [5, 10, 15, 20, 25, 30, 35, 40, 45, 50];
const sweepOf = (controls) => Object.fromEntries(percents.map((percent) => [percent, controls[`sweep${percent}`]]));
saveResults('multiple-sclerosis', {
  figures: {
    'entropy-step': comparisonPlot(withAndWithout, { metric }),
    'random-sites': comparisonPlot({ Entropy: published, ...draws }, { metric, title: 'As published (optimistic)' }),
    sweep: sweepPlot(
      { Published: sweepOf(comparisons), Honest: sweepOf(baselines) },
      { metric, label: 'Sites kept by standard deviation (%)' },
    ),
    roc: rocPlot({ Published: published, Honest: honest }),
    'confusion-published': confusionPlot(published, { title: 'As published (optimistic)' }),
    'confusion-honest': confusionPlot(honest, { title: 'Honest' }),
  },
  tables: { results },
});
