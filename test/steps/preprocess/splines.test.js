import { dataset, fit, logisticRegression, oneHot, pipeline, splines } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeContract } from '../../support/contract.js';
import { expectClose } from '../../support/reference.js';
import { expectRefusal, expectRejection, warningCodes } from '../../support/refusal.js';
import { firstScores, patients, R } from '../../support/regression.js';

const { knots } = R.splines;
const learn = (columns, options) => {
  const rows = Object.values(columns)[0].map((_, row) =>
    Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values[row]])),
  );
  return fit(splines(options), dataset(rows, { outcome: rows.map((_, row) => row % 2) }));
};

describeContract(splines);
describeContract(splines, { options: { knots: { x0: [-1, 0, 1], x2: 5 } } });

test('the terms are those of rms::rcs, and a gap stays a gap', async () => {
  const curve = await fit(splines({ knots }), patients('sick', { features: ['age'] }));
  const table = curve.transform([...R.splines.at, null].map((age) => ({ age })));
  expect(table.names).toEqual(['age', "age'", "age''"]);
  const terms = table.toRows().map((row) => [row["age'"], row["age''"]]);
  expectClose(terms, [...R.splines.terms, [null, null]], { rel: 1e-11 });
});

test('a regression on them matches glm', async () => {
  const recipe = pipeline(splines({ knots: { age: knots } }), oneHot(), logisticRegression());
  const model = await fit(recipe, patients('sick', { features: ['age', 'sex'] }));
  expectClose(firstScores(model), R.splines.probabilities, { rel: 1e-9 });
});

test("a count of knots sits among the patients nearest to Harrell's", async () => {
  const cases = [...R.splines.placed.map((placed) => [180, placed]), [60, R.splines.placedInFew]];
  for (const [rows, placed] of cases) {
    const age = R.patients.age.slice(0, rows);
    const between = (a, b) => age.filter((value) => (value - a) * (value - b) < 0).length;
    const [found] = (await learn({ age }, { knots: placed.length })).step('splines').knots;
    expect(found).toHaveLength(placed.length);
    expect(Math.max(...placed.map((knot, k) => between(knot, found[k])))).toBeLessThanOrEqual(2);
  }
});

test("no knot is one patient's value", async () => {
  const values = fc.uniqueArray(fc.integer({ min: -9999, max: 9999 }), { minLength: 15, maxLength: 120 });
  const property = fc.property(values, fc.integer({ min: 3, max: 7 }), async (x, count) => {
    const [found] = (await learn({ x }, { knots: count })).step('splines').knots;
    expect(found.filter((knot) => x.includes(knot))).toHaveLength(0);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a column of two values stays straight, with a warning only if it was named', async () => {
  const columns = { age: R.patients.age, sick: R.patients.marker };
  const [quiet, named] = [await learn(columns), await learn(columns, { columns: ['sick'] })];
  expect(quiet.features).toEqual(['age', 'sick', "age'", "age''"]);
  expect(warningCodes(quiet)).not.toContain('FEW_VALUES');
  expect(named.warnings.at(-1)).toMatchObject({ code: 'FEW_VALUES', column: 'sick' });
});

test('bad knots and text are refused', async () => {
  for (const bad of [2, 8, [1, 2], [1, 3, 2], { age: 1 }])
    expectRefusal(() => splines({ knots: bad }), 'BAD_OPTION', 'knots');
  await expectRejection(fit(splines({ columns: ['sex'] }), patients('sick', { features: ['sex'] })), 'NOT_NUMERIC');
});
