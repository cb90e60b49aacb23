import { boostedTrees, fit, lda, logisticRegression, stack, tune } from 'dxlearn';
import { expect, test } from 'vitest';
import { createRandom } from '../../../src/core/random.js';
import { poolWeights } from '../../../src/steps/combine/pool-weights.js';
import { weightedAverage } from '../../../src/steps/combine/stack-apply.js';
import { describeContract } from '../../support/contract.js';
import { expectClose } from '../../support/reference.js';
import { randomNormal, simulate } from '../../support/simulate.js';

const unequal = [lda(), tune([boostedTrees({ rounds: 5 }), logisticRegression({ decay: [1, 10] })])];
describeContract((options) => stack(unequal, options), { options: { pool: 'logOdds' } });
describeContract((options) => tune(unequal, options));

const logistic = (logOdds) => 1 / (1 + Math.exp(-logOdds));

/** Three models: two that each know one of the outcome's two causes, and one that is noise. */
function threeModels(rows) {
  const random = createRandom('pool');
  const logits = [1, 2, 3].map(() => new Float64Array(rows).map(() => randomNormal(random)));
  const outcome = logits[0].map((first, row) => Number(random() < logistic(first + 0.5 * logits[1][row])));
  return [{ classes: [0, 1], ordered: false, outcome }, logits.map((each) => each.map(logistic))];
}

test('with many rows the pool finds each model’s true share of the log odds', () => {
  const { weights, pool } = poolWeights(...threeModels(30_000));
  expect(Math.abs(weights[0] * pool.slope - 1)).toBeLessThan(0.06);
  expect(Math.abs(weights[1] * pool.slope - 0.5)).toBeLessThan(0.06);
  expect(weights[2]).toBeLessThan(0.03);
});

test('with few rows the weights stay near equal', () => {
  for (const weight of poolWeights(...threeModels(30)).weights) expect(Math.abs(weight - 1 / 3)).toBeLessThan(0.1);
});

test('a row of weight 2 counts as two rows', () => {
  const [target, scores] = threeModels(200);
  const twice = (values) => Float64Array.of(...values, ...values);
  const doubled = poolWeights({ ...target, outcome: twice(target.outcome) }, scores.map(twice));
  const weighted = poolWeights({ ...target, weights: target.outcome.map(() => 2) }, scores);
  expectClose(weighted.weights, doubled.weights, { abs: 1e-9 });
});

test('on three classes it is the normalised geometric mean', () => {
  const scores = [Float64Array.of(0.5, 0.25, 0.25), Float64Array.of(0.08, 0.16, 0.76)];
  const pooled = weightedAverage(Float64Array.of(0.5, 0.5), scores, { slope: 1, priors: new Float64Array(3) });
  expectClose(
    pooled,
    [0.2, 0.2, 0.19 ** 0.5].map((value) => value / (0.4 + 0.19 ** 0.5)),
    { abs: 1e-12 },
  );
});

test('without the option, a stack averages probabilities', async () => {
  const data = simulate();
  const models = [lda(), logisticRegression({ decay: 10 })];
  const stacked = await fit(stack(models), data);
  const { weights } = stacked.step('stack');
  const [first, second] = await Promise.all(
    models.map(async (model) => (await fit(model, data)).predict(data).probability),
  );
  expectClose(
    stacked.predict(data).probability,
    first.map((p, row) => weights[0] * p + weights[1] * second[row]),
    { abs: 1e-12 },
  );
});
