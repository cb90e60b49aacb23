import { dataset, fit, impute, oneHot, rangeScale, rankTransform, standardize, tableFromColumns } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectClose } from '../../support/reference.js';
import { expectRefusal, expectRejection, warningCodes } from '../../support/refusal.js';
import { simulate } from '../../support/simulate.js';

function fitOn(step, columns) {
  const table = tableFromColumns(columns);
  return fit(step, dataset(table, { outcome: Array.from({ length: table.rowCount }, (_, row) => row % 2) }));
}

async function through(step, x, later = x) {
  return Array.from((await fitOn(step, { x })).transform(tableFromColumns({ x: later })).numbers('x'));
}

// Five patients with each value, so that none needs smoothing or pooling.
const common = (values) => values.flatMap((value) => new Array(5).fill(value));

test('impute fills with the training median or mean, and the commonest level', async () => {
  expect(await through(impute(), common([1, 4, 13, null]), [null, 7])).toEqual([4, 7]);
  expect(await through(impute({ method: 'mean' }), common([1, 2, 4, 13, null]), [null])).toEqual([5]);
  const filler = async (g) => (await fitOn(impute(), { g })).transform([{ g: '' }]).strings('g');
  expect(await filler(common(['b', 'a', 'b', null]))).toEqual(['b']);
  expect(await filler(['Ann', 'Bo', 'Ann', null])).toEqual(['(other)']);
});

test("a median that is one patient's value gives way to the mean of those around it", async () => {
  expectClose(await through(impute(), [0, 1, 2, 4, 8, 16, 999], [null]), [14 / 3], { rel: 1e-15 });
});

test('impute adds indicators only if asked, and drops an empty column with a warning', async () => {
  const columns = { x: common([2, null, 2]), full: common([1, 2, 3]), empty: common([null, null, null]) };
  const [plain, marked] = [await fitOn(impute(), columns), await fitOn(impute({ indicators: true }), columns)];
  expect([plain.features, plain.inputs, warningCodes(plain)]).toEqual([['x', 'full'], ['x', 'full'], ['EMPTY_COLUMN']]);
  expect(marked.transform([{ x: null, full: 1 }]).toRows()).toEqual([{ x: 2, full: 1, 'x:missing': 1 }]);
  const { warnings } = plain.transform([1, null].map((full) => ({ x: 1, full })));
  expect(warnings).toMatchObject([{ code: 'IMPUTED', column: 'full', rows: [1] }]);
});

test("standardize agrees with R's scale, at any offset, and sends a constant to 0", async () => {
  const expected = [-0.8728715609439694, -0.2182178902359923, 1.091089451179962, null];
  expectClose(await through(standardize(), [1, 2, 4, null]), expected, { abs: 1e-15 });
  expectClose(await through(standardize(), [1e9 + 1, 1e9 + 2, 1e9 + 4, null]), expected, { abs: 1e-7 });
  expect(await through(standardize(), [0.1, 0.1, 0.1], [0.1, 9])).toEqual([0, 0]);
});

test('rangeScale maps the training range, and lets new values fall outside', async () => {
  expect(await through(rangeScale(), common([2, 4, 10]), [2, 6, 10, 14])).toEqual([-1, 0, 1, 2]);
  expect(await through(rangeScale({ range: [0, 1] }), common([2, 4, 10]), [2, 4, 10])).toEqual([0, 0.25, 1]);
  expect(await through(rangeScale(), [18.3, 40, 91.7], [15, 95])).toEqual([-1, 1]);
});

test('rankTransform gives mid-ranks, interpolates, and holds at the ends', async () => {
  const x = common([10, 1000, 20, 20, null]);
  expect(await through(rankTransform(), x, [10, 1000, 20, null])).toEqual([0.125, 0.875, 0.5, NaN]);
  expect(await through(rankTransform(), x, [-5, 15, 1e9])).toEqual([0.125, 0.3125, 0.875]);
});

test("normal scores agree with R's qnorm(c(0.25, 0.75))", async () => {
  const scores = await through(rankTransform({ to: 'normal' }), common([5, 9]), [5, 9]);
  expectClose(scores, [-0.6744897501960817, 0.6744897501960817], { rel: 1e-14 });
});

// A value may lie anywhere between two knots, each of which stands for five patients.
test('smoothed ranks keep the order, and are within two knots of the true mid-ranks', async () => {
  const value = fc.oneof(
    fc.nat(8),
    fc.nat(1e6).map((n) => Math.exp(n / 1e5)),
  );
  await fc.assert(
    fc.property(fc.array(value, { minLength: 2, maxLength: 150, size: 'max' }), async (x) => {
      const sorted = x.toSorted((a, b) => a - b);
      const ranks = await through(rankTransform(), x, sorted);
      expect(ranks).toEqual(ranks.toSorted((a, b) => a - b));
      const midRanks = sorted.map((each) => (sorted.indexOf(each) + sorted.lastIndexOf(each) + 1) / 2);
      expectClose(
        ranks.map((rank) => rank * x.length),
        midRanks,
        { abs: 10 },
      );
    }),
  );
});

test('on a smooth column, smoothed ranks are within one patient of the true ones on average', async () => {
  const { table } = simulate({ rows: 300 });
  const x = Array.from(table.numbers('x0').sort());
  const errors = (await through(rankTransform(), x)).map((rank, i) => Math.abs(300 * rank - (i + 0.5)));
  expect(errors.reduce((a, b) => a + b) / 300).toBeLessThan(1);
});

test('ranks do not depend on the unit, and a rare value of a yes or no stays apart', async () => {
  const x = Array.from({ length: 60 }, (_, i) => Math.exp(Math.sin(i * i)));
  expectClose(
    await through(
      rankTransform(),
      x.map((value) => 32 + 1.8 * value),
    ),
    await through(rankTransform(), x),
    { abs: 1e-12 },
  );
  const [no, yes] = await through(rankTransform(), [...common([0, 0, 0]), 1], [0, 1]);
  expect(yes - no).toBeGreaterThan(0.4);
});

test('columns and except choose what a step touches', async () => {
  const columns = { a: common([0, 4]), b: common([0, 4]), g: common(['p', 'p']) };
  for (const options of [{ columns: ['a'] }, { except: ['b'] }]) {
    expect((await fitOn(rangeScale(options), columns)).transform([{ a: 4, b: 4, g: 'q' }]).toRows()).toEqual([
      { a: 1, b: 4, g: 'q' },
    ]);
  }
  expectRefusal(() => rangeScale({ columns: ['a'], except: ['b'] }), 'BAD_OPTION', 'not both');
  await expectRejection(fitOn(rangeScale({ except: ['z'] }), columns), 'MISSING_COLUMN', '"z"');
  await expectRejection(fitOn(rangeScale({ columns: ['g'] }), columns), 'NOT_NUMERIC', '"g"');
});

test('oneHot treats synonyms as one level, and a new level as an average one, with a warning', async () => {
  const encoder = await fitOn(oneHot({ synonyms: { GA: 'AG' } }), { snp: common(['AG', 'GA', 'AG', 'AA']) });
  const encoded = encoder.transform([{ snp: 'GA' }, { snp: 'GG' }, { snp: null }]);
  expect(encoded.names).toEqual(['snp=AA', 'snp=AG']);
  expect(encoded.toRows().map(Object.values)).toEqual([
    [0, 1],
    [0.25, 0.75],
    [NaN, NaN],
  ]);
  expect(warningCodes(encoded)).toEqual(['NEW_LEVEL']);
});

test('oneHot takes numeric codes if they are named, and can drop a reference level', async () => {
  const encoder = await fitOn(oneHot({ columns: ['stage'], dropFirst: true }), { stage: common([1, 2, 3, 1]) });
  expect(encoder.transform([{ stage: '3' }]).toRows()).toEqual([{ 'stage=2': 0, 'stage=3': 1 }]);
});

test('an identifier is never encoded, and is named in a warning', async () => {
  const encoder = await fitOn(oneHot(), { id: ['p1', 'p2', 'p3', 'p4'], x: [1, 2, 3, 4] });
  expect([encoder.inputs, encoder.features, warningCodes(encoder)]).toEqual([['x'], ['x'], ['IDENTIFIER']]);
  expect(encoder.warnings[0].message).toContain('"id"');
});

test('oneHot pools the levels of fewer than five patients, and a new level joins them', async () => {
  const encoder = await fitOn(oneHot(), { drug: [...common(['a', 'b']), 'c', 'c', 'c', 'd', 'd'] });
  const encoded = encoder.transform(['a', 'c', 'z'].map((drug) => ({ drug })));
  expect(encoded.names).toEqual(['drug=a', 'drug=b', 'drug=(other)']);
  expect(encoded.toRows().map(Object.values)).toEqual([
    [1, 0, 0],
    [0, 0, 1],
    [0, 0, 1],
  ]);
  expect(encoder.warnings).toMatchObject([{ code: 'POOLED_LEVELS', column: 'drug' }]);
  expect(encoded.warnings).toMatchObject([{ code: 'NEW_LEVEL', column: 'drug', rows: [1, 2] }]);
});

test('oneHot keeps the commonest of many levels, and leaves out a column that is all slivers', async () => {
  const capped = await fitOn(oneHot({ maxLevels: 2 }), { g: common(['a', 'b', 'b', 'c', 'c', 'c', 'd']) });
  expect(capped.features).toEqual(['g=b', 'g=c', 'g=(other)']);
  const noise = await fitOn(oneHot(), { code: Array.from({ length: 2000 }, (_, row) => `c${row % 200}`) });
  expect([noise.features, noise.warnings]).toMatchObject([[], [{ column: 'code', option: 'maxLevels' }]]);
});

test('a column for each of 10,000 levels is refused by name, before anything is encoded', async () => {
  const code = Array.from({ length: 100_000 }, (_, row) => `c${row % 10_000}`);
  await expectRejection(fitOn(oneHot({ maxLevels: 10_000 }), { code }), 'TOO_LARGE', '"code"', 'maxLevels');
});
