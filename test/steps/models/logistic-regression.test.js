import {
  dataset,
  fit,
  interactions,
  logisticRegression,
  oneHot,
  pipeline,
  standardize,
  tableFromMatrix,
} from 'dxlearn';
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

test("a category's last level is its reference, and only other spare columns are warned of", async () => {
  const { table, outcome } = simulate({ rows: 300, columns: 2 });
  const cycle = (...levels) => Array.from(outcome, (_, row) => levels[row % levels.length]);
  const features = table.withColumn('sex', cycle('F', 'M')).withColumn('age', cycle('<40', '>=40', '>=65'));
  const warningsOf = async (columns, steps, options = { outcome }) =>
    (await fit(pipeline(oneHot(), ...steps, logisticRegression()), dataset(columns, options))).warnings;
  const pairs = [
    ['x0', 'sex'],
    ['sex', 'x1'],
    ['sex', 'age'],
  ];
  for (const steps of [[], [standardize()], [interactions({ pairs })]])
    expect(await warningsOf(features, steps)).toEqual([]);
  for (const ordered of [false, true])
    expect(await warningsOf(features, [], { outcome: cycle(0, 1, 2, 1, 0), classes: [0, 1, 2], ordered })).toEqual([]);
  expect(await warningsOf(features.withColumn('gender', cycle('f', 'm')), [])).toMatchObject([
    { code: 'COLLINEAR', column: 'gender=f' },
  ]);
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
