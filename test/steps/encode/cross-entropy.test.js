import {
  crossEntropyEncoder,
  crossValidate,
  dataset,
  fit,
  impute,
  kde,
  loadModel,
  logisticRegression,
  pipeline,
  saveModel,
  tableFromColumns,
} from 'dxlearn';
import * as fc from 'fast-check';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { crossEntropyEncoderApplier } from '../../../src/steps/encode/cross-entropy-encoder-apply.js';
import { highestMode } from '../../../src/steps/encode/highest-mode.js';
import { describeContract } from '../../support/contract.js';
import { expectClose, reference } from '../../support/reference.js';
import { expectRefusal, expectRejection } from '../../support/refusal.js';
import { simulatePatients } from '../../support/simulate.js';

const { data: sets, cases } = reference('ce-encoding');

async function encoderOf(x, options, outcome = x.map((_, row) => row % 2)) {
  const fitted = await fit(crossEntropyEncoder(options), dataset(tableFromColumns({ x }), { outcome }));
  const loaded = loadModel(saveModel(fitted, { allowTrainingRows: true }));
  const encode = (values) => Array.from(loaded.transform(tableFromColumns({ x: values })).numbers('x'));
  return { ...fitted.step('crossEntropyEncoder').codes[0], fitted, encode };
}

function expectFalling(codes) {
  expect(
    codes.every((code, i) => Number.isFinite(code) && code < (codes[i - 1] ?? Infinity)),
    String(codes),
  ).toBe(true);
}

describeContract(crossEntropyEncoder, { data: simulatePatients() });

test.each(cases)('$id matches mpmath', async ({ input, expected, tolerance }) => {
  const { family, params, mode, target, ce } = expected;
  const encoder = await encoderOf(sets[input.data].x);
  expectClose(encoder, { family, params, mode, target }, tolerance);
  const codes = encoder.encode(input.at);
  expectFalling(codes);
  const whereFinite = (_, i) => Number.isFinite(ce[i]);
  expectClose(codes.filter(whereFinite), ce.filter(whereFinite), tolerance);
});

test.each([
  [
    'three quarters at a detection limit',
    [...new Array(30).fill(0.5), 40, 41, 45, 50, 52, 60, 61, 70, 80, 95],
    'pareto',
  ],
  ['zeros', [...new Array(30).fill(0), 1, 2, 2, 3, 5, 8, 13, 21, 34, 55], 'exponential'],
  ['negative values', sets.precip.x.map((value) => value - 30), 'normal'],
  ['positive values', sets.s100b.x, 'gamma'],
])('%s give finite codes that keep their order beyond the range', async (_, x, family) => {
  const encoder = await encoderOf(x);
  const places = [...new Set([-1e300, -1e6, -1, 0, 1e-3, 0.4, ...x, 5 * Math.max(...x)])].sort((a, b) => a - b);
  expect(encoder.family).toBe(family);
  expectFalling(encoder.encode(places));
  expect(encoder.encode([-Number.MAX_VALUE, Number.MAX_VALUE]).every(Number.isFinite)).toBe(true);
});

test('a new 0 in a positive marker gets a code of the size of the others', async () => {
  const { encode } = await encoderOf(sets.rivers.x);
  const [zero, least] = encode([0, 135]);
  expect(zero).toBeLessThan(4 * least);
});

test('any column with ties, in any unit and at any offset, keeps its order', async () => {
  const column = fc.array(fc.nat(12), { minLength: 2, maxLength: 30 }).filter((x) => new Set(x).size > 1);
  const keepsOrder = async (counts, unit, offset) => {
    const x = counts.map((count) => (count + offset) * unit);
    expectFalling((await encoderOf(x)).encode([-7e9 * unit, ...new Set(x.toSorted((a, b) => a - b))]));
  };
  await fc.assert(
    fc.property(column, fc.constantFrom(1e-200, 1e-9, 1, 1e9, 1e200), fc.constantFrom(-3, 0, 1, 1e9), keepsOrder),
    {
      numRuns: 300,
    },
  );
});

test('the mode is the top of the density that kde gives', async () => {
  const isTop = (x) => {
    const density = kde(x, { kernel: 'epanechnikov', bandwidth: 'paper' });
    expectClose(
      density.pdf(highestMode(Float64Array.from(x).sort(), Math.sqrt(5) * density.bandwidth)),
      density.modes()[0].density,
      { rel: 1e-8 },
    );
  };
  const value = fc.oneof(fc.nat(5), fc.nat(100), fc.constant(1e4));
  const column = fc.array(value, { minLength: 2, maxLength: 200, size: 'max' }).filter((x) => new Set(x).size > 1);
  await fc.assert(fc.property(column, isTop));
});

test('missing values stay missing, and take no part in the fit', async () => {
  const [whole, gappy] = [await encoderOf(sets.rivers.x), await encoderOf([NaN, ...sets.rivers.x, NaN])];
  expect(gappy.encode([300, NaN])).toEqual([whole.encode([300])[0], NaN]);
});

test('patients with no diagnosis enter the densities on request', async () => {
  const { x } = sets.rivers;
  const outcome = x.map((_, row) => (row < 60 ? row % 2 : null));
  const codeOf = async (...given) => (await encoderOf(...given)).encode([300]);
  expect(await codeOf(x, { unlabelled: true }, outcome)).toEqual(await codeOf(x));
  expect(await codeOf(x, {}, outcome)).toEqual(await codeOf(x.slice(0, 60)));
});

test('a column that is constant in a fold does not kill it', async () => {
  const { fitted, encode } = await encoderOf([0.83, 0.83, 0.83]);
  expect([fitted.step('crossEntropyEncoder').constant, encode([2])]).toEqual([['x'], [2]]);
  const { table, outcome } = simulatePatients();
  const rare = table.drop(['genotype']).withColumn(
    'rare',
    outcome.map((_, row) => Number(row === 0)),
  );
  const recipe = pipeline(crossEntropyEncoder(), impute(), logisticRegression({ decay: 1 }));
  expect((await crossValidate(recipe, dataset(rare, { outcome }))).metrics.auc.estimate).toBeGreaterThan(0.7);
});

test('families are chosen among those given, and a column that none suits is named', async () => {
  expect((await encoderOf(sets.rivers.x, { families: ['gamma', 'lognormal'] })).family).toBe('lognormal');
  await expectRejection(encoderOf([0, 1, 2], { families: ['gamma'] }), 'OUT_OF_SUPPORT', '"x"', 'normal');
});

test('the loader refuses a code with the parameters of another family', async () => {
  const { codes } = (await encoderOf(sets.rivers.x)).fitted.step('crossEntropyEncoder');
  const accepts = (family) =>
    v.is(crossEntropyEncoderApplier.schema(), {
      codes: [{ ...codes[0], family }],
    });
  expect([accepts('gamma'), accepts('normal')]).toEqual([true, false]);
});

test("a Pareto law that starts at one patient's value is saved only on request, and one at a detection limit freely", async () => {
  const { x } = sets.paretoSample;
  const [alone, shared] = [await encoderOf(x), await encoderOf([...new Array(5).fill(Math.min(...x)), ...x])];
  expectRefusal(() => saveModel(alone.fitted), 'HOLDS_PATIENTS', '"x"', 'families');
  expect([shared.family, loadModel(saveModel(shared.fitted)).inputs]).toEqual(['pareto', ['x']]);
});
