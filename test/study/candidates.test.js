import { dataset, defineStep, fit, logisticRegression, pipeline, readCsv, runStudy, saveModel } from 'dxlearn';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/random.js';
import { candidatesFor } from '../../src/study/candidates.js';
import { simulate } from '../support/simulate.js';
import { simulateWards } from '../support/simulate-wards.js';

function chainOf(row) {
  const random = createRandom(row);
  return Array.from({ length: 30 + 9 * (row % 2) }, () => 'ARNDCQEGHILKMFPSTWYV'[Math.floor(20 * random())]).join('');
}

// A data set reads 999 as a missing code, so 873 is what tries the baseline itself.
test.each([999, 873])(
  'one cell of %i in the strongest predictor neither sinks the baseline nor makes a gain',
  async (cell) => {
    const clean = simulate({ rows: 300, columns: 5, logOdds: (x) => 1.5 * x[0] + 0.5 * x[1] - 0.5 * x[2] });
    const wild = clean.table.numbers('x0').with(clean.outcome.indexOf(0), cell);
    const spoilt = dataset(clean.table.withColumn('x0', wild), { outcome: clean.outcome });
    const before = await runStudy(clean, { repeats: 1 });
    const after = await runStudy(spoilt, { repeats: 1 });
    expect(after.baseline.metrics.auc.estimate).toBeGreaterThan(before.baseline.metrics.auc.estimate - 0.015);
    expect(after.gain.auc.lower).toBeLessThan(0);
  },
);

test('the default model holds no training rows', async () => {
  const { model } = await runStudy(simulate({ logOdds: (x) => 4 * x[0] * x[1] }), { repeats: 1 });
  expect(model.steps.map(({ kind }) => kind)).not.toContain('grnn');
});

test('a noise column of 200 levels costs the default and the baseline nothing', async () => {
  const study = (features) => runStudy(simulateWards({ wards: 200, spread: 0, features }), { folds: 2, repeats: 1 });
  const withNoise = await study(['x', 'ward']);
  const without = await study(['x']);
  for (const part of ['validation', 'baseline'])
    expect(withNoise[part].metrics.auc.estimate).toBeGreaterThan(without[part].metrics.auc.estimate - 0.005);
  expect(withNoise.model.inputs).toEqual(['x']);
});

test('the baseline survives free text alone, which a recipe of your own can read', async () => {
  const length = defineStep({
    kind: 'test/length',
    usesOutcome: false,
    fit: () => ({}),
    apply: (_, table) =>
      table.withColumn(
        'note',
        table.strings('note').map((text) => text.length),
      ),
  });
  const records = Array.from({ length: 60 }, (_, row) => ({ note: `${'very '.repeat(row % 2)}ill on day ${row}` }));
  const data = dataset(records, {
    outcome: records.map((_, row) => row % 2),
    features: Object.keys(records[0]),
    group: false,
  });
  const study = await runStudy(data, { recipes: [pipeline(length(), logisticRegression({ decay: 1 }))], repeats: 1 });
  expect(study.gain.auc.lower).toBeGreaterThan(0.1);
});

test('the baseline leaves out sequences with a sign that the encoder would refuse', async () => {
  const records = Array.from({ length: 60 }, (_, row) => ({
    x: Math.sin(row),
    chain: chainOf(row) + (row === 7 ? '#' : ''),
    y: row % 2,
  }));
  const data = dataset(records, { outcome: 'y', features: ['x', 'chain'], group: false });
  expect((await fit(candidatesFor(data.table, true).baseline, data)).inputs).toEqual(['x']);
});

test('the default model of the demo data fits in 300 kB', async () => {
  const data = dataset(await readCsv('examples/data/alzheimer-csf.csv'), { outcome: 'Class', positive: 'Impaired' });
  expect(saveModel(await fit(candidatesFor(data.table, true).recipe, data)).length).toBeLessThan(300_000);
});
