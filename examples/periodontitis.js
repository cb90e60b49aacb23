// The periodontitis paper's method, judged as published and honestly. Its figures and tables go to out/periodontitis.
//   node examples/periodontitis.js                                     on the bundled breast cancer data
//   node examples/periodontitis.js FILE OUTCOME POSITIVE [EXCLUDE...]  on your own file
import { dataset, fit, fitDistribution, readTable } from 'dxlearn';
import { periodontitis } from 'dxlearn/papers';
import { comparisonPlot, contourPlot, densityPanel, networkPlot, qqPlot } from 'dxlearn/plot';
import { resultRows, saveResults } from './save-results.js';

const bundled = [new URL('data/wdbc.csv', import.meta.url), 'diagnosis', 'malignant'];
const [file, outcome, positive, ...exclude] = process.argv.length > 2 ? process.argv.slice(2) : bundled;
const data = dataset(await readTable(file), { outcome, positive, exclude });
const { published, honest, baselines } = await periodontitis.reproduce(data);
const results = { published, honest, ...baselines };

const codes = published.codes.map(({ column, family, mode, target }) => ({
  column,
  family,
  mode: Number(mode.toPrecision(3)),
  target: Number(target.toPrecision(3)),
  kept: published.inputs.includes(column),
}));
console.table(codes);
console.table(resultRows(results));
for (const { message } of published.warnings) console.log(`published: ${message}`);
for (const { message } of honest.warnings) console.log(`honest: ${message}`);

const figures = {
  comparison: comparisonPlot(results),
  network: networkPlot(await fit(periodontitis.recipe(), data)),
};

// Up to six measured markers, those that reached the network first. A 0/1 column has no density worth drawing.
const valuesOf = (column) => data.table.numbers(column);
const markers = codes
  .filter(({ column }) => new Set(valuesOf(column)).size > 10)
  .sort((a, b) => b.kept - a.kept)
  .slice(0, 6);
const columns = markers.map(({ column }) => column);
if (columns.length > 0) {
  const kde = { kernel: 'epanechnikov', bandwidth: 'paper' };
  const by = Array.from(data.outcome, (index) => data.classes[index]);
  figures.densities = densityPanel(data.table, { columns, kde });
  figures['densities-by-class'] = densityPanel(data.table, { columns, kde, by });
}
for (const [i, { column, family }] of markers.entries()) {
  const fitted = fitDistribution(valuesOf(column), family, { missing: 'omit' });
  figures[`qq-${i + 1}`] = qqPlot(fitted, { label: column });
}
for (let pair = 1; 2 * pair <= columns.length; pair++) {
  const [xLabel, yLabel] = columns.slice(2 * pair - 2);
  const kde = { kernel: 'epanechnikov', bandwidth: 'paper' };
  figures[`contours-${pair}`] = contourPlot(valuesOf(xLabel), valuesOf(yLabel), { xLabel, yLabel, kde });
}
saveResults('periodontitis', { figures, tables: { results: resultRows(results), codes } });
