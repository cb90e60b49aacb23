import { inspect } from 'node:util';
import {
  compareRecipes,
  crossValidate,
  dataset,
  fit,
  mlp,
  permutationImportance,
  permutationTest,
  stratifiedFolds,
  validateModel,
} from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectClose } from '../support/reference.js';
import { expectRefusal, expectRejection, warningCodes } from '../support/refusal.js';
import { simulate } from '../support/simulate.js';
import { fixture, GRADES, given, graded, gradedRecords } from './support.js';

const network = mlp({ hidden: 2, decay: 0.5 });
const estimates = (metrics) => Object.fromEntries(Object.entries(metrics).map(([name, each]) => [name, each.estimate]));

test('the figures of four grades match scikit-learn', async () => {
  const { truth, odds, matrix, aucs, sensitivities, metrics } = fixture('classes');
  const records = odds.map(([a, b, c, d]) => ({ a, b, c, d }));
  const read = () => dataset(records, { outcome: truth, classes: [0, 1, 2, 3], ordered: true });
  const result = validateModel(await fit(given(), read()), read(), { allowLeakage: true });
  expectClose(estimates(result.metrics), metrics, { abs: 1e-12 });
  expect(result.confusionMatrix).toEqual(matrix);
  const ofClasses = (name) => result.classes.map((label) => result.byClass[label][name].estimate);
  expectClose(ofClasses('auc'), aucs, { abs: 1e-12 });
  expectClose(ofClasses('sensitivity'), sensitivities, { abs: 1e-12 });
  for (const name of Object.keys(metrics)) {
    expect(result.metrics[name].lower, name).toBeLessThan(metrics[name]);
    expect(result.metrics[name].upper, name).toBeGreaterThan(metrics[name]);
  }
});

test('cross-validation gives every class its probabilities, figures and line in print', async () => {
  const validation = await crossValidate(network, graded(), { repeats: 2 });
  const { metrics, byClass, predictions, folds } = validation;
  expect(metrics.auc.estimate).toBeGreaterThan(0.85);
  expect(metrics.auc.estimate).toBeCloseTo(
    GRADES.reduce((total, label) => total + byClass[label].auc.estimate, 0) / 3,
    12,
  );
  expect(metrics.auc.estimate).toBeCloseTo(folds.reduce((total, fold) => total + fold.test.auc, 0) / 10, 12);
  expect(metrics.weightedKappa).toBeUndefined();
  for (const row of predictions.toRows()) {
    const probabilities = GRADES.map((label) => row[`probability_${label}`]);
    expect(row.probability).toBe(Math.max(...probabilities));
    expect(probabilities[row.predicted]).toBe(row.probability);
  }
  const counts = inspect(validation).match(/^severe +(\d+) +(\d+) +(\d+)$/m);
  expect(Number(counts[1]) + Number(counts[2]) + Number(counts[3])).toBe(20);
  await expectRejection(crossValidate(network, graded(), { prevalence: 0.1 }), 'BAD_OPTION', 'two classes');
});

test('of two classes, the negative one has the figures that it would have as the positive one', async () => {
  const { table, outcome } = simulate();
  const risk = table.numbers('x0').map((x) => 1 / (1 + Math.exp(-x - 0.3)));
  const score = async (p, truth) => {
    const data = dataset(
      Array.from(p, (value) => ({ value })),
      { outcome: truth },
    );
    return validateModel(await fit(given(), data), data, { allowLeakage: true });
  };
  const flip = (values) => values.map((value) => 1 - value);
  const { byClass, metrics } = await score(risk, outcome);
  expect(byClass[1]).toEqual(metrics);
  expectClose(byClass[0], (await score(flip(risk), flip(outcome))).metrics, { abs: 1e-8 });
});

test('perfect calls in a few patients still leave doubt', async () => {
  const records = Array.from({ length: 15 }, (_, i) => ({ a: +(i % 3 === 0), b: +(i % 3 === 1), c: +(i % 3 === 2) }));
  const data = dataset(records, { outcome: records.map((_, i) => i % 3), classes: [0, 1, 2], ordered: true });
  const { metrics } = validateModel(await fit(given(), data), data, { allowLeakage: true });
  for (const name of ['auc', 'balancedAccuracy', 'kappa', 'weightedKappa', 'mcc']) {
    expect(metrics[name], name).toMatchObject({ estimate: 1, upper: 1 });
    expect(metrics[name].lower, name).toBeLessThan(0.9);
  }
});

test('outside data may list the classes otherwise or lack one, but may not bring a new one', async () => {
  const model = await fit(network, graded());
  const outside = (records, classes, positive) =>
    validateModel(model, dataset(records, { outcome: 'grade', classes, positive }));
  const records = gradedRecords([20, 20, 20], 2);
  expect(outside(records, GRADES.toReversed()).metrics).toEqual(outside(records, GRADES).metrics);
  const partial = outside(records.slice(0, 40), undefined, 'mild');
  expect(partial.byClass.severe.auc.estimate).toBeNaN();
  expect(partial.metrics.auc.method).toMatch('2 of 3 classes');
  const renamed = records.map((row) => ({ ...row, grade: row.grade.replace('mild', 'slight') }));
  expectRefusal(() => outside(renamed, 'all'), 'BAD_OUTCOME', 'slight');
});

test('outside data that lacks classes gets the figures that are defined, and a warning', async () => {
  const model = await fit(network, graded());
  const outside = (counts, options) =>
    dataset(gradedRecords(counts, 2), { outcome: 'grade', classes: model.classes, ...options });
  const two = validateModel(model, outside([20, 0, 20], { ordered: true }));
  expect(two.warnings.find(({ code }) => code === 'NO_AREA')).toMatchObject({
    column: 'grade',
    message: expect.stringContaining('"mild"'),
  });
  expect([two.byClass.mild.auc.estimate, two.byClass.mild.sensitivity.estimate]).toEqual([NaN, NaN]);
  expect(two.metrics.auc.estimate).toBeCloseTo(
    (two.byClass.none.auc.estimate + two.byClass.severe.auc.estimate) / 2,
    12,
  );
  const one = validateModel(model, outside([0, 0, 20]));
  expect(warningCodes(one)).toContain('NO_AREA');
  for (const name of ['auc', 'kappa', 'mcc']) expect(one.metrics[name].estimate, name).toBeNaN();
  expect(one.byClass.severe.sensitivity.estimate).toBe(one.metrics.accuracy.estimate);
  expect(warningCodes(validateModel(model, outside([9, 9, 9])))).not.toContain('NO_AREA');

  expectRefusal(() => outside([20, 0, 20], { classes: 'all' }), 'BAD_OUTCOME', 'list them all');
  expectRefusal(() => outside([9, 9, 9], { classes: ['none', 'mlid', 'severe'] }), 'BAD_OUTCOME', 'mlid');
  expectRefusal(() => outside([9, 0, 9], { classes: [...GRADES, 'Mild'] }), 'BAD_OUTCOME', 'twice');
  await expectRejection(fit(network, outside([20, 0, 20])), 'TOO_FEW_ROWS', 'mild');
  await expectRejection(crossValidate(network, outside([20, 0, 20])), 'TOO_FEW_ROWS', 'no "mild" row');
});

test('a series of cases alone gives a sensitivity', async () => {
  const read = (counts, seed) =>
    dataset(gradedRecords(counts, seed), { outcome: 'grade', classes: ['none', 'mild'], positive: 'mild' });
  const result = validateModel(await fit(network, read([40, 40], 1)), read([0, 30], 2));
  expect(result.metrics.sensitivity.estimate).toBeGreaterThan(0.6);
  expect(result.metrics.specificity.estimate).toBeNaN();
  expect(warningCodes(result)).toContain('NO_AREA');
});

test('comparison, the permutation test and importance take three classes', async () => {
  const data = graded();
  const { difference } = await compareRecipes(network, mlp({ hidden: 1, decay: 1000 }), data);
  expect(difference.logLoss.upper).toBeLessThan(0);
  const { pValue, permuted } = await permutationTest(network, data, { permutations: 9, folds: 2 });
  expect(pValue).toBe(0.1);
  expect(Math.max(...permuted)).toBeLessThan(0.7);
  const { columns } = await permutationImportance(network, data);
  expect(columns.map(({ name, lower }) => [name, lower > 0])).toEqual([
    ['marker', true],
    ['noise', false],
  ]);
});

test('a rare class lowers the count of folds, and a class of one is refused by name', async () => {
  const validation = await crossValidate(network, graded([30, 30, 3]));
  expect(validation.folds).toHaveLength(3);
  expect(warningCodes(validation)).not.toContain('FOLDS_SKIPPED');
  await expectRejection(crossValidate(network, graded([30, 30, 1])), 'TOO_FEW_ROWS', 'severe');
});

test('grouped folds keep groups whole and every class in every training set, or refuse', async () => {
  const rows = fc.array(fc.tuple(fc.constantFrom(...'aaaabbbcd'), fc.nat(11)), { minLength: 25, maxLength: 60 });
  let made = 0;
  const property = fc.property(rows, (pairs) => {
    const outcome = pairs.map(([label]) => label);
    const group = pairs.map(([, id]) => id);
    const spread = (label) => new Set(group.filter((_, row) => outcome[row] === label)).size;
    if (outcome.some((label) => spread(label) < 2)) {
      return expectRefusal(() => stratifiedFolds(outcome, { group }), 'TOO_FEW_ROWS');
    }
    made++;
    for (const { train, test } of stratifiedFolds(outcome, { group })) {
      expect(new Set(Array.from(train, (row) => outcome[row]))).toEqual(new Set(outcome));
      expect(Array.from(test).some((row) => train.some((other) => group[other] === group[row]))).toBe(false);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
  expect(made).toBeGreaterThan(100);
  expectRefusal(() => stratifiedFolds([...'abbcca'], { group: [1, 1, 2, 2, 3, 3] }), 'TOO_FEW_ROWS', 'both sides');
});
