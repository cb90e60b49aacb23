import {
  columnEntropies,
  columnTests,
  crossValidate,
  dataset,
  entropyFilter,
  fit,
  impute,
  loadModel,
  logisticRegression,
  missingFilter,
  oneHot,
  pipeline,
  pValueFilter,
  randomFilter,
  saveModel,
  tableFromColumns,
  varianceFilter,
} from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { mean } from '../../../src/core/arrays.js';
import { expectRefusal, expectRejection, warningCodes } from '../../support/refusal.js';
import { simulate, simulatePatients } from '../../support/simulate.js';

const selected = async (step, data, run) => (await fit(step, data, run)).steps[0].selected;
const ridge = logisticRegression({ decay: 1 });
const noise = (rows, columns, seed) => simulate({ rows, columns, seed, logOdds: () => 0 });
const best = (names, merit, count) =>
  [...names.keys()]
    .sort((a, b) => merit[b] - merit[a])
    .slice(0, count)
    .sort((a, b) => a - b)
    .map((j) => names[j]);

// Effects of every size, and gaps that give the columns different degrees of freedom.
function graded(seed) {
  const { table, outcome } = noise(40, 60, seed);
  const column = (name, j) => table.numbers(name).map((x, row) => (row < j % 13 ? NaN : x + (outcome[row] * j) / 50));
  return dataset(tableFromColumns(Object.fromEntries(table.names.map((name, j) => [name, column(name, j)]))), {
    outcome,
  });
}

test('pValueFilter keeps just the columns that the p-values name', async () => {
  const setting = fc.record({
    seed: fc.nat(),
    alpha: fc.constantFrom(0.01, 0.05, 0.3),
    covariates: fc.subarray(['x0', 'x1']),
  });
  await fc.assert(
    fc.property(setting, async ({ seed, alpha, covariates }) => {
      const data = graded(seed);
      const { names, pValue, adjustedPValue } = columnTests(data, { covariates });
      const kept = (options) => selected(pValueFilter({ covariates, except: ['x0'], ...options }), data);
      const judged = (p) => names.filter((name, j) => name !== 'x0' && p[j] < alpha);
      expect(await kept({ alpha })).toEqual(judged(pValue));
      const merit = pValue.map((p, j) => (names[j] === 'x0' ? -2 : -p));
      expect(await kept({ count: 7 })).toEqual(best(names, merit, 7));
      if (covariates.includes('x0')) expect(await kept({ alpha, adjust: 'bh' })).toEqual(judged(adjustedPValue));
    }),
    { numRuns: 30 },
  );
});

test('25 columns chosen from 100 x 10,000 noise score near 0.5 in the pipeline, and are refused outside it', async () => {
  const filter = pValueFilter({ count: 25 });
  const sets = [1, 2, 3, 4].map((seed) => noise(100, 10_000, seed));
  const areas = [];
  for (const data of sets) areas.push((await crossValidate(pipeline(filter, ridge), data)).metrics.auc.estimate);
  expect(Math.abs(mean(areas) - 0.5)).toBeLessThan(0.1);
  const leaked = (await fit(filter, sets[0])).transform(sets[0]);
  await expectRejection(crossValidate(ridge, leaked), 'LEAKAGE', 'pValueFilter');
  expect((await crossValidate(ridge, leaked, { allowLeakage: true })).metrics.auc.estimate).toBeGreaterThan(0.9);
});

test('a filter that nothing passes warns, and does not kill the fold', async () => {
  const validation = await crossValidate(pipeline(pValueFilter({ alpha: 1e-9 }), ridge), noise(60, 20, 1));
  expect(warningCodes(validation)).toContain('NONE_PASSED');
  expect(await selected(pValueFilter({ alpha: 1e-9, except: ['x0'] }), noise(60, 20, 1))).toEqual([]);
});

test.each([{ decimals: 1 }, { method: 'histogram256' }, { method: 'energy', factor: 100 }])(
  'entropyFilter keeps the top tenth by absolute entropy: %o',
  async (options) => {
    const data = noise(50, 41, 1);
    const { names, values } = columnEntropies(data, options);
    expect(await selected(entropyFilter(options), data)).toEqual(best(names, values.map(Math.abs), 5));
    const above = Math.abs(values[3]);
    expect(await selected(entropyFilter({ ...options, above }), data)).toEqual(
      names.filter((_, j) => Math.abs(values[j]) > above),
    );
  },
);

test('ties go to the earlier column, with a warning when they decide most places', async () => {
  const model = await fit(entropyFilter({ decimals: 12, fraction: 0.07 }), noise(20, 100, 1));
  expect(model.features).toEqual(['x0', 'x1', 'x2', 'x3', 'x4', 'x5', 'x6']);
  expect(warningCodes(model)).toEqual(['TIED_SCORES']);
});

test('varianceFilter drops constants, and keeps the widest with their variances', async () => {
  const table = tableFromColumns({ flat: [0.1, 0.1, 0.1], narrow: [1, 2, 3], wide: [0, 3, 6], Age: [1, 1, 1] });
  const data = dataset(table, { outcome: [0, 1, 0] });
  expect(await selected(varianceFilter(), data)).toEqual(['narrow', 'wide']);
  const model = await fit(varianceFilter({ count: 1, exceptMatching: '^age$' }), data);
  expect(model.step('varianceFilter')).toMatchObject({
    selected: ['wide'],
    passed: ['Age'],
    scores: Float64Array.of(9),
    judged: 3,
  });
  expect(model.features).toEqual(['wide', 'Age']);
});

test('randomFilter follows the seed, and gives every column its turn', async () => {
  const data = noise(20, 10, 1);
  const draws = await Promise.all(
    Array.from({ length: 30 }, (_, seed) => selected(randomFilter({ count: 3 }), data, { seed })),
  );
  expect(draws.every((draw) => new Set(draw).size === 3)).toBe(true);
  expect(new Set(draws.flat()).size).toBe(10);
  expect(await selected(randomFilter({ count: 99 }), data)).toEqual(data.table.names);
});

test('missingFilter judges every kind of column, by the training rows alone', async () => {
  const data = simulatePatients();
  const dropped = async (options, rows = data) => (await fit(missingFilter(options), rows)).steps[0].dropped;
  expect(await dropped({})).toEqual(['crp', 'genotype']);
  expect(await dropped({ maxShare: 0.1 })).toEqual(['crp']);
  expect(await dropped({}, data.take([0, 1, 2, 5]))).toEqual([]);
  await expectRejection(
    fit(missingFilter(), dataset(data.table.select(['crp', 'genotype']), { outcome: data.outcome })),
    'MISSING_VALUE',
    'maxShare',
  );
});

test('a model needs, and its file names, only the columns that stayed', async () => {
  const wide = simulate({ columns: 3000 });
  const sex = Array.from(wide.outcome, (_, row) => (row % 2 ? 'f' : 'm'));
  const data = dataset(wide.table.withColumn('sex', sex), { outcome: wide.outcome });
  const filters = [missingFilter(), pValueFilter({ count: 2, covariates: ['x9'] })];
  const text = saveModel(await fit(pipeline(...filters, impute(), oneHot(), ridge), data));
  expect(text.length).toBeLessThan(4000);
  const model = loadModel(text);
  expect(model.inputs).toEqual(['x0', 'x1', 'x9', 'sex']);
  expect(model.predictOne({ sex: 'f', x9: 0, x1: -2, x0: 2 }).label).toBe(1);
});

test('options that clash are refused', () => {
  expectRefusal(() => varianceFilter({ count: 2, fraction: 0.5 }), 'BAD_OPTION', 'not both');
  expectRefusal(() => entropyFilter({ fraction: 10 }), 'BAD_OPTION', 'at most 1');
  expectRefusal(() => entropyFilter({ factor: 100 }), 'BAD_OPTION', 'energy');
  expectRefusal(() => randomFilter(), 'BAD_OPTION', 'count');
  expectRefusal(() => pValueFilter({ adjust: 'bh', count: 5 }), 'BAD_OPTION', 'alpha');
  expectRefusal(() => pValueFilter({ exceptMatching: '(' }), 'BAD_OPTION', 'regular expression');
});

test('a data set with no rows is refused', async () => {
  await expectRejection(fit(varianceFilter(), simulate().take([])), 'TOO_FEW_ROWS', 'no rows');
});
