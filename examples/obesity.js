// The obesity paper's genetic search, made small, both as published and nested.
// `node examples/obesity.js`, or `node examples/obesity.js file.csv outcome positive [columns to exclude]`.
import { dataset, progressBar, readCsv } from 'dxlearn';
import { obesity } from 'dxlearn/papers';

const bundled = [new URL('data/alzheimer-csf.csv', import.meta.url), 'Class', 'Impaired'];
const [file, outcome, positive, ...exclude] = process.argv.length > 2 ? process.argv.slice(2) : bundled;
const data = dataset(await readCsv(file), { outcome, positive, exclude });
const options = { population: 16, generations: 5, maxFeatures: 30, epochs: 100, onProgress: progressBar() };
const { published, honest, baselines } = await obesity.reproduce(data, options);

console.log(
  `The search kept ${published.search.selected.length} factors, with a fitness of ${published.search.searchScore.toFixed(3)}.`,
);
for (const [name, { metrics }] of Object.entries({ published, honest, ...baselines })) {
  console.log(
    `${name.padEnd(10)} accuracy ${metrics.accuracy.estimate.toFixed(3)}, area ${metrics.auc.estimate.toFixed(3)}`,
  );
}
