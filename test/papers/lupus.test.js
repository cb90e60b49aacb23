import { dataset, fit, fitGrnn, hydrophilicityProfile, loadModel, saveModel } from 'dxlearn';
import { lupus } from 'dxlearn/papers';
import { expect, test } from 'vitest';
import { expectClose } from '../support/reference.js';
import { expectRefusal, expectRejection, warningCodes } from '../support/refusal.js';
import { simulate, simulateClones } from '../support/simulate.js';

const data = simulateClones({ families: 70 });
const classCounts = (rows, { outcome } = data) =>
  [1, 0].map((label) => rows.filter((row) => outcome[row] === label).length);

test('the recipe is a network with targets of -1 and 1 on padded profiles, and uses nothing but the chains', async () => {
  const { table, outcome } = data;
  const model = loadModel(
    saveModel(await fit(lupus.recipe(), dataset(table.withColumn('hint', outcome), { outcome })), {
      allowTrainingRows: true,
    }),
  );
  const profiles = table
    .toRows()
    .map(({ heavy, light }) => [
      ...hydrophilicityProfile(heavy, { length: 43 }),
      ...hydrophilicityProfile(light, { length: 33 }),
    ]);
  const outputs = fitGrnn(
    profiles,
    outcome.map((label) => 2 * label - 1),
    { spread: 1 },
  ).predict(profiles);
  const { probability, label } = model.predict(table);
  expectClose(
    probability.map((share) => 2 * share - 1),
    outputs,
    { abs: 1e-12 },
  );
  expect([label, model.inputs]).toEqual([Array.from(outputs, (output) => Number(output >= 0.9)), ['heavy', 'light']]);
});

test("the paper's draws flatter labels that are random per family, and grouped folds do not", async () => {
  const events = [];
  const { published, honest, baselines } = await lupus.reproduce(data, {
    draws: 20,
    onProgress: (event) => events.push(event),
  });
  expect(published.metrics.auc.estimate).toBeGreaterThan(0.9);
  expect(honest.metrics.auc.estimate).toBeLessThan(0.7);
  expect(warningCodes(published)).toContain('LEAKAGE');
  expect(warningCodes(honest)).toContain('SIMILARITY_GROUPS');
  for (const named of [baselines, published.comparisons])
    expect(Object.keys(named)).toEqual(['heavy', 'light', 'balanced']);
  expect(baselines.heavy.predictions.numbers('probability')).not.toEqual(
    baselines.light.predictions.numbers('probability'),
  );

  expect(published.folds).toHaveLength(20);
  published.folds.forEach(({ trainRows, testRows }, index) => {
    const balanced = published.comparisons.balanced.folds[index];
    expect([trainRows, testRows, balanced.trainRows].map((rows) => classCounts(rows))).toEqual([
      [33, 99],
      [9, 27],
      [33, 33],
    ]);
    expect([new Set([...trainRows, ...testRows]).size, balanced.testRows]).toEqual([168, testRows]);
  });
  expect([events[0], events.at(-1)]).toEqual([
    { done: 0, total: 100 },
    { done: 100, total: 100 },
  ]);
});

test("a small table gives smaller draws, and the user's groups serve the honest protocol", async () => {
  const { table, outcome } = simulateClones({ families: 16 });
  const small = dataset(table, { outcome, group: outcome.map((_, row) => Math.floor(row / 10)) });
  const { published, honest, baselines } = await lupus.reproduce(small, { draws: 2, chains: ['light'] });
  const [positives, negatives] = classCounts(published.folds[0].trainRows, small);
  expect([positives < 33, negatives]).toEqual([true, 3 * positives]);
  expect(honest.folds.every(({ testRows }) => testRows.length % 10 === 0)).toBe(true);
  expect(Object.keys(baselines)).toEqual(['balanced']);
});

test('data without sequences and bad options are refused', async () => {
  await expectRejection(lupus.reproduce(simulate()), 'BAD_DATA', 'chains');
  expectRefusal(() => lupus.recipe({ threshold: 90 }), 'BAD_OPTION', 'threshold');
});
