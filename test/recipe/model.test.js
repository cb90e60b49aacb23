import { dataset, fit, impute, logisticRegression, mlp, oneHot, pipeline, stack, standardize, tune } from 'dxlearn';
import { expect, test } from 'vitest';
import { expectRefusal, expectRejection, warningCodes } from '../support/refusal.js';
import { simulate, simulatePatients } from '../support/simulate.js';

const patients = simulatePatients();
const model = await fit(pipeline(impute(), oneHot(), logisticRegression({ decay: 1 })), patients);
const patient = { crp: 4.2, platelets: 240_000, age: 51, genotype: 'AG' };
const { probability } = model.predictOne(patient);

test('it shows its inputs, its features and what each step learnt', () => {
  expect(model.inputs).toEqual(['crp', 'platelets', 'age', 'genotype']);
  expect(model.features).toEqual(['crp', 'platelets', 'age', 'genotype=AA', 'genotype=AG', 'genotype=GG']);
  expect(model.steps.map(({ kind }) => kind)).toEqual(['impute', 'oneHot', 'logisticRegression']);
  expect(model.step('oneHot').levels).toEqual([['AA', 'AG', 'GG']]);
  expectRefusal(() => model.step('mlp'), 'NO_SUCH_STEP', '"oneHot"');
});

test('columns are matched by name, and numbers may come as text', () => {
  const fromForm = { note: { any: 'thing' }, genotype: 'AG ', age: '51', platelets: '2.4e5', crp: ' 4.2' };
  expect(model.predictOne(fromForm)).toEqual({
    probability,
    risk: probability,
    probabilities: { case: probability, control: 1 - probability },
    label: probability >= 0.5 ? 'case' : 'control',
    filled: [],
    warnings: [],
  });
  expect(model.predict([Object.values(patient)]).probability[0]).toBe(probability);
});

test('an empty form field is missing, never 0', () => {
  const given = (crp) => model.predictOne({ ...patient, crp }).probability;
  expect(given('')).toBe(given(null));
  expect(given('')).not.toBe(given(0));
});

test('a missing column, a word for a number and a row of the wrong length are refused', () => {
  const { age, ...lacking } = patient;
  expectRefusal(() => model.predictOne({ ...lacking, Age: age }), 'MISSING_COLUMN', '"age"', 'Did you mean "Age"');
  expectRefusal(() => model.predict([patient, lacking]), 'MISSING_COLUMN', '"age"');
  expectRefusal(() => model.predictOne({ ...patient, crp: '4,2' }), 'NOT_NUMERIC', '"crp"', '"4,2"');
  expectRefusal(() => model.predictOne({ ...patient, crp: Infinity }), 'NOT_FINITE', '"crp"');
  expectRefusal(() => model.predict([[1, 2]]), 'BAD_DATA', '2 values');
  expectRefusal(() => model.predict(patient), 'BAD_OPTION', 'list of records');
});

test('a new level and a value outside the training range each give a warning and an answer', () => {
  expect(warningCodes(model.predictOne({ ...patient, genotype: 'TT' }))).toEqual(['NEW_LEVEL']);
  expect(warningCodes(model.predictOne({ ...patient, platelets: 400_000 }))).toEqual(['OUTSIDE_RANGE']);
});

test('a recipe with no model transforms, and one with a model predicts', async () => {
  const transformer = await fit(standardize(), patients);
  expect(transformer.transform(patients).outcome).toEqual(patients.outcome);
  expectRefusal(() => transformer.predict(patients), 'BAD_RECIPE', 'transform');
  expectRefusal(() => model.transform(patients), 'BAD_RECIPE', 'predict');
  expectRefusal(() => pipeline(mlp(), impute()), 'BAD_RECIPE', 'last');
  expectRefusal(() => pipeline(impute, mlp()), 'BAD_OPTION', 'a function');
  expectRefusal(() => tune([impute()]), 'BAD_OPTION', 'ends in a model');
});

test('fit refuses a table, and rows of one class', async () => {
  await expectRejection(fit(mlp(), patients.table), 'BAD_OPTION', 'dataset(');
  await expectRejection(fit(mlp(), dataset([[1], [2]], { outcome: [0, 1] }).take([0])), 'TOO_FEW_ROWS', 'no positive');
});

const curved = simulate({ rows: 300, logOdds: (x) => 4 * x[0] * x[1] });
const rivals = [logisticRegression(), mlp({ decay: 0.3 })];

test.each(['logLoss', 'brier', 'auc', 'accuracy'])('tune picks the better recipe by %s', async (metric) => {
  const tuned = await fit(tune(rivals, { metric }), curved);
  const { chosen, scores, searchScore } = tuned.step('tune');
  expect([chosen, searchScore, tuned.steps[1].kind]).toEqual([1, scores[1], 'mlp']);
});

test('stack leans on the better recipe, and predicts the weighted average', async () => {
  const ridge = logisticRegression({ decay: 5 });
  const { weights } = (await fit(stack(rivals), curved)).step('stack');
  expect(weights[1]).toBeGreaterThan(0.8);
  expect(weights[0] + weights[1]).toBeCloseTo(1, 14);

  const data = simulate();
  const [both, ...each] = await Promise.all(
    [stack([rivals[0], ridge]), rivals[0], ridge].map((recipe) => fit(recipe, data)),
  );
  const average = each.reduce(
    (total, one, i) => total + both.step('stack').weights[i] * one.predict(data).probability[0],
    0,
  );
  expect([both.predict(data).probability[0], both.threshold]).toEqual([average, 0.5]);
});

test('folds, candidates and starts all go through the executor', async () => {
  const { runTask } = await import('../../src/recipe/engine.js');
  const batches = [];
  const backwards = {
    async run(data, tasks, hooks) {
      batches.push(tasks.length);
      const results = [];
      for (const task of tasks.toReversed()) results.unshift(await runTask(data, task, hooks));
      return results;
    },
  };
  const recipe = tune(
    [1, 2].map((decay) => mlp({ decay, starts: 3 })),
    { folds: 4 },
  );
  const [local, spread] = [await fit(recipe, curved), await fit(recipe, curved, { executor: backwards })];
  expect(batches).toEqual([8, 3]);
  expect(spread.predict(curved).probability).toEqual(local.predict(curved).probability);
});
