import { bandwidth, kde, kde2d } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { quantileInPlace, quantilesOf } from '../../src/core/quantile.js';
import { createRandom } from '../../src/core/random.js';
import { gaussianKernels } from '../../src/kernels/gaussian.js';
import { withWorkspace } from '../../src/kernels/workspace.js';
import { expectClose, reference } from '../support/reference.js';
import { expectRefusal } from '../support/refusal.js';
import { randomNormal } from '../support/simulate.js';

const KERNELS = ['gaussian', 'epanechnikov', 'triangular', 'rectangular', 'biweight', 'triweight'];
const normals = (count, seed = 1) => {
  const random = createRandom(seed);
  return new Float64Array(count).map(() => randomNormal(random));
};
const massOf = ({ x, density }) =>
  density.reduce((total, value, i) => total + (i ? ((value + density[i - 1]) * (x[i] - x[i - 1])) / 2 : 0), 0);

test('the mass is 1, with any kernel, bounds and transform', async () => {
  const support = fc.constantFrom(
    {},
    { bounds: [0, 1] },
    { bounds: [0, Infinity] },
    { transform: 'logit' },
    { transform: 'log', bounds: [0, 1] },
  );
  await fc.assert(
    fc.property(
      fc.nat(),
      fc.constantFrom(...KERNELS),
      support,
      fc.constantFrom('nrd0', 0.8),
      (seed, kernel, options, rule) => {
        const shares = normals(20, seed).map((z) => 1 / (1 + Math.exp(-z)));
        const estimate = kde(shares, { kernel, bandwidth: rule, ...options });
        expect(massOf(estimate.grid(4000))).toBeCloseTo(1, 2);
        if (options.bounds || options.transform) expect(estimate.pdf(-1e-9)).toBe(0);
      },
    ),
  );
});

test.each([
  [20, 0],
  [0.001, 0],
  [1, 1e9],
])('bandwidths and modes follow a scale of %d and an offset of %d', (factor, offset) => {
  const x = normals(60).map((z, i) => Math.round(64 * z) / 64 + 5 * (i % 2));
  const moved = x.map((value) => factor * value + offset);
  for (const rule of ['nrd0', 'nrd', 'sj', 'sj-dpi', 'ucv', 'paper'])
    expectClose(bandwidth(moved, rule), factor * bandwidth(x, rule), { rel: 1e-6 });
  for (const kernel of KERNELS.slice(0, 2)) {
    const places = (values) =>
      kde(values, { kernel })
        .modes()
        .map((mode) => mode.x);
    expectClose(
      places(moved).map((place) => (place - offset) / factor),
      places(x),
      { abs: 1e-4 },
    );
  }
});

test('equal values have no automatic bandwidth, but work with a given one', () => {
  for (const x of [[0.83, 0.83, 0.83], [0.83]]) {
    expectRefusal(() => kde(x), 'NO_SPREAD', 'bandwidth');
    for (const kernel of KERNELS) expectClose(kde(x, { bandwidth: 0.1, kernel }).modes(), [{ x: 0.83 }], { abs: 1e-7 });
  }
});

test('a rule with no positive answer gives way, and the result says which served', () => {
  const x = [...new Array(10).fill(4.6), 5.7, 6.2, 7.4];
  expect(kde(x, { bandwidth: 'sj' })).toMatchObject({ rule: 'nrd0', bandwidth: bandwidth(x, 'nrd0') });
});

test.each([100, 5000])('an outlier at 1e6 among %i values leaves the modes and the density right', (count) => {
  const bulk = normals(count).map((z) => 1 + 0.1 * z);
  const [alone, spoilt] = [kde(bulk, { bandwidth: 0.04 }), kde([...bulk, 1e6], { bandwidth: 0.04 })];
  expectClose(spoilt.modes()[0].x, alone.modes()[0].x, { abs: 1e-4 });
  expectClose(spoilt.pdf(1), (alone.pdf(1) * count) / (count + 1), { rel: 1e-12 });
  expectClose(bandwidth([...bulk, 1e6], 'sj'), bandwidth(bulk, 'sj'), { rel: 0.1 });
  expect(bandwidth([...bulk, 1e6], 'ucv')).toBeLessThan(0.1);
});

test.each(KERNELS)('a binned %s grid errs by under 0.1%% of the peak, also on rounded values', (kernel) => {
  for (const x of [
    normals(3000).map(Math.exp),
    normals(3000).map(Math.round),
    ...(kernel === 'gaussian' ? [normals(3e5).map(Math.round)] : []),
  ]) {
    const estimate = kde(x, { kernel });
    const { x: places, density } = estimate.grid(300);
    expectClose(density, estimate.pdf(places), { abs: 1e-3 * Math.max(...density) });
  }
});

test('the binned pair rules carry on from the exact ones', () => {
  const x = normals(300);
  for (const rule of ['sj', 'sj-dpi', 'ucv'])
    expectClose(bandwidth([...x, 0.5], rule), bandwidth(x, rule), { rel: 0.02 });
});

test('the quantiles of a large sample are exact', () => {
  for (const x of [normals(30_000), normals(30_000).map(Math.round), normals(30_000).sort()]) {
    expectClose(
      quantilesOf(x, [0.25, 0.75]),
      [0.25, 0.75].map((share) => quantileInPlace(x.slice(), share)),
      { abs: 1e-14 },
    );
  }
});

test('missing values are refused unless omitted, and values on a transform bound are refused', () => {
  expectRefusal(() => kde([1, NaN, 3]), 'MISSING_VALUE', 'index 1');
  expect(kde([1, null, 3], { missing: 'omit', weights: [1, 5, 1] }).pdf(2)).toBeCloseTo(kde([1, 3]).pdf(2), 14);
  expect(kde([1, NaN, 3], { missing: 'omit' }).omitted).toBe(1);
  expectRefusal(() => kde([0, 1], { transform: 'log' }), 'OUT_OF_SUPPORT', 'bounds');
});

test('Old Faithful has two modes in two variables, and a mass of 1', () => {
  const { X } = reference('kde2d').data.faithful;
  const estimate = kde2d(
    X.map(([a]) => a),
    X.map(([, b]) => b),
  );
  expectClose(
    estimate.modes(),
    [
      { x: 4.4, y: 80 },
      { x: 2, y: 53 },
    ],
    { rel: 0.04 },
  );
  const { x, y, density } = estimate.grid();
  expect(density.reduce((a, b) => a + b) * (x[1] - x[0]) * (y[1] - y[0])).toBeCloseTo(1, 3);
});

test('both back ends give the same bits for a Gaussian sum', () => {
  const [simd, plain] = [gaussianKernels, { plain: gaussianKernels.plain }].map((file) =>
    withWorkspace(file, { x: 200 }, (kernels, { x }) => {
      x.set(normals(200));
      return kernels.sumGaussians(x.byteOffset, x.byteOffset + 800, 800, 0.3, 9, 0.5);
    }),
  );
  expect(simd).toBe(plain);
});

test('the density of many values is still the plain sum of their kernels', () => {
  const x = normals(20_000).map((z) => z + 1e6);
  const at = [-9, -4.2, -3, 0, 0.123, 2.9].map((t) => t + 1e6);
  const plain = at.map(
    (t) =>
      x.reduce((total, value) => total + Math.exp(-(((t - value) / 0.2) ** 2) / 2), 0) /
      (4000 * Math.sqrt(2 * Math.PI)),
  );
  expectClose(kde(x, { bandwidth: 0.2 }).pdf(at), plain, { rel: 1e-12 });
});

test.each([1e-200, 1e200])('a bandwidth keeps its digits in units of %d', (unit) => {
  expectClose(bandwidth([unit, 2 * unit, 5 * unit], 'paper') / unit, bandwidth([1, 2, 5], 'paper'), { rel: 1e-14 });
});

test.each(['gaussian', 'epanechnikovProduct', 'epanechnikov'])('the grid of a %s surface holds its pdf', (kernel) => {
  const x = Array.from({ length: 40 }, (_, i) => Math.sin(i * i) + 3 * (i % 2));
  const estimate = kde2d(
    x,
    x.map((value, i) => 50 * Math.cos(7 * i) * value),
    { kernel },
  );
  const grid = estimate.grid(17);
  const byPlace = grid.density.map((_, at) => estimate.pdf(grid.x[at % 17], grid.y[Math.floor(at / 17)]));
  expectClose(grid.density, byPlace, { rel: 1e-12, abs: 1e-18 });
});
