import { dataset, fit, lda } from 'dxlearn';
import { expect, test } from 'vitest';
import { datasetFromParts } from '../../../src/data/dataset.js';
import { describeContract } from '../../support/contract.js';
import { expectClose, reference } from '../../support/reference.js';
import { expectRefusal, expectRejection, warningCodes } from '../../support/refusal.js';
import { simulate, simulatePatients } from '../../support/simulate.js';

const { data: sets, cases } = reference('lda');
const predictions = async (data, options) => (await fit(lda(options), data)).predict(data.table).probability;
const withColumn = (data, name, values) => dataset(data.table.withColumn(name, values), { outcome: data.outcome });

describeContract(lda);
describeContract(lda, { data: simulate({ rows: 30, columns: 70 }), options: { priors: 'equal' } });

test.each(cases)('$id matches MASS', async ({ input, expected, tolerance }) => {
  const { X, y, Xnew } = sets[input.data];
  const classes = expected.posterior[0].map((_, index) => index);
  for (const scale of [true, false]) {
    const model = await fit(lda({ priors: input.priors ?? undefined, scale }), dataset(X, { outcome: y, classes }));
    const { probabilities } = model.predict(Xnew, { extrapolate: true });
    for (const label of classes.length > 2 ? classes : [1])
      expectClose(
        probabilities[label],
        expected.posterior.map((row) => row[label]),
        tolerance,
      );
  }
});

test('the coefficients give the log odds in the units of the columns', async () => {
  const { X, y } = sets.pima;
  const model = await fit(lda(), dataset(X, { outcome: y }));
  const [intercept, ...slopes] = model.step('lda').coefficients;
  const [probability] = model.predict([X[0]]).probability;
  expect(slopes.reduce((total, slope, j) => total + slope * X[0][j], intercept)).toBeCloseTo(
    Math.log(probability / (1 - probability)),
    10,
  );
});

test('constant and redundant columns change nothing', async () => {
  const data = simulate();
  const [a, b] = ['x0', 'x1'].map((name) => data.table.numbers(name));
  const redundant = withColumn(
    withColumn(
      data,
      'sum',
      a.map((value, i) => value + b[i]),
    ),
    'constant',
    a.map(() => 0.83),
  );
  expectClose(await predictions(redundant), Array.from(await predictions(data)), { rel: 1e-9 });
});

test('a column that splits the classes perfectly is used, with a warning', async () => {
  const data = simulate({ logOdds: () => 0 });
  const leaky = withColumn(data, 'copy', data.outcome);
  for (const table of [leaky.table, leaky.table.select(['copy'])]) {
    const model = await fit(lda(), dataset(table, { outcome: data.outcome }));
    expect(model.predict(table).probability.map(Math.round)).toEqual(data.outcome);
    expect(warningCodes(model)).toEqual(['SEPARATION']);
  }
});

test('wide data is shrunk as by Ledoit and Wolf', async () => {
  const cell = (i, j) => Math.sin(i * i + 3 * j * j + i * j) + Math.cos(i * i) + 0.5 * (i % 2) * (j % 3);
  const rows = Array.from({ length: 12 }, (_, i) => Array.from({ length: 30 }, (_, j) => cell(i, j)));
  const { shrinkage, weights } = (await fit(lda(), dataset(rows, { outcome: rows.map((_, i) => i % 2) }))).step('lda');
  // scikit-learn's ledoit_wolf_shrinkage of the standardised rows less their class means, then numpy.linalg.solve.
  expectClose(
    [shrinkage, weights.slice(0, 3)],
    [0.24284956583164277, [-0.2991845757705048, 2.4774942908936057, 4.718101941750526]],
    { rel: 1e-9 },
  );
});

test('with nothing but constants it predicts the prior', async () => {
  for (const width of [1, 9]) {
    const data = dataset(
      Array.from({ length: 4 }, () => new Array(width).fill(2)),
      { outcome: [0, 0, 0, 1] },
    );
    expectClose(await predictions(data), [0.25, 0.25, 0.25, 0.25], { abs: 1e-12 });
  }
});

test('row weights that balance the classes give equal priors', async () => {
  const data = dataset([[1], [2], [4], [3], [5], [9]], { outcome: [0, 0, 0, 0, 1, 1] });
  const model = await fit(lda(), datasetFromParts({ ...data, weights: data.outcome.map((y) => 1 + y) }));
  expect(model.step('lda').priors).toEqual([0.5, 0.5]);
  expect(model.predict([[(2.5 + 7) / 2]]).probability[0]).toBeCloseTo(0.5, 12);
});

test('bad priors, text and gaps are refused', async () => {
  expectRefusal(() => lda({ priors: [0.5, 0.6] }), 'BAD_OPTION', 'sum to 1');
  const { table, outcome } = simulatePatients();
  await expectRejection(fit(lda(), dataset(table, { outcome })), 'NOT_NUMERIC', 'genotype', 'oneHot()');
  await expectRejection(
    fit(lda(), dataset(table.select(['crp', 'age']), { outcome })),
    'MISSING_VALUE',
    'crp',
    'impute()',
  );
});
