import * as dx from 'dxlearn';
import { comparisonPlot, gaPlot, networkPlot, panelPlot, pdmPlot, recipePlot, sweepPlot } from 'dxlearn/plot';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/refusal.js';
import { simulate } from '../support/simulate.js';

const data = simulate({ columns: 6 });
const find = ({ svg }, selector) => [...parseHTML(svg).document.querySelectorAll(selector)];
const texts = (figure) => find(figure, 'text').map(({ textContent }) => textContent);
const good = await dx.crossValidate(dx.lda(), data);
const poor = await dx.crossValidate(dx.lda(), simulate({ columns: 6, logOdds: () => 0 }));

test('the error rate is one less the accuracy, with the ends of its interval swapped', () => {
  const { estimate, lower, upper } = good.metrics.accuracy;
  const [error, least, most] = [estimate, upper, lower].map((value) => (1 - value).toFixed(3));
  expect(texts(comparisonPlot({ good }, { metric: 'error' }))).toContain(`${error} (${least} to ${most})`);
});

test('a sweep places each validation by the number of its setting, and names several in the key', () => {
  const figure = sweepPlot({ 10: poor, 0.5: good, 2: good });
  const [first, second, third] = find(figure, 'circle').map((dot) => ['cx', 'cy'].map((at) => +dot.getAttribute(at)));
  expect((second[0] - first[0]) / (third[0] - first[0])).toBeCloseTo(1.5 / 9.5, 3);
  expect(third[1]).toBeGreaterThan(first[1]);
  const both = sweepPlot({ 1: { 5: good }, other: { 5: poor, 6: good } }, { metric: 'error' });
  expect(find(both, 'circle')).toHaveLength(3);
  expect(texts(both).slice(-2)).toEqual(['1', 'other']);
  for (const wrong of [{}, good, { five: good }, { 5: 0.7 }, undefined])
    expectRefusal(() => sweepPlot(wrong), 'BAD_OPTION', 'setting');
});

test('genetic searches share a figure only if their scores are of one kind', async () => {
  const search = (options) =>
    dx.fit(dx.gaSelector({ model: dx.lda(), population: 4, generations: 3, ...options }), data);
  const searches = { free: await search(), history: await search({ maxFeatures: 2 }) };
  const figure = gaPlot(searches, { show: 'mean' });
  expect(texts(figure).slice(-2)).toEqual(['free, mean', 'history, mean']);
  expect(new Set(find(figure, '[aria-label=line] path').map((path) => path.getAttribute('d'))).size).toBe(2);
  expect(texts(gaPlot(searches.free)).slice(-2)).toEqual(['Best', 'Mean']);
  const byAuc = await search({ metric: 'auc' });
  expectRefusal(() => gaPlot({ ...searches, byAuc }), 'BAD_OPTION', 'metrics');
  expectRefusal(() => gaPlot({ ...searches, good }), 'NO_SUCH_STEP', 'gaSelector');
});

test('a figure of a step passes over another step whose state has the same fields', async () => {
  const lookalike = dx.defineStep({
    applier: { kind: 'test/lookalike', apply: (_, table) => table },
    usesOutcome: false,
    fit: () => ({ panel: 'liver', networks: 2, activation: 'none', history: [{ size: 1, generation: 1 }] }),
  });
  const model = await dx.fit(dx.pipeline(lookalike(), dx.mlp({ hidden: 2, decay: 1 })), data);
  expect(texts(networkPlot(model))).toContain('x0');
  for (const plot of [panelPlot, pdmPlot, gaPlot]) expectRefusal(() => plot(model), 'NO_SUCH_STEP', 'Selector');
});

test("a block diagram has a recipe's steps in order, and one block for candidates that differ only in settings", () => {
  const tuned = dx.tune([dx.mlp({ hidden: 2 }), dx.mlp({ hidden: 4 }), dx.lda()]);
  expect(texts(recipePlot(dx.pipeline(dx.impute(), tuned))).slice(2)).toEqual([
    'Imputation of missing values',
    'The best on inner folds of',
    'A neural network with one hidden layer',
    'Linear discriminant analysis',
    'Probability and predicted class',
  ]);
  expectRefusal(() => recipePlot(good), 'BAD_OPTION', 'a step');
});
