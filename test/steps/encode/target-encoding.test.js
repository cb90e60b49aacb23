import { dataset, fit, logisticRegression, saveModel, targetEncoding, validateModel } from 'dxlearn';
import { expect, test } from 'vitest';
import { crossFitLevels } from '../../../src/steps/encode/level-scores.js';
import { describeContract } from '../../support/contract.js';
import { warningCodes } from '../../support/refusal.js';
import { simulateWards } from '../../support/simulate-wards.js';

const recipe = targetEncoding(logisticRegression({ decay: 1 }));

describeContract((options) => targetEncoding(logisticRegression({ decay: 1 }), options), {
  data: simulateWards({ rows: 300, wards: 15, spread: 2 }),
});

test('a column whose levels are noise is no input of the model', async () => {
  expect((await fit(recipe, simulateWards({ spread: 0 }))).inputs).toEqual(['x']);
});

test('levels that matter are learnt, and the model is not too sure of them', async () => {
  const model = await fit(recipe, simulateWards({ spread: 1 }));
  const { metrics } = validateModel(model, simulateWards({ spread: 1, seed: 2 }));
  const without = await fit(logisticRegression(), simulateWards({ spread: 1, features: ['x'] }));
  const plain = validateModel(without, simulateWards({ spread: 1, seed: 2 })).metrics;
  expect(metrics.auc.estimate).toBeGreaterThan(plain.auc.estimate + 0.03);
  expect(Math.abs(metrics.calibrationSlope.estimate - 1)).toBeLessThan(0.2);
});

test('a training row’s score leaves out its own part, and a new row’s is the shrunken mean', () => {
  const ward = Array.from({ length: 40 }, (_, row) => (row < 20 ? 'a' : 'b'));
  const records = ward.map((level, row) => ({ ward: level, y: Number(row < 18 || row >= 38) }));
  const parts = Uint8Array.from(ward, (_, row) => row % 2);
  const [{ scores, training }] = crossFitLevels(dataset(records, { outcome: 'y' }), 0, parts);
  // Each level's deviations sum to ±8, so the excess is 2 (64 - 5) / 20 and the prior counts as 10 / 5.9 rows.
  expect(scores[0]).toBeCloseTo(8 / (20 + 10 / 5.9), 12);
  expect(training[39]).toBeCloseTo(-4 / (10 + 10 / 5.9), 12);
});

test('a rare level is not stored, and is warned of without being quoted', async () => {
  const { table, outcome } = simulateWards({ spread: 1 });
  const planted = table.withColumn('ward', table.strings('ward').fill('side room', 0, 4));
  const model = await fit(recipe, dataset(planted, { outcome }));
  expect(saveModel(model)).not.toContain('side room');
  expect(warningCodes(model.predictOne({ x: 0, ward: 'side room' }))).toContain('NEW_LEVEL');
});
