import {
  confusionMatrix,
  confusionMetrics,
  crossValidate,
  dataset,
  fit,
  lda,
  logisticRegression,
  mlp,
  netBenefit,
  patientPredictions,
  permutationImportance,
  rocAuc,
  shiftPrevalence,
  subgroupMetrics,
  tableFromRows,
  thresholdTable,
  validateModel,
} from 'dxlearn';
import { describe, expect, test } from 'vitest';
import { startRun } from '../../src/recipe/run.js';
import { fitFolds } from '../../src/validate/cross-validate.js';
import { heldOutImportance } from '../../src/validate/held-out-importance.js';
import { planFolds } from '../../src/validate/resampling.js';
import { expectClose } from '../support/reference.js';
import { expectRefusal } from '../support/refusal.js';
import { simulate } from '../support/simulate.js';
import { fixture, given, graded } from './support.js';

const { truth, cases } = fixture('curves');
const { probability } = cases[0];
const table = tableFromRows([
  { p: 0.5, y: null, sex: 'F', age: 1, clinic: 'a' },
  ...truth.map((y, i) => ({
    p: probability[i],
    y,
    sex: i < 6 ? null : 'FM'[i % 2],
    age: 20 + i / 3,
    clinic: i < 7 ? `private ${i}` : 'a',
  })),
]);
const data = dataset(table, { outcome: 'y', features: ['p'] });
const frozen = async (options) => validateModel(await fit(given(), data), data, { allowLeakage: true, ...options });
const network = mlp({ hidden: 2, decay: 0.5 });

describe('thresholdTable', () => {
  test.each([undefined, 0.05])('agrees with the plain metrics at prevalence %s', async (prevalence) => {
    const [row] = thresholdTable(await frozen({ prevalence }), { thresholds: [0.3] }).toRows();
    const figures = confusionMetrics(confusionMatrix(truth, probability, { threshold: 0.3 }), { prevalence });
    for (const name of [
      'sensitivity',
      'specificity',
      'ppv',
      'npv',
      'positiveLikelihoodRatio',
      'negativeLikelihoodRatio',
    ]) {
      const { estimate, lower, upper } = figures[name];
      expectClose([row[name], row[`${name}Lower`], row[`${name}Upper`]], [estimate, lower, upper], { abs: 1e-9 });
    }
    const from = truth.filter(Boolean).length / truth.length;
    const risks = shiftPrevalence(probability, { from, to: prevalence ?? from });
    const { model, treatAll } = netBenefit(truth, risks, { thresholds: [row.risk], prevalence });
    expectClose([row.netBenefit, row.netBenefitTreatAll], [model[0], treatAll[0]], { abs: 1e-12 });
  });

  test("at the model's threshold it repeats the validation, and one of three classes must be named", async () => {
    const validation = await crossValidate(lda(), data, { repeats: 3 });
    const [row] = thresholdTable(validation, { thresholds: [0.5] }).toRows();
    expect(row.sensitivityLower).toBe(validation.metrics.sensitivity.lower);
    const ofGrades = await crossValidate(network, graded());
    expectRefusal(() => thresholdTable(ofGrades), 'BAD_OPTION', 'label', 'severe');
    const sensitivity = Array.from(thresholdTable(ofGrades, { label: 'severe' }).numbers('sensitivity'));
    expect(sensitivity).toEqual(sensitivity.toSorted((a, b) => b - a));
    expect(sensitivity[0]).toBeGreaterThan(0.9);
  });
});

describe('subgroupMetrics', () => {
  test('matches rows past one with no outcome, cuts a measurement, and names no rare level', async () => {
    const subgroups = subgroupMetrics(await frozen(), table, ['sex', 'age', 'clinic']);
    expect(subgroups.map(({ level, rows }) => `${level}: ${rows}`)).toEqual([
      'F: 72',
      'M: 72',
      '(missing): 6',
      'under 36.5: 50',
      '36.5 to 53.2: 50',
      'over 53.2: 50',
      'a: 143',
      '(other): 7',
    ]);
    const ofMen = (values) => values.filter((_, i) => i >= 6 && i % 2);
    expect(subgroups[1].metrics.auc.estimate).toBeCloseTo(rocAuc(ofMen(truth), ofMen(probability)).estimate, 12);
  });

  test('repeats do not narrow the intervals', async () => {
    const [once, often] = await Promise.all(
      [1, 5].map(async (repeats) => subgroupMetrics(await crossValidate(given(), data, { repeats }), table, ['sex'])),
    );
    for (const name of ['auc', 'sensitivity'])
      expectClose(often[0].metrics[name], once[0].metrics[name], { abs: 1e-9 });
    expect(often[0].rows).toBe(72);
  });

  test("one patient's visits do not make a level common", async () => {
    const visits = dataset(table, {
      outcome: 'y',
      features: ['p'],
      group: table.toRows().map((_, i) => Math.floor(i / 6)),
    });
    const job = table.toRows().map((_, i) => (i >= 6 && i < 12 ? 'astronaut' : 'clerk'));
    const subgroups = subgroupMetrics(await crossValidate(given(), visits), table.withColumn('job', job), ['job']);
    expect(subgroups.map(({ level }) => level)).toEqual(['clerk']);
  });

  test('refuses a table that lacks validated rows', async () => {
    const validation = await frozen();
    expectRefusal(() => subgroupMetrics(validation, table.take([1, 2]), ['sex']), 'BAD_DATA', 'lacks row');
  });
});

test('patientPredictions has each row once, with the mean of its repeats', async () => {
  const validation = await crossValidate(network, graded(), { repeats: 3 });
  const rows = patientPredictions(validation).toRows();
  expect(rows.map(({ row }) => row)).toEqual([...Array(90).keys()]);
  const tests = validation.predictions.toRows().filter(({ row }) => row === 50);
  expect(rows[50].probability_mild).toBeCloseTo(tests.reduce((total, row) => total + row.probability_mild, 0) / 3, 12);
  expect(tests.filter(({ predicted }) => predicted === rows[50].predicted).length).toBeGreaterThan(1);
});

describe('importance from fitted folds', () => {
  const ridge = logisticRegression({ decay: 10 });
  const importanceOf = async (rows) => {
    const plan = planFolds('test', rows, undefined, 1, 1);
    const run = startRun({}, 5, () => {});
    const [results] = await fitFolds([ridge], rows, plan, run);
    return heldOutImportance(rows, plan, results, run);
  };

  test('is what permutationImportance gives by fitting', async () => {
    const rows = simulate();
    expect((await importanceOf(rows)).columns).toEqual(
      (await permutationImportance(ridge, rows, { metric: 'logLoss' })).columns,
    );
  });

  test('among 2000 columns and 100 rows, it still tries the two that matter', async () => {
    const { columns } = await importanceOf(
      simulate({ rows: 100, columns: 2000, logOdds: (x) => 4 * x[70] - 4 * x[1999] }),
    );
    expect(columns.slice(0, 5).map(({ name }) => name)).toEqual(expect.arrayContaining(['x70', 'x1999']));
  });

  test('among 200 columns it tries 30, and finds the two that matter', async () => {
    const { columns } = await importanceOf(
      simulate({ rows: 200, columns: 200, logOdds: (x) => 3 * x[70] - 3 * x[199] }),
    );
    expect(columns).toHaveLength(30);
    expect([columns[0].name, columns[1].name].sort()).toEqual(['x199', 'x70']);
  });
});
