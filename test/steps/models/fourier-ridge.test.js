import { dataset, fit, fourierRidge, logisticRegression, validateModel } from 'dxlearn';
import { expect, test } from 'vitest';
import { fourierKernels } from '../../../src/kernels/fourier.js';
import { withWorkspace } from '../../../src/kernels/workspace.js';
import { scaledDesign } from '../../../src/steps/models/design.js';
import { featureHeight, withFeatures } from '../../../src/steps/models/kernel/fourier-features.js';
import { describeContract } from '../../support/contract.js';
import { simulate } from '../../support/simulate.js';

describeContract(fourierRidge);

const ring = (x) => 3 * (x[0] ** 2 + x[1] ** 2 - 1.4);
const aucOf = async (recipe, data, fresh) => validateModel(await fit(recipe, data), fresh).metrics.auc.estimate;

test('both back ends give the same waves, which are cosines and sines', () => {
  const turns = [-7.3, -0.5, -0.1, 0, 0.25, 0.49, 1.75, 100.2];
  const [simd, plain] = [fourierKernels, { plain: fourierKernels.plain }].map((backEnd) =>
    withWorkspace(backEnd, { out: 16, x: 8, picks: 1, weights: 1 }, (kernels, { out, x, picks, weights }) => {
      x.set(turns);
      weights[0] = 1;
      kernels.writeWaves(out.byteOffset, x.byteOffset, 64, picks.byteOffset, weights.byteOffset, 1, 1);
      return Array.from(out);
    }),
  );
  expect(simd).toEqual(plain);
  const exact = [Math.cos, Math.sin].flatMap((wave) => turns.map((turn) => wave(2 * Math.PI * turn)));
  for (const [i, value] of exact.entries()) expect(simd[i]).toBeCloseTo(value, 3);
});

test.each([3, 40])('on %i columns, the inner product of two rows’ waves is near their Gaussian kernel', (columns) => {
  const { table } = simulate({ rows: 8, columns });
  const center = new Float64Array(columns);
  const bandwidth = 0.5 * Math.sqrt(columns);
  const basis = { columns: table.names, center, factor: center.map(() => 0.5), seed: 1, frequencies: 4096, bandwidth };
  const products = new Float64Array(8);
  withFeatures(basis, scaledDesign('test', table, basis), {}, (visitFeatures) =>
    visitFeatures((block, first, count) => {
      for (let at = 0; first > 0 && at < count * featureHeight(8); at++)
        products[at % 8] += (block[at] * block[at - (at % 8)]) / 4096;
    }),
  );
  const rows = table.toRows().map(Object.values);
  for (const [i, row] of rows.entries()) {
    const squared = row.reduce((total, value, j) => total + (0.5 * (value - rows[0][j])) ** 2, 0);
    expect(Math.abs(products[i] - Math.exp(-squared / (2 * bandwidth ** 2)))).toBeLessThan(0.06);
  }
});

test('it finds a ring that regression cannot, in spite of a wild cell and absurd units', async () => {
  const [data, fresh] = [1, 2].map((seed) => {
    const { table, outcome } = simulate({ rows: 400, logOdds: ring, seed });
    const wild = table.withColumn('x0', table.numbers('x0').with(0, 873));
    const tiny = wild.numbers('x1').map((value) => value * 1e-170);
    return dataset(wild.withColumn('x1', tiny), { outcome, features: table.names });
  });
  expect(await aucOf(fourierRidge(), data, fresh)).toBeGreaterThan(0.9);
  expect(await aucOf(logisticRegression({ decay: 1 }), data, fresh)).toBeLessThan(0.6);
});

test('its state does not grow with the rows', async () => {
  const size = async (rows) =>
    JSON.stringify((await fit(fourierRidge({ decay: 1 }), simulate({ rows }))).step('fourierRidge')).length;
  expect(await size(2000)).toBeLessThan(1.1 * (await size(100)));
});
