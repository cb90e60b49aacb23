import {
  classWeights,
  crossValidate,
  dataset,
  fit,
  fitGrnn,
  grnn,
  influentialRows,
  logisticRegression,
  pipeline,
  rangeScale,
  tune,
} from 'dxlearn';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../../src/core/random.js';
import { datasetFromParts } from '../../../src/data/dataset.js';
import { openWorkspaceCount } from '../../../src/kernels/workspace.js';
import { describeContract } from '../../support/contract.js';
import { expectClose, reference } from '../../support/reference.js';
import { expectRefusal, expectRejection, warningCodes } from '../../support/refusal.js';
import { heldOutLoss, simulateSoftmax } from '../../support/several-classes.js';
import { randomNormal, simulate } from '../../support/simulate.js';

const rowsOf = ({ table }) => table.toRows().map(Object.values);
const TIGHT = { rel: 1e-9, abs: 1e-10 };

/** The definition, in plain loops, over the rows that `uses` accepts. */
function byDefinition({ X, y, weights }, spread, query, uses = () => true) {
  const squares = X.map((x, i) =>
    uses(i) ? x.reduce((total, value, j) => total + (value - query[j]) ** 2, 0) : Infinity,
  );
  const nearest = Math.min(...squares);
  const w = squares.map((square, i) => weights[i] * 2 ** ((nearest - square) / spread ** 2));
  return w.reduce((total, value, i) => total + value * y[i], 0) / w.reduce((a, b) => a + b);
}

describe('fitGrnn', () => {
  const { data, cases } = reference('grnn');
  test.each(cases)('matches the reference: $id', ({ input, expected, tolerance }) => {
    const { X, y, Xnew } = data[input.data];
    const model = fitGrnn(X, y, { spread: input.spread });
    const looMse = fitGrnn(X, y, { spread: [1, input.spread] }).spreadSearch.scores[1];
    expectClose({ predictions: model.predict(Xnew), loo: model.leaveOneOut(), looMse }, expected, tolerance);
  });

  test('halfway between two rows a tiny spread gives their mean, not 0 / 0', () => {
    for (const spread of [0.01, 1e-200, 1e200])
      expect(fitGrnn([[0], [1]], [0, 1], { spread }).predict([[0.5]])[0]).toBe(0.5);
  });

  test('follows the definition with any groups, weights, outlier and spreads', async () => {
    const shape = { seed: fc.nat(), rows: fc.integer({ min: 3, max: 110 }), width: fc.integer({ min: 1, max: 9 }) };
    const quirks = {
      groups: fc.constantFrom(2, 7, 1000),
      outlier: fc.constantFrom(0, 1e3),
      spread: fc.constantFrom(undefined, [0.3, 40, 0.002, 2, 0.05]),
    };
    await fc.assert(
      fc.property(fc.record({ ...shape, ...quirks }), ({ seed, rows, width, groups, outlier, spread }) => {
        const random = createRandom(seed);
        const X = Array.from({ length: rows }, () => Array.from({ length: width }, () => 50 + randomNormal(random)));
        X[1][0] += outlier;
        const given = { X, y: X.map((x) => Math.sin(x[0]) + random()), weights: X.map(() => 0.1 + random()) };
        const group = X.map((_, row) => row % groups);
        const model = fitGrnn(X, given.y, { spread, group, weights: given.weights });
        const total = (of) => X.reduce((sum, x, i) => sum + given.weights[i] * of(x, i), 0);
        const errors = model.spreadSearch.spreads.map(
          (tried) =>
            total((x, i) => (byDefinition(given, tried, x, (j) => group[j] !== group[i]) - given.y[i]) ** 2) /
            total(() => 1),
        );
        expectClose(model.spreadSearch.scores, errors, { rel: 1e-7 });
        expectClose(errors[model.spreadSearch.spreads.indexOf(model.spread)], Math.min(...errors), { rel: 1e-7 });
        const query = X[0].map((value) => value + 0.1);
        expectClose(model.predict([query])[0], byDefinition(given, model.spread, query), TIGHT);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test.each([
    [2101, [0.01, 0.4, 3]],
    [50, [1e-150, 1e-3, 1, 1e150]],
  ])('each of %i rows is predicted from the other groups at spreads %j', (rows, spreads) => {
    const random = createRandom(rows);
    const X = Array.from({ length: rows }, () => [randomNormal(random), randomNormal(random)]);
    const given = { X, y: X.map(([a, b]) => a * b + random()), weights: X.map(() => 1) };
    // The first group fills a whole block of the larger table, whose rows meet no neighbour there.
    const group = X.map((_, row) => (row < 0.4 * rows ? 0 : row % 9));
    const scores = spreads.map((spread) => {
      const expected = X.map((x, i) => byDefinition(given, spread, x, (j) => group[j] !== group[i]));
      expectClose(fitGrnn(X, given.y, { spread, group }).leaveOneOut(), expected, TIGHT);
      return expected.reduce((total, value, i) => total + (value - given.y[i]) ** 2, 0) / rows;
    });
    expectClose(fitGrnn(X, given.y, { spread: spreads, group }).spreadSearch.scores, scores, TIGHT);
  });

  test('the default spread follows the units of X, and recovers a curve', () => {
    const random = createRandom(1);
    const x = Array.from({ length: 400 }, () => 20 * random());
    const y = x.map((value) => Math.sin(value) + 0.1 * randomNormal(random));
    const [small, large] = [1, 1e6].map((unit) =>
      fitGrnn(
        x.map((value) => [unit * value]),
        y,
      ),
    );
    expectClose(large.spread, 1e6 * small.spread, TIGHT);
    expectClose(small.predict([[3], [8], [14]]), [3, 8, 14].map(Math.sin), { abs: 0.1 });
  });

  test('rows far from their mean lose no digits', () => {
    const model = fitGrnn([[0], [1e9], [1e9 + 1]], [5, 0, 1], { spread: 1 });
    expectClose(model.predict([[1e9]])[0], 1 / 3, { rel: 1e-6 });
  });

  test('constant inputs predict the mean, and a row of weight 0 counts for nothing', () => {
    const model = fitGrnn([[1], [1], [1], [1]], [1, 99, 2, 6], { weights: [1, 0, 1, 1] });
    expect([...model.predict([[7]]), ...model.leaveOneOut()]).toEqual([3, 4, NaN, 3.5, 1.5]);
    expect(model.predict([])).toHaveLength(0);
  });

  test('names the rows that weigh most', () => {
    const [found] = fitGrnn([[2], [0], [1]], [7, 8, 9], { spread: 1 }).influentialRows([[0]], { count: 2 });
    expectClose(
      found,
      [
        { row: 1, share: 16 / 25, distance: 0, outcome: 8 },
        { row: 2, share: 8 / 25, distance: 1, outcome: 9 },
      ],
      TIGHT,
    );
  });

  test('refuses bad input, naming the place', () => {
    const X = [[0], [1]];
    expectRefusal(() => fitGrnn(X, [1]), 'BAD_DATA', '1 value for 2 rows');
    expectRefusal(() => fitGrnn(X, [1, NaN]), 'BAD_DATA', 'row index 1');
    expectRefusal(() => fitGrnn(X, [1, 2], { weights: [1, -1] }), 'BAD_DATA', 'weights');
    expectRefusal(() => fitGrnn([[0], [NaN]], [1, 2]), 'MISSING_VALUE', 'x0');
    expectRefusal(() => fitGrnn(X, [1, 2], { spread: 0 }), 'BAD_OPTION', 'spread');
    expectRefusal(() => fitGrnn(X, [1, 2], { group: ['a', 'a'] }), 'TOO_FEW_ROWS', 'groups');
    expectRefusal(() => fitGrnn([], []), 'TOO_FEW_ROWS');
    expectRefusal(() => fitGrnn(X, [1, 2]).predict([[1, 2]]), 'BAD_DATA', '2 values');
    expect(openWorkspaceCount()).toBe(0);
  });
});

describe('grnn', () => {
  const data = simulate({ rows: 120 });
  const probabilities = async (recipe, given = data) => (await fit(recipe, given)).predict(data).probability;

  test('with a spread it is the plain network', async () => {
    const plain = fitGrnn(rowsOf(data), data.outcome, { spread: 0.7 }).predict(rowsOf(data));
    expectClose(await probabilities(grnn({ spread: 0.7, scale: false })), plain, TIGHT);
  });

  test('the units of a column do not matter', async () => {
    const table = data.table.withColumn(
      'x2',
      data.table.numbers('x2').map((value) => 1e5 * value + 3e6),
    );
    const model = await fit(grnn(), dataset(table, { outcome: data.outcome }));
    expectClose(model.predict(table).probability, await probabilities(grnn()), { abs: 1e-8 });
  });

  test('a weight of 2 is a row given twice, and class weights are row weights', async () => {
    const settings = { spread: 1, scale: false };
    const indices = Array.from(data.outcome.keys());
    const twice = await probabilities(
      grnn(settings),
      data.take([...indices, ...indices.filter((row) => data.outcome[row])]),
    );
    const weighted = datasetFromParts({ ...data, weights: data.outcome.map((label) => 1 + label) });
    expectClose(await probabilities(grnn(settings), weighted), twice, TIGHT);
    expectClose(await probabilities(classWeights(grnn(settings), { positive: 2 })), twice, TIGHT);
    expectClose((await probabilities(classWeights(grnn({ spread: 1e8 }))))[0], 0.5, TIGHT);
  });

  test('with groups left out whole, copies of a row earn no confidence', async () => {
    const noise = simulate({ rows: 60, logOdds: () => 0 });
    const group = Array.from({ length: 240 }, (_, row) => row % 60);
    const { table, outcome } = noise.take(group);
    const [loose, grouped] = await Promise.all(
      [undefined, group].map((each) => fit(grnn(), dataset(table, { outcome, group: each }))),
    );
    expect(loose.step('grnn').searchScore).toBeLessThan(0.1);
    expect(grouped.step('grnn').searchScore).toBeGreaterThan(0.6);
    expect(warningCodes(await fit(grnn(), dataset(table, { outcome, group: group.map(() => 1) })))).toEqual([
      'ONE_GROUP',
    ]);
  });

  test('its probabilities beat the base rate on signal, and stay near it on noise', async () => {
    const logLoss = async (options) =>
      (await crossValidate(grnn(), simulate({ rows: 300, columns: 10, ...options }))).metrics.logLoss.estimate;
    expect(await logLoss({})).toBeLessThan(0.5);
    expect(await logLoss({ logOdds: () => 0 })).toBeLessThan(0.72);
  });

  test('influentialRows finds the network inside a recipe', async () => {
    const model = await fit(pipeline(rangeScale(), tune([grnn({ spread: 0.5 }), grnn({ spread: 1 })])), data);
    const [found] = influentialRows(model, data.take([17]), { count: 1000 });
    expect(found[0]).toMatchObject({ row: 17, distance: 0 });
    const rebuilt = found.reduce((total, { share, outcome }) => total + share * outcome, 0);
    expectClose(rebuilt, model.predict(data).probability[17], TIGHT);
    const linear = await fit(logisticRegression(), data);
    expectRefusal(() => influentialRows(linear, data), 'NO_SUCH_STEP', 'grnn');
  });

  test('an abort during the search frees its memory', async () => {
    const large = simulate({ rows: 8000 });
    await expect(fit(grnn(), large, { signal: AbortSignal.timeout(1) })).rejects.toMatchObject({
      name: 'TimeoutError',
    });
    expect(openWorkspaceCount()).toBe(0);
  });

  test('refuses text and an empty list of spreads', async () => {
    const table = data.table.withColumn(
      'sex',
      Array.from(data.outcome, (_, row) => 'FM'[row % 2]),
    );
    await expectRejection(fit(grnn(), dataset(table, { outcome: data.outcome })), 'NOT_NUMERIC', 'sex', 'oneHot');
    expectRefusal(() => grnn({ spread: [] }), 'BAD_OPTION', 'spread');
  });
});

describe('grnn on three or more classes', () => {
  const data = simulateSoftmax({ rows: 90, columns: 3 });
  const X = rowsOf(data);
  const indicator = (test) => ({ X, y: data.outcome.map((label) => Number(test(label))), weights: X.map(() => 1) });
  const leftOutError = (given, spread) =>
    X.reduce((total, x, i) => total + (byDefinition(given, spread, x, (j) => j !== i) - given.y[i]) ** 2, 0) / 90;

  describeContract(grnn, { data });

  test("each class's probability is its weighted share", async () => {
    const { probabilities } = (await fit(grnn({ spread: 0.8, scale: false }), data)).predict(data);
    for (const k of [0, 1, 2]) {
      const given = indicator((label) => label === k);
      expectClose(
        probabilities[k],
        X.map((x) => byDefinition(given, 0.8, x)),
        TIGHT,
      );
    }
  });

  test.each([
    [false, [0, 1, 2].map((k) => (label) => label === k)],
    [true, [0, 1].map((k) => (label) => label <= k)],
  ])('with ordered: %s, spreads are judged by each class or by each cut between grades', async (ordered, splits) => {
    const spread = [0.3, 1, 4];
    const model = await fit(grnn({ spread, scale: false }), datasetFromParts({ ...data, ordered }));
    const errors = spread.map((tried) =>
      splits.reduce((total, split) => total + leftOutError(indicator(split), tried), 0),
    );
    expectClose(model.step('grnn').spreadSearch.scores, errors, TIGHT);
  });

  test('its calibrated probabilities beat the base rates on signal, and stay near them on noise', async () => {
    const loss = async (shape) =>
      heldOutLoss(
        await fit(grnn(), simulateSoftmax({ ...shape, rows: 1100 })),
        simulateSoftmax({ ...shape, rows: 500, seed: 2 }),
      );
    expect(await loss({})).toBeLessThan(0.8);
    expect(await loss({ logits: () => [0, 0, 0] })).toBeLessThan(Math.log(3) + 0.02);
  });
});
