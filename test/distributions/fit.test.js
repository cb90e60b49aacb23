import { DxError, distribution, fitDistribution, rankDistributions } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sum } from '../../src/core/arrays.js';
import { createRandom } from '../../src/core/random.js';
import { tiltKernels } from '../../src/kernels/tilt.js';
import { withWorkspace } from '../../src/kernels/workspace.js';
import { expectClose, reference } from '../support/reference.js';
import { expectRefusal } from '../support/refusal.js';

const { data, cases } = reference('fits');
const familiesOf = (list) => list.map(({ family }) => family);
const draw = (family, params, count) =>
  distribution(family, params).quantile(Array.from({ length: count }, createRandom(family)));
const anySample = fc
  .uniqueArray(fc.integer({ min: -3000, max: 3000 }), { minLength: 2, maxLength: 40 })
  .chain((logs) => fc.constantFrom(100, 1000, 100_000).map((divisor) => logs.map((log) => Math.exp(log / divisor))));

function expectMaximum(x, { family, params, logLik, logPdf }) {
  expectClose(sum(logPdf(x)), logLik, { rel: 1e-9, abs: 1e-8 }, family);
  for (const name in params) {
    for (const factor of [0.999, 1.001]) {
      const nearby = distribution(family, { ...params, [name]: params[name] * factor });
      expect(sum(nearby.logPdf(x)), `${family} ${name}`).toBeLessThanOrEqual(logLik + 1e-9);
    }
  }
}

test.each(cases)('$id matches mpmath', ({ input, expected, tolerance }) => {
  const fit = () => fitDistribution(data[input.data].x, input.family);
  if (expected === null) expect(fit).toThrow(DxError);
  else expectClose({ ...fit(), ...fit().goodness() }, expected, tolerance);
});

test('no nearby parameters fit better', async () => {
  const isMaximum = (x) => {
    const { fits } = rankDistributions(x);
    expect(fits).toHaveLength(6);
    for (const fit of fits) expectMaximum(x, fit);
  };
  await fc.assert(fc.property(anySample, isMaximum));
});

test('a change of unit scales the quantiles', async () => {
  const scales = (x, unit) => {
    for (const fit of rankDistributions(x).fits) {
      const scaled = fitDistribution(
        x.map((value) => value * unit),
        fit.family,
      );
      expectClose(scaled.quantile(0.7) / unit, fit.quantile(0.7), { rel: 1e-8 }, fit.family);
    }
  };
  await fc.assert(fc.property(anySample, fc.constantFrom(1e-200, 1e-9, 20, 1e200), scales));
});

test.each([
  ['gamma', { shape: 0.1, scale: 3 }],
  ['weibull', { shape: 120, scale: 4000 }],
  ['pareto', { shape: 0.8, min: 2 }],
  ['lognormal', { meanlog: -3, sdlog: 2 }],
])('a simulated %s %j is recognised, at its true maximum', (family, params) => {
  const x = draw(family, params, 2001);
  const [best] = rankDistributions(x).fits;
  expect(best.family).toBe(family);
  expectClose(best.params, params, { rel: 0.1 });
  expectMaximum(x, best);
});

test.each([1e-300, 0.5, 1.001, 1e6, 1e100])(
  'one value of %d among many ones leaves every fit at its maximum',
  (outlier) => {
    const x = new Float64Array(5000).fill(1).fill(outlier, 0, 1);
    const { fits } = rankDistributions(x);
    expect(fits).toHaveLength(6);
    for (const fit of fits) expectMaximum(x, fit);
  },
);

test('after an offset of 1e9 the gamma and the lognormal agree with the normal', () => {
  const x = data.precip.x.map((value) => value + 1e9);
  const normal = fitDistribution(x, 'normal');
  for (const family of ['gamma', 'lognormal']) {
    const fit = fitDistribution(x, family);
    expectClose([fit.logLik, fit.goodness()], [normal.logLik, normal.goodness()], { rel: 1e-5 }, family);
  }
});

test('families that exclude a value are skipped with the reason, and no value is dropped', () => {
  const { fits, skipped } = rankDistributions([0, 1, 2, 3, 5]);
  expect(fits.map(({ family, count }) => [family, count])).toEqual([
    ['exponential', 5],
    ['normal', 5],
  ]);
  expect(familiesOf(skipped)).toEqual(['weibull', 'pareto', 'gamma', 'lognormal']);
  expect(skipped[0].reason).toMatch('the least is 0');
  expect(familiesOf(rankDistributions([-1, 2, 3]).fits)).toEqual(['normal']);
  expect(rankDistributions([0, 0]).fits).toEqual([]);
  expectRefusal(() => fitDistribution([-2, 1], 'gamma'), 'OUT_OF_SUPPORT', 'gamma', '-2');
  expectRefusal(() => fitDistribution([0.83, 0.83, 0.83], 'normal'), 'NO_SPREAD', '0.83');
});

test('the ranking gives AICc and Akaike weights', () => {
  const { fits } = rankDistributions(data.precip.x, { families: ['weibull', 'normal', 'weibull'] });
  const [normal, weibull] = ['normal', 'weibull'].map(
    (family) => cases.find(({ id }) => id === `precip/${family}`).expected.aic,
  );
  const weight = 1 / (1 + Math.exp((normal - weibull) / 2));
  const expected = [
    { family: 'normal', aicc: normal + 12 / 67, deltaAic: 0, weight },
    { family: 'weibull', deltaAic: weibull - normal, weight: 1 - weight },
  ];
  expectClose(fits, expected, { rel: 1e-9 });
  expect(fitDistribution([1, 3], 'normal').aicc).toBe(Infinity);
});

test('Q-Q points use the plotting positions of R, and leave the values given as they were', () => {
  const x = Float64Array.of(3, 1, 2);
  const fit = fitDistribution(x, 'exponential');
  const theoretical = [5 / 26, 1 / 2, 21 / 26].map((p) => -2 * Math.log(1 - p));
  expectClose(fit.qq(), { observed: [1, 2, 3], theoretical }, { rel: 1e-12 });
  expectClose(fit.qq(2), { observed: [1, 3], theoretical: [theoretical[0], theoretical[2]] }, { rel: 1e-12 });
  expect(x).toEqual(Float64Array.of(3, 1, 2));
});

test('missing values are refused unless omitted, and then counted', () => {
  expectRefusal(() => fitDistribution([1, NaN, 3], 'gamma'), 'MISSING_VALUE', 'index 1');
  expect(fitDistribution([1, NaN, null, 3], 'normal', { missing: 'omit' })).toMatchObject({
    params: { mean: 2, sd: 1 },
    omitted: 2,
  });
  expectRefusal(() => rankDistributions([1, 2], { family: 'gamma' }), 'BAD_OPTION', 'families');
});

test('both back ends of the Weibull kernel give the same bits', () => {
  const run = (file) =>
    withWorkspace(file, { values: 70, sums: 3 }, (kernels, { values, sums }) => {
      values.set(data.precip.x);
      kernels.tiltedSums(sums.byteOffset, values.byteOffset, values.byteLength, 67, 0.3);
      return [...sums];
    });
  expect(run({ plain: tiltKernels.plain })).toEqual(run(tiltKernels));
});

test('a fit and a ranking print as tables', () => {
  expect(String(fitDistribution([1, 3], 'normal'))).toMatch(/normal +mean 2, sd 1 +-2.84/);
  expect(String(rankDistributions([0, 1, 2, 3, 5]))).toMatch(/weight\nexponential.*\nnormal.*\nSkipped the weibull/);
});
