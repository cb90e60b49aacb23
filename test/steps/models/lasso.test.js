import { dataset, fit, logisticRegression } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeContract } from '../../support/contract.js';
import { expectClose } from '../../support/reference.js';
import { expectRefusal } from '../../support/refusal.js';
import { firstScores, patients, R, regress } from '../../support/regression.js';
import { simulate } from '../../support/simulate.js';

describeContract(logisticRegression, { data: simulate({ rows: 40, columns: 70 }), options: { lasso: 'auto' } });
describeContract(logisticRegression, { data: patients('type'), options: { lasso: 3, decay: 1 } });
describeContract(logisticRegression, { options: { lasso: 1000 } });

test.each([
  ...R.penalised.binary.map((expected) => ['binary', patients(), {}, expected]),
  ...R.penalised.multinomial.slice(1).map((expected) => ['multinomial', patients('type'), {}, expected]),
  ['unscaled', patients(), { scale: false }, R.penalised.unscaled],
  ['weighted', patients('sick', { weighted: true }), {}, R.penalised.weighted],
])('it matches glmnet: %s', async (_, data, options, { lasso, decay, probabilities }) => {
  const model = await fit(logisticRegression({ lasso, decay, ...options }), data);
  expectClose(firstScores(model), probabilities, { abs: 1e-6 });
  expect(model.warnings).toEqual([]);
});

test('the conditions of a minimum hold for every column, tall or wide, ordered or not', async () => {
  const shape = fc.record({
    seed: fc.nat(),
    columns: fc.constantFrom(3, 20, 150),
    lasso: fc.constantFrom(0.3, 2, 8),
    decay: fc.constantFrom(0, 1),
    grades: fc.constantFrom(2, 3),
  });
  const property = fc.property(shape, async ({ seed, columns, lasso, decay, grades }) => {
    const simulated = simulate({ rows: 60, columns, seed });
    const outcome = simulated.outcome.map((y, row) => (grades > 2 && row % 4 === 0 ? 1 : y * (grades - 1)));
    const classes = [0, 1, 2].slice(0, grades);
    const data = dataset(simulated.table, { outcome, classes, ordered: grades > 2 });
    const model = await fit(logisticRegression({ lasso, decay, scale: false }), data);
    const { probabilities } = model.predict(data);
    const atLeast = (grade, row) => classes.slice(grade).reduce((total, k) => total + probabilities[k][row], 0);
    const errors = outcome.map((y, row) => atLeast(y, row) + atLeast(y + 1, row) - 1);
    const { coefficients } = model.step('logisticRegression');
    data.table.names.forEach((name, j) => {
      const weight = coefficients[j + 1];
      const gradient = data.table.numbers(name).reduce((total, x, row) => total + x * errors[row], decay * weight);
      const excess = weight === 0 ? Math.abs(gradient) - lasso : Math.abs(gradient + lasso * Math.sign(weight));
      expect(excess).toBeLessThan(1e-4);
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('inner folds find the few columns that matter, and the model asks for no others', async () => {
  const data = simulate({ rows: 150, columns: 300 });
  const model = await fit(logisticRegression({ lasso: 'auto' }), data);
  const { selected, lasso, lassoSearch, weights, pValues } = model.step('logisticRegression');
  expect(selected).toEqual(expect.arrayContaining(['x0', 'x1']));
  expect(selected.length).toBeLessThan(50);
  expect(model.inputs).toEqual(selected);
  expect(lasso).toBe(lassoSearch.penalties[lassoSearch.scores.indexOf(Math.min(...lassoSearch.scores))]);
  expect((await regress(data, { lasso })).weights).toEqual(weights);
  expect(pValues).toBeUndefined();
});

test('constant columns leave the prevalence', async () => {
  const rows = Array.from({ length: 20 }, () => [2, 3]);
  const data = dataset(rows, { outcome: rows.map((_, row) => Number(row < 5)) });
  expect((await fit(logisticRegression({ lasso: 'auto' }), data)).predict([[2, 3]]).probability[0]).toBeCloseTo(
    0.25,
    12,
  );
});

test('bad penalties are refused', () => {
  expectRefusal(() => logisticRegression({ lasso: -1 }), 'BAD_OPTION', 'lasso');
  expectRefusal(() => logisticRegression({ lasso: 1, decay: 'auto' }), 'BAD_OPTION', 'one number');
});
