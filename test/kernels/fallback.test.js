import { afterEach, expect, test, vi } from 'vitest';
import { warningCodes } from '../support/refusal.js';

afterEach(() => {
  vi.unstubAllGlobals();
  vi.resetModules();
});

// A fresh copy of the library, as a kernel is compiled only once.
async function train() {
  vi.resetModules();
  const { crossValidate, dataset, fit, grnn, impute, mlp, pipeline, stack } = await import('dxlearn');
  const rows = Array.from({ length: 30 }, (_, i) => [Math.sin(i) + (i % 3), Math.cos(2 * i)]);
  const recipe = pipeline(impute(), stack([grnn(), mlp({ hidden: 2, decay: 1, epochs: 10, tolerance: 0 })]));
  const two = dataset(rows, { outcome: rows.map((_, i) => i % 3 === 0) });
  const three = dataset(rows, { outcome: rows.map((_, i) => i % 3), classes: 'all' });
  const models = [await fit(recipe, two), await fit(recipe, three)];
  const results = [...models, await crossValidate(grnn(), two, { folds: 2 }), await fit(impute(), two)];
  return {
    probabilities: models.map((model) => model.predict(rows).probabilities),
    warned: results.map((result) => warningCodes(result).filter((code) => code === 'NO_WEBASSEMBLY').length),
  };
}

test('without WebAssembly, results are identical and whatever used a kernel warns once', async () => {
  const fast = await train();
  vi.stubGlobal('WebAssembly', undefined);
  const slow = await train();
  expect(slow.probabilities).toEqual(fast.probabilities);
  expect(fast.warned).toEqual([0, 0, 0, 0]);
  expect(slow.warned).toEqual([1, 1, 1, 0]);
});
