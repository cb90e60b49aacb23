import {
  auditValidation,
  classWeights,
  compareAuc,
  compareRecipes,
  compareValidations,
  confusionMetrics,
  crossValidate,
  dataset,
  fit,
  impute,
  loadModel,
  logisticRegression,
  mlp,
  oneHot,
  permutationImportance,
  permutationTest,
  pipeline,
  pValueFilter,
  rocAuc,
  saveModel,
  validateModel,
} from 'dxlearn';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/core/random.js';
import { unitsOf } from '../../src/recipe/folds.js';
import { permuteOutcome } from '../../src/validate/permute-outcome.js';
import { expectRefusal, expectRejection, warningCodes } from '../support/refusal.js';
import { simulate, simulatePatients } from '../support/simulate.js';

const ridge = logisticRegression({ decay: 1 });
const data = simulate();

describe('paired comparisons', () => {
  test('a network beats a line on an interaction', async () => {
    const curved = simulate({ rows: 300, logOdds: (x) => 4 * x[0] * x[1] });
    const { first, second, difference } = await compareRecipes(mlp({ decay: 0.3 }), ridge, curved);
    expect(difference.auc.estimate).toBeCloseTo(first.metrics.auc.estimate - second.metrics.auc.estimate, 12);
    expect(difference.auc.pValue).toBeLessThan(0.001);
    expect(difference.brier.upper).toBeLessThan(0);
    expect(warningCodes({ warnings: auditValidation(first, second) })).not.toContain('NO_GAIN');
    expect(warningCodes({ warnings: auditValidation(second, first) })).toEqual(['NO_SIGNAL', 'NO_GAIN']);
  });

  test('a recipe does not differ from itself, and other folds are refused', async () => {
    const [a, b] = await Promise.all([1, 2].map((seed) => crossValidate(ridge, data, { seed })));
    expect(compareValidations(a, a).accuracy).toMatchObject({ estimate: 0, pValue: 1 });
    expectRefusal(() => compareValidations(a, b), 'DIFFERENT_FOLDS', 'seed');
  });

  test("for frozen models on many rows it is DeLong's test", async () => {
    const fresh = simulate({ rows: 2000, seed: 9 });
    const models = await Promise.all([15, 80].map((rows) => fit(ridge, simulate({ rows }))));
    const { z } = compareValidations(...models.map((model) => validateModel(model, fresh))).auc;
    const expected = compareAuc(fresh.outcome, ...models.map((model) => model.predict(fresh).probability));
    expect(z / expected.z).toBeCloseTo(1, 1);
  });
});

describe('permutationTest', () => {
  test('it finds a signal, and reports the figure of crossValidate', async () => {
    const events = [];
    const result = await permutationTest(ridge, data, { permutations: 49, onProgress: (event) => events.push(event) });
    expect(result.pValue).toBe(1 / 50);
    expect(result.observed).toBe((await crossValidate(ridge, data)).metrics.auc.estimate);
    expect(Math.abs(result.permuted.reduce((a, b) => a + b) / 49 - 0.5)).toBeLessThan(0.04);
    expect(events.at(-1)).toEqual({ done: 250, total: 250 });
  });

  test('on noise with repeated patients its p-values are spread evenly', async () => {
    const patient = Array.from({ length: 90 }, (_, row) => row % 30);
    const pValues = [];
    for (let seed = 0; seed < 40; seed++) {
      const { table, outcome } = simulate({ rows: 30, logOdds: () => 0, seed }).take(patient);
      pValues.push(
        (await permutationTest(ridge, dataset(table, { outcome, group: patient }), { permutations: 9, folds: 3 }))
          .pValue,
      );
    }
    expect(Math.abs(pValues.reduce((a, b) => a + b) / 40 - 0.55)).toBeLessThan(0.12);
  });

  test('a permutation keeps groups of one class pure, and the counts of the others', async () => {
    await fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(1), fc.nat(6)), { minLength: 2, maxLength: 25 }), (rows) => {
        const [outcome, group] = [Float64Array.from(rows, ([label]) => label), Int32Array.from(rows, (row) => row[1])];
        const describeUnits = (labels) =>
          unitsOf({ outcome: labels, group, classes: [0, 1] })
            .map(({ counts }) => (counts.includes(0) ? `all ${counts.indexOf(0)}` : `${counts}`))
            .sort();
        expect(
          describeUnits(permuteOutcome(outcome, unitsOf({ outcome, group, classes: [0, 1] }), createRandom(1))),
        ).toEqual(describeUnits(outcome));
      }),
    );
  });

  test('it refuses leaked data, and an area that the folds cannot give', async () => {
    const leaked = (await fit(pValueFilter({ alpha: 0.05 }), data)).transform(data);
    await expectRejection(permutationTest(ridge, leaked), 'LEAKAGE');
    await expectRejection(permutationTest(ridge, data, { folds: 'leaveOneOut' }), 'BAD_OPTION', 'brier');
    expect(
      (await permutationTest(ridge, data, { folds: 'leaveOneOut', metric: 'brier', permutations: 4 })).pValue,
    ).toBe(0.2);
  });
});

test.each(['auc', 'logLoss'])('permutation importance by %s finds the columns that matter', async (metric) => {
  const recipe = pipeline(impute(), oneHot(), ridge);
  const { columns } = await permutationImportance(recipe, simulatePatients({ rows: 400 }), { metric });
  expect(
    columns
      .filter(({ lower }) => lower > 0)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['crp', 'platelets']);
  expect(
    columns
      .slice(2)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['age', 'genotype']);
});

describe('validateModel', () => {
  const fresh = simulate({ rows: 300, seed: 5 });
  const spelt = ({ table, outcome }, names, positive) =>
    dataset(table, { outcome: Array.from(outcome, (label) => names[label]), positive });

  test('it gives the plain figures of the frozen model', async () => {
    const model = await fit(ridge, data);
    const result = validateModel(model, fresh);
    expect(result.metrics.auc.estimate).toBeCloseTo(
      rocAuc(fresh.outcome, model.predict(fresh).probability).estimate,
      12,
    );
    expect(result.metrics.sensitivity.lower).toBeCloseTo(confusionMetrics(result.confusion).sensitivity.lower, 12);
    expect(warningCodes(result)).not.toContain('LEAKAGE');
  });

  test('training rows are refused, and recognised by a loaded model', async () => {
    const rows = (from, to) => data.take(Array.from({ length: to - from }, (_, i) => from + i));
    const model = await fit(ridge, rows(0, 50));
    expectRefusal(() => validateModel(model, rows(49, 80)), 'LEAKAGE', 'trained on');
    expect(warningCodes(validateModel(model, rows(50, 80)))).not.toContain('LEAKAGE');
    expect(warningCodes(validateModel(model, data, { allowLeakage: true }))).toContain('LEAKAGE');
    expectRefusal(() => validateModel(loadModel(saveModel(model)), rows(0, 50)), 'LEAKAGE', 'trained on');
  });

  test('the positive class must match', async () => {
    const model = await fit(ridge, spelt(data, ['control', 'case'], 'case'));
    expectRefusal(() => validateModel(model, spelt(fresh, ['Control', 'Case'], 'Control')), 'BAD_OUTCOME', '"Case"');
    expect(warningCodes(validateModel(model, fresh))).toContain('OTHER_LABELS');
  });
});

test('the audit tells how probabilities are off, and passes sound ones', async () => {
  const rare = simulate({ rows: 600, logOdds: (x) => 2 * x[0] - 2 });
  const messages = async (recipe) =>
    auditValidation(await crossValidate(recipe, rare))
      .map(({ message }) => message)
      .join();
  expect(await messages(ridge)).toBe('');
  expect(await messages(mlp({ hidden: 12, decay: 0.01 }))).toMatch('too extreme');
  expect(await messages(logisticRegression({ decay: 300 }))).toMatch('too timid');
  expect(await messages(classWeights(ridge))).toMatch('too high');
});
