// The periodontitis paper's method, judged as published and honestly.
//   node examples/periodontitis.js                                     on the bundled breast cancer data
//   node examples/periodontitis.js FILE OUTCOME POSITIVE [EXCLUDE...]  on your own CSV file
import { dataset, readCsv } from 'dxlearn';
import { periodontitis } from 'dxlearn/papers';

const bundled = [new URL('data/wdbc.csv', import.meta.url), 'diagnosis', 'malignant'];
const [file, outcome, positive, ...exclude] = process.argv.length > 2 ? process.argv.slice(2) : bundled;
const data = dataset(await readCsv(file), { outcome, positive, exclude });
const { published, honest, baselines } = await periodontitis.reproduce(data);

const rounded = (value) => Number(value.toPrecision(3));
console.table(
  published.codes.map(({ column, family, mode, target }) => ({
    column,
    family,
    mode: rounded(mode),
    target: rounded(target),
    kept: published.inputs.includes(column),
  })),
);
console.table(
  Object.entries({ published, honest, ...baselines }).map(([method, { metrics }]) => ({
    method,
    ...Object.fromEntries(
      ['auc', 'sensitivity', 'specificity', 'accuracy'].map((name) => [name, rounded(metrics[name].estimate)]),
    ),
  })),
);
for (const { message } of published.warnings) console.log(`published: ${message}`);
for (const { message } of honest.warnings) console.log(`honest: ${message}`);
