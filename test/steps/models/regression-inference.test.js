import * as dx from 'dxlearn';
import { expect, test } from 'vitest';
import { describeContract } from '../../support/contract.js';
import { expectClose } from '../../support/reference.js';
import { expectRefusal, expectRejection, warningCodes } from '../../support/refusal.js';
import { patients, R, records, regress } from '../../support/regression.js';
import { simulate } from '../../support/simulate.js';

const { dataset, fit, logisticRegression, pipeline } = dx;

describeContract(logisticRegression, { options: { firth: true } });

test.each([
  ['cluster', 'cluster', { group: 'family' }],
  ['weighted', 'sandwich', { weighted: true }],
  ['both', 'cluster', { group: 'family', weighted: true }],
])("robust errors match R's sandwich: %s", async (name, errors, options) => {
  expectClose(await regress(patients('sick', options)), { standardErrors: R.robust[name], errors }, { rel: 1e-7 });
});

test('so do those of ordered classes', async () => {
  const { standardErrors } = await regress(patients('grade', { group: 'family' }));
  expectClose(standardErrors.slice(1, 4), R.ordinal.cluster.slice(0, 3), { rel: 1e-4 });
});

test("few groups get Student's t, and very few no test", async () => {
  const inGroups = (count) => regress(patients('sick', { group: records.map((_, row) => row % count) }));
  // R: qt(0.975, 11)
  expectClose(await inGroups(12), { degreesOfFreedom: 11, criticalValue: 2.200985160091639 }, { rel: 1e-10 });
  expect((await inGroups(4)).noPValues).toContain('4 groups');
});

test("Firth's correction matches brglm2 where the plain fit separates and recommends it", async () => {
  const data = patients('sick', { features: ['age', 'crp', 'marker'] });
  const plain = await fit(logisticRegression(), data);
  expect(plain.warnings.at(-1)).toMatchObject({ code: 'SEPARATION', column: 'marker', option: 'firth' });
  const corrected = await fit(logisticRegression({ firth: true }), data);
  expectClose(corrected.step('logisticRegression'), R.firth, { rel: 1e-7 });
  expect(warningCodes(corrected)).toEqual([]);
});

test('on a table of two by two it adds a half to each cell', async () => {
  const rows = [0, 0, 0, 0, 0, 1, 1, 1].map((x) => [x]);
  const { coefficients } = await regress(dataset(rows, { outcome: rows.flat() }), { firth: true });
  expect(Math.exp(coefficients[1])).toBeCloseTo((5.5 * 3.5) / 0.25, 5);
});

test('it takes two classes and no other penalty', async () => {
  expectRefusal(() => logisticRegression({ firth: true, decay: 1 }), 'BAD_OPTION', 'one or the other');
  await expectRejection(fit(logisticRegression({ firth: true }), patients('type')), 'BAD_OUTCOME', 'these options');
});

test.each([1e160, 1e-170, 1e307])('a predictor scaled by %d is not lost', async (unit) => {
  const { table, outcome } = simulate();
  const scaled = table.withColumn(
    'x0',
    table.numbers('x0').map((x) => x * unit),
  );
  const network = dx.mlp({ hidden: 2, decay: 1 });
  const standardised = pipeline(dx.standardize(), dx.lda({ scale: false }));
  for (const recipe of [dx.lda(), network, dx.grnn({ spread: 1 }), logisticRegression(), standardised]) {
    const predict = async (features) =>
      (await fit(recipe, dataset(features, { outcome }))).predict(features).probability;
    expectClose(await predict(scaled), Array.from(await predict(table)), { abs: 1e-6 }, recipe.kind);
  }
  const { z } = await regress(dataset(table, { outcome }));
  expectClose((await regress(dataset(scaled, { outcome }))).z, Array.from(z), { rel: 1e-8 });
});
