import { dataset, fit, logisticRegression, oneHot, pipeline, tableFromMatrix } from 'dxlearn';
import { expect, test } from 'vitest';
import { expectClose, reference } from '../../support/reference.js';
import { warningCodes } from '../../support/refusal.js';
import { simulate } from '../../support/simulate.js';

const { data, cases } = reference('logistic');

test.each(cases)('it matches the reference: $id', async ({ input, expected, tolerance }) => {
  const { X, y, Xnew } = data[input.data];
  const model = await fit(logisticRegression({ decay: input.lambda, scale: false }), dataset(X, { outcome: y }));
  const learnt = model.step('logisticRegression');
  const penalty = learnt.coefficients.slice(1).reduce((total, value) => total + (input.lambda * value ** 2) / 2, 0);
  const { probability } = model.predict(Xnew ?? X);
  const got = {
    ...learnt,
    se: learnt.standardErrors,
    p: learnt.pValues,
    objective: penalty - learnt.logLik,
    probabilities: probability,
  };
  expectClose(got, expected, tolerance);
  expect(warningCodes(model)).toEqual(expected.separated ? ['SEPARATION'] : []);
  expect(probability.every(Number.isFinite)).toBe(true);
});

test('a column that repeats another gets no coefficient, and the rest are as without it', async () => {
  const { table, outcome } = simulate();
  const [plain, repeated] = await Promise.all(
    [table, table.withColumn('copy', table.numbers('x0'))].map((features) =>
      fit(logisticRegression(), dataset(features, { outcome })),
    ),
  );
  const { coefficients, standardErrors, aic } = plain.step('logisticRegression');
  const expected = { coefficients: [...coefficients, 0], standardErrors: [...standardErrors, null], aic };
  expectClose(repeated.step('logisticRegression'), expected, { rel: 1e-8 });
  expect(warningCodes(repeated)).toEqual(['COLLINEAR']);
  expect(repeated.warnings[0].column).toBe('copy');
});

test.each([
  [200, 100],
  [60, 300],
])('ridge on %i x %i stops where its gradient is 0', async (rows, columns) => {
  const simulated = simulate({ rows, columns });
  const model = await fit(logisticRegression({ decay: 2, scale: false }), simulated);
  const errors = model.predict(simulated).probability.map((p, i) => p - simulated.outcome[i]);
  const { coefficients } = model.step('logisticRegression');
  const gradient = simulated.table.names.map((name, j) =>
    simulated.table.numbers(name).reduce((total, x, i) => total + x * errors[i], 2 * coefficients[j + 1]),
  );
  expectClose(gradient, new Array(columns).fill(0), { abs: 1e-7 });
});

test('the automatic decay is stronger on noise than on signal', async () => {
  const decayOn = async (logOdds) =>
    (await fit(logisticRegression({ decay: 'auto' }), simulate({ rows: 200, columns: 20, logOdds }))).step(
      'logisticRegression',
    ).decay;
  expect(await decayOn(() => 0)).toBeGreaterThan(10 * (await decayOn((x) => 4 * x[0])));
});

test('a plain fit gives the same coefficients in any units', async () => {
  const { table, outcome } = simulate();
  const rescaled = tableFromMatrix(table.toRows().map((row) => Object.values(row).map((x) => 1000 * x)));
  const [a, b] = await Promise.all(
    [table, rescaled].map((features) => fit(logisticRegression(), dataset(features, { outcome }))),
  );
  expectClose(b.step('logisticRegression').z, a.step('logisticRegression').z, { rel: 1e-9 });
});

test('a rare reference level of one class leaves the other standard errors as they are without its rows', async () => {
  const { table, outcome } = simulate({ rows: 200, columns: 2, logOdds: (x) => x[0] });
  const site = Array.from(outcome, (_, row) => (row < 5 ? 'a' : 'bc'[row % 2]));
  const data = dataset(table.withColumn('site', site), { outcome: outcome.slice().fill(0, 0, 5) });
  const recipe = pipeline(oneHot({ dropFirst: true }), logisticRegression());
  const [all, rest] = await Promise.all([data, data.take([...site.keys()].slice(5))].map((rows) => fit(recipe, rows)));
  const [found, expected] = [all, rest].map((model) => model.step('logisticRegression').standardErrors);
  expectClose(found.slice(1, 3), expected.slice(1, 3), { rel: 1e-6 });
  expect([found[0], ...found.slice(3)]).toEqual([NaN, NaN, NaN]);
  expect(all.warnings[0].message).toContain('for "site=b", "site=c" and');
});
