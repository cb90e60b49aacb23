import {
  benjaminiHochberg,
  columnEntropies,
  columnMissingShares,
  columnTests,
  columnVariances,
  dataset,
  entropy,
  tableFromColumns,
  tableFromMatrix,
} from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { dropMissing, variance } from '../../../src/core/arrays.js';
import { createRandom } from '../../../src/core/random.js';
import { studentPValue } from '../../../src/core/special/beta-cdf.js';
import { columnsKernels } from '../../../src/kernels/columns.js';
import { asWholes } from '../../../src/kernels/wholes.js';
import { withWorkspace } from '../../../src/kernels/workspace.js';

import { expectClose, reference } from '../../support/reference.js';
import { expectRefusal, warningCodes } from '../../support/refusal.js';
import { simulate } from '../../support/simulate.js';

const linear = reference('linear-model');
const casesOf = (method) => linear.cases.filter(({ input }) => input.method === method);

test.each(casesOf('lm'))('the tests match R: $id', ({ input, expected, tolerance }) => {
  const { X, y, covariates } = linear.data[input.data];
  const table = tableFromMatrix(input.useCovariates ? X.map((row, i) => [...row, ...covariates[i]]) : X);
  const got = columnTests(dataset(table, { outcome: y }), { covariates: table.names.slice(X[0].length) });
  const { slope, se, t, p, bh } = expected;
  const df = t.map((value) => (value === null ? null : expected.df));
  expectClose(got, { slope, standardError: se, t, df, pValue: p, adjustedPValue: bh }, tolerance);
});

test.each(casesOf('bh'))('Benjamini-Hochberg matches R: $id', ({ input, expected, tolerance }) => {
  expectClose(benjaminiHochberg(input.p), expected.bh, tolerance);
});

const tails = reference('distributions').cases.filter(({ input }) => input.family === 'studentT' && input.x);

test.each(tails)("Student's tails match the reference: $id", ({ input, expected, tolerance }) => {
  const got = input.x.map((t) => studentPValue(t, input.params.df));
  expectClose(
    got,
    expected.cdf.map((below, i) => 2 * Math.min(below, expected.sf[i])),
    tolerance,
  );
});

const entropies = reference('entropy');

test.each(entropies.cases)('entropy matches SciPy: $id', ({ input: { data, ...options }, expected, tolerance }) => {
  const table = tableFromMatrix(entropies.data[data].X);
  expectClose(columnEntropies(table, options).values, expected.entropy, tolerance);
  expectClose(
    table.names.map((name) => entropy(table.numbers(name), options)),
    expected.entropy,
    tolerance,
  );
});

test('entropy depends on the counts alone, to the last bit, however far apart the values lie', async () => {
  await fc.assert(
    fc.property(fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1, maxLength: 80 }), (x) => {
      const counts = [...new Set(x)].map((level) => x.filter((value) => value === level).length / x.length);
      const near = entropy(x, { decimals: 0 });
      expectClose(near, -counts.reduce((total, share) => total + share * Math.log2(share), 0), { abs: 1e-13 });
      expect(entropy(x.map((value) => value * 1e11).reverse())).toBe(near);
    }),
  );
});

test('a column with gaps gets the statistics of its complete rows, in any view of the table', async () => {
  const setting = fc.record({ rows: fc.integer({ min: 30, max: 90 }), seed: fc.nat(), adjusted: fc.boolean() });
  await fc.assert(
    fc.property(setting, ({ rows, seed, adjusted }) => {
      const random = createRandom(seed);
      const { table, outcome } = simulate({ rows, seed });
      const x = table.numbers('x0').map((value) => (random() < 0.25 ? NaN : 1e6 + value));
      const site = Array.from(x, (value, row) => (Number.isNaN(value) && row % 2 ? 'lost' : `site ${row % 3}`));
      const whole = dataset(table.withColumn('x0', x).withColumn('site', site), { outcome });
      const data = whole.take(Array.from(x, (_, row) => rows - 1 - row));
      const complete = whole.take([...x.keys()].filter((row) => !Number.isNaN(x[row])));
      const options = { columns: ['x0'], covariates: adjusted ? ['site', 'x1'] : [] };
      const { slope, t, df, pValue } = columnTests(complete, options);
      expectClose(columnTests(data, options), { slope, t, df, pValue }, { rel: 1e-8 });
      expect(columnMissingShares(data).values[0]).toBe((rows - complete.rowCount) / rows);
      expect(columnEntropies(data, { decimals: 0 }).values[0]).toBe(entropy(x, { decimals: 0, missing: 'omit' }));
      expectClose(columnVariances(data).values[0], variance(dropMissing(x)), { rel: 1e-9 });
    }),
  );
});

test('columns with nothing to test get NaN, and one that splits the classes gets a p-value of 0', () => {
  const age = [30, 41, 52, 38, 47, 66, 29, 58];
  const outcome = [0, 0, 0, 0, 1, 1, 1, 1];
  const table = tableFromColumns({
    age,
    months: age.map((years) => 12 * years),
    empty: new Float64Array(8).fill(NaN),
    oneClass: [1, 5, 2, 4, NaN, NaN, NaN, NaN],
    split: outcome,
  });
  const { pValue } = columnTests(dataset(table, { outcome }), { covariates: ['age'] });
  expectClose(pValue, [null, null, null, 0], { abs: 1e-30 });
  for (const of of [columnVariances, columnEntropies]) expect(of(table, { columns: ['empty'] }).values[0]).toBeNaN();
});

test('rows that lack a covariate are left out, with a warning', () => {
  const { table, outcome } = simulate();
  const data = dataset(table.withColumn('x3', table.numbers('x3').with(0, NaN)), { outcome });
  const tests = columnTests(data, { covariates: ['x3'] });
  expect(warningCodes(tests)).toEqual(['ROWS_OMITTED']);
  expect(tests.t).toEqual(columnTests(data.take([...outcome.keys()].slice(1)), { covariates: ['x3'] }).t);
});

test('bad input is refused', () => {
  const { table, outcome } = simulate();
  const ids = Array.from(outcome, (_, row) => `id ${row}`);
  const data = dataset(table.withColumn('treated', outcome).withColumn('id', ids), {
    outcome,
    features: [...table.names, 'treated', 'id'],
  });
  expectRefusal(() => columnTests(data, { covariates: ['treated'] }), 'BAD_DATA', 'treated');
  expectRefusal(() => columnTests(data, { covariates: ['id'] }), 'NOT_NUMERIC', '"id"');
  expectRefusal(() => columnTests(data, { covariates: ['X0'] }), 'MISSING_COLUMN', 'Did you mean');
  expectRefusal(() => columnTests(dataset([[1], [2]], { outcome: [0, 1] })), 'TOO_FEW_ROWS', '3 rows');
  expectRefusal(() => columnVariances(data, { columns: ['id'] }), 'NOT_NUMERIC', '"id"');
  expectRefusal(() => columnVariances([[1]]), 'BAD_OPTION', 'a table');
  expectRefusal(() => benjaminiHochberg([0.1, 2]), 'BAD_DATA', 'index 1');
  expectRefusal(() => entropy([0.1, NaN]), 'MISSING_VALUE', 'omit');
  expectRefusal(() => entropy([0.1], { method: 'energy', decimals: 2 }), 'BAD_OPTION', 'decimals');
});

test('both back ends give the same bits', () => {
  const lengths = {
    stored: 5 * 30,
    rows: 12,
    x: 5 * 23 + 3,
    direction: 23,
    out: 15,
    levels: 28,
    slots: 16,
    repeated: 23,
    tally: 23,
  };
  const run = (file) =>
    withWorkspace(file, lengths, (kernels, arrays) => {
      const random = createRandom(1);
      for (const array of [arrays.stored, arrays.direction]) array.set(array.map(() => random() - 0.5));
      asWholes(arrays.rows).set(Array.from({ length: 23 }, (_, row) => 8 * (29 - row)));
      const [stored, rows, x, direction, out, levels, slots, repeated, tally] = Object.values(arrays).map(
        (array) => array.byteOffset,
      );
      kernels.gatherRows(x, stored, 5, 8 * 30, rows, 8 * 23);
      kernels.shiftedMoments(out, 24, x, 5, 8 * 23, direction);
      const span = kernels.roundToLevels(levels, x, 8 * 23, 10, -0.4, Infinity);
      const repeats = kernels.tallyLevels(tally, levels, 8 * 23, slots, 31, repeated);
      return { span, repeats, moments: arrays.out.slice(), tally: asWholes(arrays.tally).slice() };
    });
  expect(run({ plain: columnsKernels.plain })).toEqual(run(columnsKernels));
  expect(run(columnsKernels).repeats).toBeGreaterThan(3);
});

test('a view of any rows, from any blocks, has the statistics of its copy to the last bit', async () => {
  const { table } = simulate({ rows: 40, columns: 150 });
  const mixed = table
    .take([...Array(40).keys()].reverse())
    .withColumn('x70', table.numbers('x3'))
    .drop(['x9']);
  await fc.assert(
    fc.property(fc.array(fc.nat(39), { minLength: 1, maxLength: 60, size: 'max' }), (rows) => {
      const view = mixed.take(rows);
      const copy = tableFromMatrix(view.toRows().map(Object.values), { names: view.names });
      expect(columnVariances(view)).toEqual(columnVariances(copy));
      expect(columnEntropies(view, { decimals: 1 })).toEqual(columnEntropies(copy, { decimals: 1 }));
    }),
  );
});
