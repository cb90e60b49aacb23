import {
  calibration,
  classWeights,
  confusionMatrix,
  confusionMetrics,
  decisionThreshold,
  defineStep,
  fit,
  logisticRegression,
  mlp,
  pipeline,
  recalibrate,
  rocAuc,
  stack,
  standardize,
  tune,
} from 'dxlearn';
import { expect, test } from 'vitest';
import { expectRefusal, expectRejection, warningCodes } from '../../support/refusal.js';
import { heldOutLoss, simulateSoftmax } from '../../support/several-classes.js';
import { simulate } from '../../support/simulate.js';

const logOdds = (x) => 1.5 * x[0] - 2;
const [data, fresh] = [simulate({ rows: 3000, logOdds }), simulate({ rows: 20_000, logOdds, seed: 2 })];
const ridge = logisticRegression({ decay: 1 });
const risks = (model) => model.predict(fresh).probability;
const rates = (model) => confusionMetrics(confusionMatrix(fresh.outcome, risks(model), { threshold: model.threshold }));

test('a fixed threshold changes the labels and not the probabilities, also at the end of a pipeline', async () => {
  const plain = await fit(pipeline(standardize(), ridge), data);
  const model = await fit(pipeline(standardize(), decisionThreshold(ridge, { at: 0.1 })), data);
  const { probability, label } = model.predict(data);
  expect(probability).toEqual(plain.predict(data).probability);
  expect(label).toEqual(Array.from(probability, (value) => Number(value >= 0.1)));
});

test("the threshold 'prevalence' is the training rows' share of positives", async () => {
  const rows = data.take(Array.from({ length: 200 }, (_, row) => row));
  const positives = rows.outcome.filter(Boolean).length;
  expect((await fit(decisionThreshold(ridge, { at: 'prevalence' }), rows)).threshold).toBe(positives / 200);
});

test("Youden's threshold lies near the prevalence, and that of costs near their ratio", async () => {
  const prevalence = data.outcome.reduce((a, b) => a + b) / data.rowCount;
  expect(Math.abs((await fit(decisionThreshold(ridge), data)).threshold - prevalence)).toBeLessThan(0.07);
  const costs = { falsePositive: 1, falseNegative: 9 };
  expect(Math.abs((await fit(decisionThreshold(ridge, { costs }), data)).threshold - 0.1)).toBeLessThan(0.05);
});

test.each(['sensitivity', 'specificity'])('a required %s holds on new patients, on average', async (rate) => {
  let total = 0;
  for (let seed = 10; seed < 50; seed++) {
    const model = await fit(decisionThreshold(ridge, { [rate]: 0.9 }), simulate({ rows: 200, logOdds, seed }));
    total += rates(model)[rate].estimate;
  }
  expect(total / 40).toBeGreaterThan(0.89);
  expect(total / 40).toBeLessThan(0.95);
});

test('a rate that the rows are too few to learn is warned of', async () => {
  expect(warningCodes(await fit(decisionThreshold(ridge, { sensitivity: 0.99 }), simulate()))).toContain('FEW_EVENTS');
});

test('recalibration mends an overconfident model and keeps its ranks', async () => {
  const few = simulate({ rows: 300, logOdds });
  const recipe = mlp({ hidden: 12, decay: 0.01 });
  const slope = async (step) => calibration(fresh.outcome, risks(await fit(step, few))).slope.estimate;
  expect(await slope(recipe)).toBeLessThan(0.4);
  expect(Math.abs((await slope(recalibrate(recipe))) - 1)).toBeLessThan(0.5);
  const area = async (step) => rocAuc(fresh.outcome, risks(await fit(step, few))).estimate;
  expect(await area(recalibrate(ridge))).toBeCloseTo(await area(ridge), 10);
});

test('recalibration never turns a model over, and stays finite when the classes part', async () => {
  for (const signal of [0, 0, 0, 0, 1e6].entries()) {
    const rows = simulate({ columns: 1, logOdds: (x) => signal[1] * x[0], seed: signal[0] });
    const { slope } = (await fit(recalibrate(ridge), rows)).step('recalibrate');
    expect(slope > 0 && slope < Infinity).toBe(true);
  }
});

test('a weight of 3 is the same as three copies of each positive row', async () => {
  const rows = Array.from(data.outcome).flatMap((label, row) => (label ? [row, row, row] : [row]));
  const copied = risks(await fit(logisticRegression(), data.take(rows)));
  const weighted = risks(await fit(classWeights(logisticRegression(), { positive: 3 }), data));
  expect(Math.max(...weighted.map((value, i) => Math.abs(value - copied[i])))).toBeLessThan(1e-6);
});

test.each([ridge, mlp({ decay: 3 })])('by default the weights even out the two rates of $kind', async (recipe) => {
  const { sensitivity, specificity } = rates(await fit(classWeights(recipe), data));
  expect(Math.abs(sensitivity.estimate - specificity.estimate)).toBeLessThan(0.06);
});

test('settings that clash or fall short are refused', () => {
  expectRefusal(() => decisionThreshold(ridge, { at: 0.2, sensitivity: 0.9 }), 'BAD_OPTION', 'only one');
  expectRefusal(() => decisionThreshold(ridge, { costs: { falsePositive: 1 } }), 'BAD_OPTION', 'falseNegative');
  expectRefusal(() => decisionThreshold({ at: 0.2 }), 'BAD_OPTION', 'recipe');
  expectRefusal(() => recalibrate(decisionThreshold(ridge)), 'BAD_RECIPE');
});

test('under class weights, tune and stack judge their recipes by the weighted rows', async () => {
  const constant = defineStep({
    kind: 'test/constant',
    usesOutcome: false,
    fit: (_, { risk }) => risk,
    predict: (risk, table) => new Float64Array(table.rowCount).fill(risk),
  });
  const rare = simulate({ rows: 400, logOdds: () => -2.2 });
  const recipes = [0.1, 0.5].map((risk) => constant({ risk }));
  expect((await fit(tune(recipes), rare)).step('tune').chosen).toBe(0);
  expect((await fit(classWeights(tune(recipes)), rare)).step('tune').chosen).toBe(1);
  expect((await fit(classWeights(stack(recipes)), rare)).step('stack').weights[1]).toBeGreaterThan(0.9);
});

test("the threshold 'prevalence' follows class weights, unless a recalibration undoes them", async () => {
  const cut = (recipe) => decisionThreshold(recipe, { at: 'prevalence' });
  const threshold = async (recipe) => (await fit(recipe, data)).threshold;
  expect(await threshold(cut(pipeline(standardize(), classWeights(ridge))))).toBeCloseTo(0.5, 12);
  expect(await threshold(classWeights(cut(ridge)))).toBeCloseTo(0.5, 12);
  expect(await threshold(cut(recalibrate(classWeights(ridge))))).toBe(await threshold(cut(ridge)));
  const { sensitivity, specificity } = rates(await fit(cut(classWeights(recalibrate(ridge))), data));
  expect(Math.abs(sensitivity.estimate - specificity.estimate)).toBeLessThan(0.06);
});

const uneven = (rows, seed) => simulateSoftmax({ rows, seed, logits: (x) => [2, x[0], x[1] - 1] });

test('on three classes, recalibration mends an overconfident model', async () => {
  const recipe = mlp({ hidden: 6, decay: 0.03, epochs: 150 });
  const loss = async (step) => heldOutLoss(await fit(step, uneven(300)), uneven(2000, 2));
  const shares = await loss(mlp({ hidden: 1, decay: 1e6 }));
  expect(await loss(recipe)).toBeGreaterThan(shares);
  expect(await loss(recalibrate(recipe))).toBeLessThan(shares);
});

test('on three classes, class weights give equal totals, and what needs two classes is refused before any fit', async () => {
  const three = uneven(300);
  const model = await fit(classWeights(mlp({ hidden: 1, decay: 1e6, tolerance: 1e-8 })), three);
  for (const [probability] of Object.values(model.predict(three).probabilities))
    expect(probability).toBeCloseTo(1 / 3, 4);
  const onProgress = ({ done }) => expect(done).toBe(0);
  for (const recipe of [decisionThreshold(mlp()), classWeights(mlp(), { positive: 2 })])
    await expectRejection(fit(recipe, three, { onProgress }), 'BAD_OUTCOME', recipe.kind, 'two classes');
});
