import { distribution } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectClose, reference } from '../support/reference.js';
import { expectRefusal } from '../support/refusal.js';

const power = (least, most) => fc.integer({ min: 100 * least, max: 100 * most }).map((n) => 10 ** (n / 100));
const shapeAndScale = { shape: power(-1, 7), scale: power(-9, 9) };
const anyDistribution = fc.oneof(
  ...Object.entries({
    normal: { mean: fc.integer({ min: -5, max: 5 }), sd: power(-2, 6) },
    exponential: { rate: power(-9, 9) },
    weibull: { ...shapeAndScale, shape: power(-1, 3) },
    pareto: { shape: power(-0.5, 2), min: power(-9, 9) },
    gamma: shapeAndScale,
    lognormal: { meanlog: fc.integer({ min: -20, max: 20 }), sdlog: power(-3, 1) },
  }).map(([family, params]) => fc.record(params).map((drawn) => distribution(family, drawn))),
);

const cases = reference('distributions').cases.filter(({ input }) => input.family !== 'studentT');
test.each(cases)('$id matches mpmath', ({ input, expected, tolerance }) => {
  const law = distribution(input.family, input.params);
  for (const name in expected) expectClose(law[name](input.x ?? input.p), expected[name], tolerance, name);
});

test('the quantiles invert the tails', async () => {
  const inverts = (law, p) => {
    expectClose(law.sf(law.upperQuantile(p)), p, { rel: 1e-8 });
    // Next to its least value, a Pareto runs out of doubles.
    expectClose(law.cdf(law.quantile(p)), p, { rel: 1e-8, abs: law.family === 'pareto' ? 1e-13 : 0 });
  };
  await fc.assert(fc.property(anyDistribution, power(-25, -0.01), inverts), { numRuns: 1000 });
});

test('the density integrates to the mass between two quantiles', async () => {
  const integrates = (law) => {
    const [from, to] = law.quantile([0.5, 0.6]);
    const middles = Array.from({ length: 2000 }, (_, i) => from + ((i + 0.5) * (to - from)) / 2000);
    expectClose((law.pdf(middles).reduce((a, b) => a + b) * (to - from)) / 2000, 0.1, { rel: 1e-5 });
  };
  await fc.assert(fc.property(anyDistribution, integrates));
});

test('the tails are ordered and never NaN, from one end of the doubles to the other', async () => {
  const x = [-Infinity, -1e308, -1, 0, 5e-324, 1e-300, 1e-30, 1, 1e30, 1e300, Number.MAX_VALUE, Infinity];
  const ordered = (law) => {
    const [below, above] = [law.logCdf(x), law.logSf(x)];
    expect(below.every((value, i) => value >= (below[i - 1] ?? -Infinity))).toBe(true);
    expect(above.every((value, i) => value <= (above[i - 1] ?? 0))).toBe(true);
    expect([law.cdf(-Infinity), law.cdf(Infinity), law.quantile(1)]).toEqual([0, 1, Infinity]);
    expect(law.pdf(x).some(Number.isNaN)).toBe(false);
    for (const name of ['pdf', 'cdf', 'sf', 'quantile']) expect(law[name](NaN)).toBeNaN();
  };
  await fc.assert(fc.property(anyDistribution, ordered), { numRuns: 300 });
});

test('the density at 0 follows the shape', () => {
  for (const family of ['weibull', 'gamma']) {
    expect([0.5, 1, 2].map((shape) => distribution(family, { shape, scale: 2 }).pdf(0))).toEqual([Infinity, 0.5, 0]);
  }
});

test('bad parameters and probabilities are refused', () => {
  expectRefusal(() => distribution('gamma', { shape: 2, rate: 1 }), 'BAD_OPTION', 'shape, scale');
  expectRefusal(() => distribution('normal', { mean: 0, sd: 0 }), 'BAD_OPTION', 'above 0');
  expectRefusal(() => distribution('cauchy', {}), 'BAD_OPTION', 'lognormal');
  expectRefusal(() => distribution('exponential', { rate: 1 }).quantile(95), 'BAD_OPTION', '95');
});

test('the tails of a gamma match R at tiny shapes, and on both sides of the change to an expansion', () => {
  // Shape, x, and pgamma(x, shape, lower.tail = x <= max(1, shape), log.p = TRUE).
  const expected = [
    [0.001, 0.000244140625, -0.00774161645030108],
    [0.001, 0.001953125, -0.00566388124969991],
    [0.001, 1, -0.00021963247503191],
    [0.001, 4, -12.4838166700002],
    [0.001, 512, -525.141210675233],
    [99999, 96204, -77.2967111937406],
    [99999, 97153, -44.4119799584501],
    [99999, 99841, -1.17460174127909],
    [99999, 99999, -0.692306485617005],
    [99999, 100631, -3.77234351097704],
    [99999, 102845, -42.8750865261602],
    [100001, 96206, -77.2951850089913],
    [100001, 97155, -44.4111284694681],
    [100001, 99843, -1.17459604721451],
    [100001, 100001, -0.692306494020381],
    [100001, 100633, -3.77229643443103],
    [100001, 102847, -42.8742965678314],
    [1000000000, 999620527, -75.4287683297543],
    [1000000000, 999715395, -43.6358347848078],
    [1000000000, 999984189, -1.17588872912899],
    [1000000000, 1000000000, -0.693138770153573],
    [1000000000, 1000063246, -3.78314281934269],
    [1000000000, 1000284605, -43.6204728201421],
  ];
  for (const [shape, x, logTail] of expected) {
    const law = distribution('gamma', { shape, scale: 1 });
    expectClose(x <= Math.max(1, shape) ? law.logCdf(x) : law.logSf(x), logTail, { rel: 1e-10 }, `${shape} at ${x}`);
  }
});
