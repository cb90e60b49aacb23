import { dataset, fit, impute, oneHot, rangeScale, rankTransform, standardize, tableFromColumns } from 'dxlearn';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectClose } from '../../support/reference.js';
import { expectRefusal, expectRejection, warningCodes } from '../../support/refusal.js';

function fitOn(step, columns) {
  const table = tableFromColumns(columns);
  return fit(step, dataset(table, { outcome: Array.from({ length: table.rowCount }, (_, row) => row % 2) }));
}

async function through(step, x, later = x) {
  return Array.from((await fitOn(step, { x })).transform(tableFromColumns({ x: later })).numbers('x'));
}

test('impute fills with the training median or mean, and the commonest level', async () => {
  expect(await through(impute(), [1, 2, 4, 13, null], [null, 7])).toEqual([3, 7]);
  expect(await through(impute({ method: 'mean' }), [1, 2, 4, 13, null], [null])).toEqual([5]);
  expect((await fitOn(impute(), { g: ['b', 'a', 'b', null] })).transform([{ g: '' }]).strings('g')).toEqual(['b']);
});

test('impute adds indicators only if asked, and drops an empty column with a warning', async () => {
  const columns = { x: [1, null, 3], full: [1, 2, 3], empty: [null, null, null] };
  const [plain, marked] = [await fitOn(impute(), columns), await fitOn(impute({ indicators: true }), columns)];
  expect([plain.features, plain.inputs, warningCodes(plain)]).toEqual([['x', 'full'], ['x', 'full'], ['EMPTY_COLUMN']]);
  expect(marked.transform([{ x: null, full: 1 }]).toRows()).toEqual([{ x: 2, full: 1, 'x:missing': 1 }]);
  expect(warningCodes(plain.transform([{ x: 1, full: null }]))).toEqual(['IMPUTED']);
});

test("standardize agrees with R's scale, at any offset, and sends a constant to 0", async () => {
  const expected = [-0.8728715609439694, -0.2182178902359923, 1.091089451179962, null];
  expectClose(await through(standardize(), [1, 2, 4, null]), expected, { abs: 1e-15 });
  expectClose(await through(standardize(), [1e9 + 1, 1e9 + 2, 1e9 + 4, null]), expected, { abs: 1e-7 });
  expect(await through(standardize(), [0.1, 0.1, 0.1], [0.1, 9])).toEqual([0, 0]);
});

test('rangeScale maps the training range, and lets new values fall outside', async () => {
  expect(await through(rangeScale(), [2, 4, 10], [2, 6, 10, 14])).toEqual([-1, 0, 1, 2]);
  expect(await through(rangeScale({ range: [0, 1] }), [2, 4, 10])).toEqual([0, 0.25, 1]);
});

test('rankTransform gives mid-ranks, interpolates, and holds at the ends', async () => {
  expect(await through(rankTransform(), [10, 1000, 20, 20, null])).toEqual([0.125, 0.875, 0.5, 0.5, NaN]);
  expect(await through(rankTransform(), [10, 1000, 20, 20], [-5, 15, 1e9])).toEqual([0.125, 0.3125, 0.875]);
});

test("normal scores agree with R's qnorm(c(0.25, 0.75))", async () => {
  expectClose(await through(rankTransform({ to: 'normal' }), [5, 9]), [-0.6744897501960817, 0.6744897501960817], {
    rel: 1e-14,
  });
});

test('with few quantiles, rankTransform keeps the order and both ends', async () => {
  const values = fc.array(fc.integer({ min: 0, max: 40 }), { minLength: 2, maxLength: 80, size: 'max' });
  await fc.assert(
    fc.asyncProperty(values, fc.integer({ min: 2, max: 12 }), async (x, quantiles) => {
      const sorted = x.toSorted((a, b) => a - b);
      const [coarse, exact] = [
        await through(rankTransform({ quantiles }), x, sorted),
        await through(rankTransform(), x, sorted),
      ];
      expect(coarse).toEqual(coarse.toSorted((a, b) => a - b));
      expect([coarse[0], coarse.at(-1)]).toEqual([exact[0], exact.at(-1)]);
    }),
  );
});

test('columns and except choose what a step touches', async () => {
  const columns = { a: [0, 4], b: [0, 4], g: ['p', 'p'] };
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
  const encoder = await fitOn(oneHot({ synonyms: { GA: 'AG' } }), { snp: ['AG', 'GA', 'AG', 'AA'] });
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
  const encoder = await fitOn(oneHot({ columns: ['stage'], dropFirst: true }), { stage: [1, 2, 3, 1] });
  expect(encoder.transform([{ stage: '3' }]).toRows()).toEqual([{ 'stage=2': 0, 'stage=3': 1 }]);
});

test('an identifier is never encoded, and is named in a warning', async () => {
  const encoder = await fitOn(oneHot(), { id: ['p1', 'p2', 'p3', 'p4'], x: [1, 2, 3, 4] });
  expect([encoder.inputs, encoder.features, warningCodes(encoder)]).toEqual([['x'], ['x'], ['IDENTIFIER']]);
  expect(encoder.warnings[0].message).toContain('"id"');
});
