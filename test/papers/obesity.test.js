import { obesity } from 'dxlearn/papers';
import { expect, test } from 'vitest';
import { warningCodes } from '../support/refusal.js';
import { simulatePatients } from '../support/simulate.js';

const data = simulatePatients({ rows: 900 });

test.each([
  { search: 'ga', population: 20, generations: 6 },
  { search: 'pdm', hidden: [1, 4] },
])('the published figures of %j are those that steered the search, and say so', async (options) => {
  let last;
  const onProgress = (event) => {
    last = event;
  };
  const { published, honest, baselines } = await obesity.reproduce(data, { ...options, onProgress });
  const fitness = published.folds.reduce((total, fold) => total + fold.training.accuracy + fold.test.accuracy, 0) / 6;
  expect(published.search.searchScore).toBeCloseTo(fitness, 12);
  expect(published.gridAuc).toBeCloseTo(published.metrics.auc.estimate, 1.5);
  expect(published.pValue).toBeLessThan(0.01);
  expect([published, honest].map((result) => warningCodes(result).includes('LEAKAGE'))).toEqual([true, false]);
  expect([baselines.majority.metrics.auc.estimate, last.done]).toEqual([0.5, last.total]);
  expect(honest.selection.filter(({ share }) => share === 1).map(({ name }) => name)).toEqual(
    expect.arrayContaining(['crp', 'platelets']),
  );
});
