import { crossValidate, dataset, fit, logisticRegression, mlp } from 'dxlearn';
import { expect, test } from 'vitest';
import { openWorkspaceCount } from '../../../src/kernels/workspace.js';
import { expectClose } from '../../support/reference.js';
import { expectRefusal, expectRejection, warningCodes } from '../../support/refusal.js';
import { simulate, simulatePatients } from '../../support/simulate.js';

const data = simulate();
const learnt = async (options, rows = data) => (await fit(mlp(options), rows)).step('mlp');

test('with no options it finds an interaction that a linear model cannot', async () => {
  const curved = simulate({ rows: 400, logOdds: (x) => 4 * x[0] * x[1] });
  const area = async (recipe) => (await crossValidate(recipe, curved)).metrics.auc.estimate;
  expect(await area(mlp())).toBeGreaterThan(0.85);
  expect(await area(logisticRegression())).toBeLessThan(0.62);
});

test('it chooses a stronger decay on noise than on signal', async () => {
  const decayOn = async (logOdds) => (await learnt({}, simulate({ rows: 200, logOdds }))).decay;
  expect(await decayOn(() => 0)).toBeGreaterThan(await decayOn((x) => 6 * x[0] * x[1]));
});

test('the objective is the summed loss plus half the decay times the squared weights, without biases', async () => {
  const model = await fit(mlp({ hidden: 2, decay: 0.7 }), data);
  const [{ weights, objective, history }] = model.step('mlp').networks;
  const loss = model
    .predict(data)
    .probability.reduce((total, p, i) => total - Math.log(data.outcome[i] ? p : 1 - p), 0);
  const squares = weights.reduce((total, w, i) => total + ([4, 9, 12].includes(i) ? 0 : w * w), 0);
  expectClose([objective, history.at(-1)], [loss + 0.35 * squares, loss + 0.35 * squares], { rel: 1e-12 });
});

test('raw values from 2 to 17,000, a constant column and separable classes give sensible probabilities', async () => {
  const rows = Array.from({ length: 40 }, (_, i) => [2 + (i % 7), 425 * (i + 1), 5]);
  const raw = dataset(rows, { outcome: rows.map(([, count]) => count > 8500) });
  for (const recipe of [mlp(), mlp({ decay: 0 })]) {
    const { probability, label } = (await fit(recipe, raw)).predict(
      [
        [3, 1000, 5],
        [3, 16_000, 99],
        [3, 1e308, 5],
      ],
      { extrapolate: true },
    );
    expect(label.slice(0, 2)).toEqual([false, true]);
    expect(probability.every((p) => p >= 0 && p <= 1)).toBe(true);
  }
});

test('a run that did not converge says so, unless a fixed count of epochs was asked for', async () => {
  const [short, fixed] = [
    await fit(mlp({ decay: 1, epochs: 2 }), data),
    await fit(mlp({ decay: 1, epochs: 400, tolerance: 0 }), data),
  ];
  expect([warningCodes(short), short.step('mlp').converged]).toEqual([['NOT_CONVERGED'], false]);
  expect([warningCodes(fixed), fixed.step('mlp').history.length]).toEqual([[], 401]);
});

test('a decay of 0 means 0', async () => {
  const { decay, decaySearch, networks } = await learnt({ decay: 0, hidden: 20 });
  expect([decay, decaySearch]).toEqual([0, undefined]);
  expect(networks[0].objective).toBeLessThan(0.1);
});

test('several starts differ, and each is a network of its own', async () => {
  const { networks } = await learnt({ decay: 0.1, starts: 3 });
  expect(new Set(networks.map(({ weights }) => weights[0])).size).toBe(3);
});

test('missing values and text are refused, naming the column and the step that mends it', async () => {
  const patients = simulatePatients();
  const only = (name) => dataset(patients.table.select([name, 'age']), { outcome: patients.outcome });
  for (const recipe of [mlp(), mlp({ decay: 1 }), logisticRegression()]) {
    await expectRejection(fit(recipe, only('crp')), 'MISSING_VALUE', '"crp"', 'impute()');
    await expectRejection(fit(recipe, only('genotype')), 'NOT_NUMERIC', '"genotype"', 'oneHot()');
  }
  expect(openWorkspaceCount()).toBe(0);
});

test('options that cannot work together are refused, and so is a run that diverges', async () => {
  expectRefusal(() => mlp({ trainer: 'lm', loss: 'crossEntropy' }), 'BAD_OPTION', 'squared');
  await expectRejection(learnt({ hidden: 2e8 }), 'TOO_LARGE', 'hidden');
  expectRefusal(() => mlp({ momentum: 0.5 }), 'BAD_OPTION', 'gdx');
  await expectRejection(learnt({ trainer: 'gd', learningRate: 1e6, decay: 1 }), 'DIVERGED', 'learningRate');
});

test('an abort from a timer reaches a long fit, and its memory is freed', async () => {
  const endless = mlp({ decay: 0.1, epochs: 1e9, tolerance: 0 });
  await expect(fit(endless, data, { signal: AbortSignal.timeout(30) })).rejects.toMatchObject({ name: 'TimeoutError' });
  expect(openWorkspaceCount()).toBe(0);
});

test('long fits that take turns do not disturb each other', async () => {
  const weightsOf = async (seed) =>
    (await learnt({ decay: 0, trainer: 'gdx', tolerance: 0 }, simulate({ rows: 2000, seed }))).networks[0].weights;
  expect(await Promise.all([weightsOf(1), weightsOf(2)])).toEqual([await weightsOf(1), await weightsOf(2)]);
});

test('its own decay never flattens it to one probability for everyone', async () => {
  for (let seed = 0; seed < 12; seed++) {
    const weak = simulate({ rows: 60, columns: 3, logOdds: (x) => 0.6 * x[0], seed });
    const { probability } = (await fit(mlp(), weak)).predict(weak);
    expect(Math.max(...probability) - Math.min(...probability)).toBeGreaterThan(0.01);
  }
});
