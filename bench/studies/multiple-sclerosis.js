// The multiple sclerosis recipe by both protocols: `node bench/studies/multiple-sclerosis.js [real] [trainers] [noise]`.
import {
  crossValidate,
  dataset,
  impute,
  logisticRegression,
  oneHot,
  pipeline,
  readCsv,
  tableFromMatrix,
} from 'dxlearn';
import { multipleSclerosis } from 'dxlearn/papers';
import { draws, sharedData } from '../support/data.js';

const SETS = {
  'ms-gse106648': { outcome: 'disease_state', positive: 'MS case', exclude: ['sample'] },
  'ra-gse42861': { outcome: 'disease', exclude: ['sample', 'CD4.', 'CD8.', 'mono', 'Bcells', 'NK', 'Nue', 'Eos'] },
  'all-leukaemia': { outcome: 'mol.biol', positive: 'BCR/ABL', exclude: ['sample', 'BT'] },
};
const FOLDS = { folds: 5, repeats: 4 };

const read = async (name) => dataset(await readCsv(sharedData(`${name}/${name}.csv.gz`)), SETS[name]);
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const figures = ({ metrics: { auc, accuracy } }) =>
  `${auc.estimate.toFixed(2)} (${auc.lower.toFixed(2)} to ${auc.upper.toFixed(2)}), ${(100 * accuracy.estimate).toFixed(0)}%`;

async function real() {
  const columns = [];
  for (const name of Object.keys(SETS)) {
    const data = await read(name);
    // At four decimals nearly all log2 expression values differ, so their entropies would tie.
    const decimals = name === 'all-leukaemia' ? 1 : 4;
    const { published, honest, baselines } = await multipleSclerosis.reproduce(data, {
      ...FOLDS,
      splits: 20,
      decimals,
    });
    const asPublished = Object.entries(published.comparisons).map(([key, result]) => [`${key}, as published`, result]);
    const errors = published.randomDraws.map(({ metrics }) => (1 - metrics.accuracy.estimate).toFixed(3));
    console.log(`${name}: error rates of the random draws, as published: ${errors.sort().join(', ')}`);
    const atFour = decimals === 4 ? honest : await crossValidate(multipleSclerosis.recipe(), data, FOLDS);
    const ridge = await crossValidate(pipeline(impute(), oneHot(), logisticRegression({ decay: 'auto' })), data, FOLDS);
    columns.push({
      published,
      honest,
      'honest, four decimals': atFour,
      ...baselines,
      ...Object.fromEntries(asPublished),
      'ridge regression on all columns': ridge,
    });
  }
  row('AUC, accuracy', ...Object.keys(SETS));
  for (const key of Object.keys(columns[0])) row(key, ...columns.map((column) => figures(column[key])));
}

async function trainers() {
  const data = await read('ms-gse106648');
  for (const trainer of ['scg', 'lm', 'rprop', 'oss', 'gd']) {
    row(trainer, figures(await crossValidate(multipleSclerosis.recipe({ network: { trainer } }), data, FOLDS)));
  }
}

async function noise() {
  const people = 279;
  const sites = 50_000;
  const seeds = 20;
  const results = [];
  for (let seed = 1; seed <= seeds; seed++) {
    const values = new Float64Array(people * sites).map(draws(`noise ${seed}`).uniform);
    const outcome = Array.from({ length: people }, (_, person) => person % 2);
    const data = dataset(tableFromMatrix(values, { rowCount: people, order: 'columns' }), { outcome });
    results.push(await multipleSclerosis.reproduce(data, { seed, baselines: [] }));
  }
  row(`${people} x ${sites} simulated noise, ${seeds} seeds`, 'Mean AUC (range)', 'Mean accuracy (range)');
  for (const protocol of ['published', 'honest']) {
    const summary = (metric) => {
      const all = results.map((result) => result[protocol].metrics[metric].estimate);
      const mean = all.reduce((total, value) => total + value) / seeds;
      return `${mean.toFixed(3)} (${Math.min(...all).toFixed(2)} to ${Math.max(...all).toFixed(2)})`;
    };
    row(protocol, summary('auc'), summary('accuracy'));
  }
}

const wanted = process.argv.slice(2);
for (const part of [real, trainers, noise]) if (wanted.length === 0 || wanted.includes(part.name)) await part();
