import * as dx from 'dxlearn';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withParts } from '../../src/recipe/model.js';
import { expectRefusal, warningCodes } from '../support/refusal.js';
import { simulate, simulatePatients } from '../support/simulate.js';

const ridge = dx.logisticRegression({ decay: 1 });
const recipe = dx.pipeline(dx.impute(), dx.oneHot(), ridge);
const reopened = (model) => dx.loadModel(dx.saveModel(model));
const fixture = (name) => dx.readCsv(new URL(`../fixtures/inputs/${name}`, import.meta.url).pathname);
const patients = simulatePatients({ rows: 200 });
const model = reopened(await dx.fit(recipe, patients));
const patient = { crp: 4.2, platelets: 240_000, age: 51, genotype: 'AG' };

async function modelOfLevels(levels) {
  const code = Array.from({ length: 20 * levels.length }, (_, row) => levels[row % levels.length]);
  const outcome = code.map((level, row) => Number(row % 7 <= 2 * levels.indexOf(level)));
  const table = dx.tableFromColumns({ code }, { types: { code: 'categorical' } });
  return reopened(await dx.fit(recipe, dx.dataset(table, { outcome, features: ['code'] })));
}

describe('labels are read as training knew them', () => {
  test('a scoring file gives what the training spellings give', async () => {
    const trained = reopened(await dx.fit(recipe, dx.dataset(await fixture('levels-train.csv'), { outcome: 'y' })));
    const rows = [
      ['250.10', 'FALSE', '2', 'Female'],
      ['401.9', 'TRUE', '2', 'Female'],
      ['401.9', 'FALSE', '3', 'Female'],
      ['401.9', 'FALSE', '2', 'Male'],
    ].map(([icd9, smoker, grade, sex]) => ({ icd9, smoker, grade, sex, age: 60 }));
    const scored = trained.predict(await fixture('levels-score.csv'));
    expect(scored).toEqual(trained.predict(rows));
    expect([new Set(scored.probability).size, scored.warnings]).toEqual([4, []]);
  });

  test.each([
    [['250.10', 'V45.1'], 250.1],
    [['3', '3b'], '3.0'],
    [['male', 'female'], 'Male.'],
    [['male', 'female'], 'male,'],
    [['male', 'female'], '"male."'],
    [['007', 'X'], 7],
    [['TRUE', 'FALSE', 'unsure'], true],
    [['Ménière', 'other'], 'ME\u0301NIE\u0300RE'],
    [['Aa', 'AA', 'aa'], 'Aa'],
  ])('of %j, the first is what %j means', async (levels, cell) => {
    const trained = await modelOfLevels(levels);
    const expected = trained.predict([{ code: levels[0] }]);
    expect(expected.probability[0]).not.toBe(trained.predictOne({ code: levels[1] }).probability);
    for (const given of [[{ code: cell }], [[cell]], dx.tableFromRows([{ code: cell }])])
      expect(trained.predict(given)).toEqual(expected);
  });

  test("a file's header may be in another case, unless two of its columns could be meant", () => {
    const { age, crp, ...rest } = patient;
    expect(model.predict(dx.tableFromRows([{ ...rest, AGE: age, Crp: crp }]))).toEqual(model.predict([patient]));
    expect(model.predict(dx.tableFromRows([{ AGE: 20, ...patient }]))).toEqual(model.predict([patient]));
    const twice = dx.tableFromRows([{ ...rest, crp, AGE: age, Age: 20 }]);
    expectRefusal(() => model.predict(twice), 'MISSING_COLUMN', '"age"');
  });

  test('a number that could be either of two codes is refused, and its text is not', async () => {
    const trained = await modelOfLevels(['250.1', '250.10', 'V45.1']);
    expectRefusal(
      () => trained.predict(dx.tableFromColumns({ code: [null, 250.1] })),
      'AMBIGUOUS_LEVEL',
      '"code"',
      'row index 1',
      'types',
    );
    expect(new Set(trained.predict([{ code: '250.1' }, { code: '250.10' }]).probability).size).toBe(2);
    expect(new Set(trained.predict([['250.1'], ['250.10']]).probability).size).toBe(2);
  });

  test('case is kept where it tells genotypes apart', async () => {
    expect(warningCodes((await modelOfLevels(['AA', 'Aa'])).predictOne({ code: 'aa' }))).toEqual(['NEW_LEVEL']);
  });

  test('the codes for a missing value that training used still mean that', async () => {
    const text = `age,y\n${Array.from({ length: 40 }, (_, i) => `${i % 9 ? 30 + i : 777},${Number(i % 5 > 1)}`).join('\n')}`;
    const trained = reopened(
      await dx.fit(recipe, dx.dataset(dx.parseCsv(text, { missing: { age: [777] } }), { outcome: 'y' })),
    );
    expect(trained.predict(dx.parseCsv('age\n777\n41\n')).filled).toEqual([['age'], []]);
  });
});

describe('a prediction says what it doubts', () => {
  test('it lists the inputs that it filled in, and each warning names its column and rows', () => {
    expect(model.predictOne({ ...patient, crp: '', genotype: null }).filled).toEqual(['crp', 'genotype']);
    const rows = [{}, { age: null }, { genotype: 'TT', age: 95 }, { crp: null, platelets: null, genotype: null }];
    const { filled, warnings } = model.predict(rows.map((changes) => ({ ...patient, ...changes })));
    expect(filled).toEqual([[], ['age'], [], ['crp', 'platelets', 'genotype']]);
    expect(warnings.map(({ code, column, rows }) => [code, column, rows])).toEqual([
      ['OUTSIDE_RANGE', 'age', [2]],
      ['MOSTLY_MISSING', 'crp', [3]],
      ['IMPUTED', 'platelets', [3]],
      ['IMPUTED', 'age', [1]],
      ['NEW_LEVEL', 'genotype', [2]],
    ]);
  });

  test.each([
    ['platelets', 240],
    ['age', 612],
    ['age', -9],
    ['crp', 42_000],
  ])('%s of %d is refused, unless extrapolation is asked for', (column, value) => {
    const rows = [patient, { ...patient, [column]: value }];
    expect(() => model.predict(rows)).toThrow(
      expect.objectContaining({ code: 'FAR_OUTSIDE_RANGE', column, row: 1, option: 'extrapolate' }),
    );
    expect(model.predict(rows, { extrapolate: true }).warnings).toMatchObject([
      { code: 'FAR_OUTSIDE_RANGE', column, rows: [1] },
    ]);
  });

  test('new patients from the same population are not refused, even in a long tail', () => {
    expect(model.predict(simulatePatients({ rows: 5000, seed: 2 }).table).probability.length).toBe(5000);
  });

  test('one outlier stops neither a fold nor an outside validation', async () => {
    const { table, outcome } = simulatePatients({ seed: 3 });
    const wild = dx.dataset(table.withColumn('age', table.numbers('age').with(0, 51_000)), {
      outcome: Array.from(outcome, (y) => (y ? 'case' : 'control')),
      positive: 'case',
    });
    expect(warningCodes(dx.validateModel(model, wild))).toContain('FAR_OUTSIDE_RANGE');
    expect((await dx.crossValidate(recipe, wild)).metrics.auc.estimate).toBeGreaterThan(0.7);
  });
});

test("risk is the probability at the stated prevalence, by Bayes' rule, with or without class weights", async () => {
  const outcome = Array.from({ length: 100 }, (_, row) => Number(row % 50 < 10));
  // The marker is unrelated to the outcome, so every patient's risk is the prevalence.
  const data = dx.dataset(dx.tableFromColumns({ x: outcome.map((_, row) => Number(row < 50)) }), { outcome });
  for (const each of [ridge, dx.classWeights(ridge)]) {
    const stated = reopened(withParts(await dx.fit(each, data), { prevalence: 0.03 }));
    expect(stated.predictOne({ x: 1 }).risk).toBeCloseTo(0.03, 6);
  }
});

test('predictions survive JSON', () => {
  const predictions = model.predict([patient, { ...patient, crp: null }]);
  const { probability, probabilities, risk, label, filled } = JSON.parse(JSON.stringify(predictions));
  expect([probability, risk, probabilities.case]).toEqual(new Array(3).fill([...predictions.probability]));
  expect([label, filled]).toEqual([predictions.label, [[], ['crp']]]);
  const one = model.predictOne(patient);
  expect(JSON.parse(JSON.stringify(one))).toEqual(one);
  expect([patient].map(model.predictOne)).toEqual([one]);
});

describe('a loaded model knows its training table', () => {
  const records = patients.table.toRows().map((row, i) => ({ ...row, y: patients.outcome[i] ? 'case' : 'control' }));
  const dataOf = (rows) => dx.dataset(rows, { outcome: 'y', positive: 'case' });

  test('in any order of rows and columns, and with a few rows gone or added', async () => {
    const others = [{ ...patient, y: 'case' }];
    await fc.assert(
      fc.property(fc.shuffledSubarray(records, { minLength: 196 }), fc.subarray(others), (rows, added) => {
        const turned = [...rows, ...added].map((row) => Object.fromEntries(Object.entries(row).reverse()));
        expectRefusal(() => dx.validateModel(model, dataOf(turned)), 'LEAKAGE', 'trained on');
      }),
      { numRuns: 10 },
    );
  });

  test('but does not mistake other patients for it, even in a few coarse columns', async () => {
    const coarse = (seed) => {
      const { table, outcome } = simulate({ rows: 300, seed });
      return dx.dataset(
        table.toRows().map((row) => Object.values(row).map((x) => Number(x > 0))),
        { outcome },
      );
    };
    const trained = reopened(await dx.fit(ridge, coarse(0)));
    for (let seed = 1; seed <= 20; seed++)
      expect(warningCodes(dx.validateModel(trained, coarse(seed)))).not.toContain('LEAKAGE');
    expectRefusal(() => dx.validateModel(trained, coarse(0)), 'LEAKAGE');
  });
});

describe('a laboratory sheet', async () => {
  const column = (cell) => Array.from({ length: 80 }, (_, row) => cell(row));
  const cells = 'Cells (/\u00b5L)';
  const table = dx.tableFromColumns({
    [cells]: column((row) => Math.exp((row % 17) / 3) / 10),
    births: column((row) => row % 5),
    symmetric: column((row) => 0.1 + (row % 11) / 2),
  });
  const trained = reopened(await dx.fit(ridge, dx.dataset(table, { outcome: column((row) => row % 2) })));
  const usual = { [cells]: 3.5, births: 1, symmetric: 2 };

  test("a cell may repeat its header's unit, and no other", () => {
    expect(trained.predictOne({ ...usual, [cells]: '3.5 /uL' })).toEqual(trained.predictOne(usual));
    expectRefusal(() => trained.predictOne({ ...usual, [cells]: '3.5 /mL' }), 'NOT_NUMERIC', '/mL');
  });

  test('a Greek mu in a header is the micro sign', () => {
    const greek = dx.tableFromRows([{ 'Cells (/\u03bcL)': 3.5, births: 1, symmetric: 2 }]);
    expect(trained.predict(greek)).toEqual(trained.predict([usual]));
  });

  test('a negative count or concentration is refused, and a symmetric measurement may dip below zero', () => {
    for (const name of [cells, 'births'])
      expectRefusal(() => trained.predictOne({ ...usual, [name]: -1 }), 'FAR_OUTSIDE_RANGE', name);
    expect(warningCodes(trained.predictOne({ ...usual, symmetric: -0.2 }))).toEqual(['OUTSIDE_RANGE']);
  });
});
