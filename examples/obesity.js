// The obesity paper's three searches, made small, as published and honestly. Its figures and tables go to out/obesity.
//   node examples/obesity.js                                     on 24 markers of the bundled Alzheimer's data
//   node examples/obesity.js FILE OUTCOME POSITIVE [EXCLUDE...]  on your own file
import { dataset, progressBar, readTable } from 'dxlearn';
import { obesity } from 'dxlearn/papers';
import { comparisonPlot, gaPlot, pdmPlot } from 'dxlearn/plot';
import { resultRows, saveResults } from './save-results.js';

async function readData(file, outcome, positive, ...exclude) {
  if (file) return dataset(await readTable(file), { outcome, positive, exclude });
  const table = await readTable(new URL('data/alzheimer-csf.csv', import.meta.url));
  const features = table.names.filter((name) => name !== 'Class').slice(-24);
  return dataset(table, { outcome: 'Class', positive: 'Impaired', features });
}

const data = await readData(...process.argv.slice(2));
// The paper's limit was 30 of 63 factors. Leave out `population`, `generations` and `hidden` for its full searches.
const limit = Math.ceil((data.table.names.length * 30) / 63);
const small = { population: 20, generations: 10, hidden: [4], epochs: 100 };
const run = (options) => obesity.reproduce(data, { ...small, ...options, onProgress: progressBar() });
const backward = await run({ search: 'pdm' });
const unlimited = await run({ search: 'ga' });
const limited = await run({ search: 'ga', maxFeatures: limit });

const searches = { PDM: backward, GA: unlimited, [`GA up to ${limit}`]: limited };
const results = {};
for (const [name, { published, honest }] of Object.entries(searches)) {
  const { selected, searchScore } = published.search;
  console.log(`${name} kept ${selected.length} factors, with a fitness of ${searchScore.toFixed(3)}.`);
  results[`${name}, published`] = published;
  results[`${name}, honest`] = honest;
}
Object.assign(results, backward.baselines);
console.table(resultRows(results));

const chosen = Object.entries(searches).map(([name, { published }]) => [name, published.search.selected]);
const factors = [...new Set(chosen.flatMap(([, selected]) => selected))].map((factor) => ({
  factor,
  ...Object.fromEntries(chosen.map(([name, selected]) => [name, selected.includes(factor)])),
}));
const label = 'Fitness F (optimistic)';
const evolutions = { 'No limit': unlimited.published.search, [`Up to ${limit} factors`]: limited.published.search };
saveResults('obesity', {
  figures: {
    elimination: pdmPlot(backward.published.search, { label }),
    fitness: gaPlot(evolutions, { show: 'mean', label }),
    comparison: comparisonPlot(results, { metric: 'accuracy' }),
  },
  tables: { results: resultRows(results), factors },
});
