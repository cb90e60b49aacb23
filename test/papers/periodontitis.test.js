import { crossValidate, dataset, fit, loadModel, saveModel } from 'dxlearn';
import { periodontitis } from 'dxlearn/papers';
import { expect, test } from 'vitest';
import { expectRefusal, expectRejection, warningCodes } from '../support/refusal.js';
import { simulate, simulatePatients } from '../support/simulate.js';

test.each([
  [1, { hidden: 9, epochs: 900, decay: 0.0002 }],
  [2, { hidden: 10, epochs: 800, decay: 0.001 }],
  [3, { hidden: 10, epochs: 1000, decay: 0.01 }],
])('net %i has the settings of the paper', (net, settings) => {
  const { steps } = periodontitis.recipe({ net }).options;
  expect(steps.map(({ kind }) => kind)).toEqual(['crossEntropyEncoder', 'impute', 'oneHot', 'ardSelector', 'mlp']);
  expect(steps.at(-1).options).toMatchObject({ ...settings, trainer: 'gd', loss: 'squared', activation: 'logsig' });
});

test('the recipe fits raw patients with gaps and categories, tunes its decay, and survives saving', async () => {
  const data = simulatePatients();
  const model = await fit(periodontitis.recipe({ tuneDecay: true, network: { epochs: 50 } }), data);
  expect(model.step('tune').scores).toHaveLength(8);
  expect(loadModel(saveModel(model)).predict(data.table).probability).toEqual(model.predict(data.table).probability);
});

test('a model that would reveal the least value of a Pareto marker can be saved once that family is left out', async () => {
  const { table, outcome } = simulate({ columns: 2 });
  const titre = Float64Array.from(outcome, (_, row) => 3 * ((row + 0.5) / outcome.length) ** -1);
  const data = dataset(table.withColumn('titre', titre), { outcome });
  const fitWith = (families) => fit(periodontitis.recipe({ families, prune: false, network: { epochs: 5 } }), data);
  const withPareto = await fitWith(undefined);
  expectRefusal(() => saveModel(withPareto), 'HOLDS_PATIENTS', 'families');
  const saved = loadModel(saveModel(await fitWith(['normal', 'gamma'])));
  expect(saved.step('crossEntropyEncoder').codes.at(-1).family).toBe('gamma');
});

test('on noise the published protocol flatters, and the honest one does not', async () => {
  const noise = simulate({ rows: 76, columns: 8, logOdds: () => 0 });
  const { published, honest } = await periodontitis.reproduce(noise, { prune: false, baselines: [], repeats: 2 });
  expect(published.metrics.auc.lower).toBeGreaterThan(0.5);
  expect(honest.metrics.auc.lower).toBeLessThan(0.5);
  expect(honest.metrics.auc.estimate).toBeLessThan(0.65);
  expect(warningCodes(published)).toContain('LEAKAGE');
  expect(warningCodes(honest)).not.toContain('LEAKAGE');
  expect(new Set(published.folds.map(({ test }) => test.brier)).size).toBe(10);
});

test('the honest figures are those of crossValidate, beside baselines on the same folds and under one progress total', async () => {
  const [data, events] = [simulatePatients(), []];
  const options = { folds: 3, seed: 5, prevalence: 0.05 };
  const onProgress = (event) => events.push(event);
  const { published, honest, baselines } = await periodontitis.reproduce(data, { ...options, starts: 2, onProgress });
  expect(honest.metrics).toEqual((await crossValidate(periodontitis.recipe(), data, options)).metrics);
  expect(Object.keys(baselines)).toEqual([
    'rawNetwork',
    'lda',
    'logisticRegression',
    'encodedLda',
    'encodedLogisticRegression',
  ]);
  for (const { folds } of Object.values(baselines)) expect(folds[0].testRows).toEqual(honest.folds[0].testRows);
  expect(published.codes.map(({ column }) => column)).toEqual(['crp', 'platelets', 'age']);
  expect(published.inputs).toContain('platelets');
  expect([events[0].done, events.at(-1).done]).toEqual([0, events[0].total]);
});

test('patients with no diagnosis enter the densities and not the networks', async () => {
  const { table, outcome } = simulate();
  const data = dataset(table, { outcome: Array.from(outcome, (value, row) => (row < 50 ? value : null)) });
  const quick = { prune: false, baselines: [], starts: 1, folds: 2 };
  const { published } = await periodontitis.reproduce(data, quick);
  const whole = await periodontitis.reproduce(dataset(table, { outcome }), quick);
  expect(published.codes).toEqual(whole.published.codes);
  expect(published.predictions.rowCount).toBe(50);
});

test('bad options and data are refused', async () => {
  expectRefusal(() => periodontitis.recipe({ net: 4 }), 'BAD_OPTION', '1, 2, 3');
  await expectRejection(periodontitis.reproduce(simulate(), { baselines: ['svm'] }), 'BAD_OPTION', 'rawNetwork');
  await expectRejection(periodontitis.reproduce(simulate().table), 'BAD_OPTION', 'data set');
});
