import { tableFromMatrix } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { softmaxRows } from '../../../src/core/logistic.js';
import { createRandom } from '../../../src/core/random.js';
import { minimize } from '../../../src/optimize/minimize.js';
import { scaledDesign } from '../../../src/steps/models/design.js';
import { learnInputScaling } from '../../../src/steps/models/input-scaling.js';
import { planLevelTables } from '../../../src/steps/models/network/level-tables.js';
import { networkLogits, weightCount } from '../../../src/steps/models/network/network.js';
import { openNetworkProblem } from '../../../src/steps/models/network/network-problem.js';
import { startingWeights } from '../../../src/steps/models/network/network-start.js';
import { tieToOrder } from '../../../src/steps/models/network/ordered-outputs.js';
import { restoreWeights } from '../../../src/steps/models/network/train-network.js';
import { toRowSpace } from '../../../src/steps/models/row-space.js';
import { expectClose, reference } from '../../support/reference.js';
import { simulate } from '../../support/simulate.js';

const designOf = (table) => scaledDesign('test', table, learnInputScaling('test', table, false));
const flatten = ({ W1, b1, W2, b2 }) => new Float64Array([...W1.flatMap((unit, h) => [...unit, b1[h]]), ...W2, b2]);

function evaluate(examples, goal, weights) {
  const problem = openNetworkProblem(examples, goal);
  const gradient = new Float64Array(weights.length);
  const value = problem.evaluate(weights, gradient);
  problem.close();
  return { value, gradient };
}

const { data, cases } = reference('mlp');

test.each(cases)('outputs, loss and gradient match the reference: $id', ({ input, expected, tolerance }) => {
  const { X, y } = data[input.data];
  const examples = { design: designOf(tableFromMatrix(X)), outcome: new Float64Array(y) };
  const weights = flatten(input.weights);
  const goal = {
    hidden: input.weights.b1.length,
    activation: input.activation === 'tanh' ? 'tanh' : 'logsig',
    loss: input.loss === 'squaredError' ? 'squared' : 'crossEntropy',
  };
  // The reference decays a mean loss, so its decay is ours over the number of rows.
  const decay = input.decayBiases ? weights.map(() => input.decay * y.length) : input.decay * y.length;
  expectClose(networkLogits(examples.design, goal, [weights])[0], expected.logits, tolerance);
  expectClose(
    evaluate(examples, { ...goal, decay }, weights),
    { value: expected.objective, gradient: flatten(expected.gradient) },
    tolerance,
  );
  expectClose(
    evaluate(examples, { ...goal, decay: 0 }, weights),
    { value: expected.dataLoss, gradient: flatten(expected.dataGradient) },
    tolerance,
  );
});

const anyNetwork = fc
  .record({
    rows: fc.integer({ min: 20, max: 700 }),
    columns: fc.integer({ min: 2, max: 9 }),
    hidden: fc.integer({ min: 1, max: 9 }),
    activation: fc.constantFrom('tanh', 'logsig'),
    loss: fc.constantFrom('crossEntropy', 'squared'),
    decay: fc.constantFrom(0, 0.5),
    seed: fc.nat(),
    outputs: fc.constantFrom(1, 1, 3, 4, 9),
    ordered: fc.boolean(),
  })
  .map((goal) => ({ ...goal, ordered: goal.ordered && goal.outputs > 1 }));

function setUp(goal) {
  const { table, outcome } = simulate(goal);
  const random = createRandom(goal.seed);
  const classes = goal.outputs > 1 ? outcome.map(() => Math.floor(goal.outputs * random())) : outcome;
  const examples = { design: designOf(table), outcome: classes, weights: outcome.map(() => 0.5 + random()) };
  return { examples, weights: startingWeights(examples.design, goal, 1, random) };
}

test('the gradient matches finite differences', async () => {
  await fc.assert(
    fc.property(anyNetwork, (goal) => {
      const { examples, weights } = setUp(goal);
      const at = (i, shift) => evaluate(examples, goal, weights.with(i, weights[i] + shift)).value;
      const differences = weights.map((_, i) => (at(i, 1e-5) - at(i, -1e-5)) / 2e-5);
      expectClose(evaluate(examples, goal, weights).gradient, differences, { abs: 1e-8 });
    }),
    { numRuns: 25 },
  );
});

test("the Jacobian times the residuals is the squared loss's gradient", async () => {
  await fc.assert(
    fc.property(anyNetwork, (given) => {
      const goal = { ...given, loss: 'squared', decay: 0 };
      const { examples, weights } = setUp(goal);
      const problem = openNetworkProblem(examples, goal);
      const { rows, outputs } = goal;
      const jacobian = new Float64Array(weights.length * rows * outputs);
      problem.leastSquares.jacobian(weights, jacobian, rows * outputs);
      problem.close();
      if (goal.ordered) tieToOrder(weights, goal);
      const probability = softmaxRows(networkLogits(examples.design, goal, [weights])[0], outputs);
      const residuals = probability.map((_, at) => {
        const row = at % rows;
        const output = Math.floor(at / rows);
        const truth = Number(examples.outcome[row] === (outputs > 1 ? output : 1));
        return Math.sqrt(examples.weights[row]) * (probability[row * outputs + output] - truth);
      });
      const product = weights.map((_, j) =>
        residuals.reduce((total, e, i) => total + (2 * e * jacobian[j * residuals.length + i]) / rows, 0),
      );
      expectClose(evaluate(examples, goal, weights).gradient, product, { abs: 1e-12 });
    }),
    { numRuns: 15 },
  );
});

test.each(['lbfgs', 'scg', 'gd', 'gdx', 'lm', 'oss'])(
  '%s in the row space predicts unseen rows as direct training does',
  async (trainer) => {
    const [training, unseen] = [1, 2].map((seed) => simulate({ rows: 25, columns: 150, seed }));
    const goal = { hidden: 3, activation: 'tanh', loss: trainer === 'lm' ? 'squared' : 'crossEntropy', decay: 0.5 };
    const design = designOf(training.table);
    const space = await toRowSpace(design, 25);
    const reduced = startingWeights(space.design, goal, 'scaled', createRandom(1));
    const direct = await restoreWeights(space, reduced, 3, 150);
    expect([reduced.length, direct.length]).toEqual([weightCount(25, 3), weightCount(150, 3)]);
    for (const [columns, weights] of [
      [space.design, reduced],
      [design, direct],
    ]) {
      const problem = openNetworkProblem({ design: columns, outcome: training.outcome }, goal);
      await minimize(problem, weights, { trainer, epochs: 20, tolerance: 0 });
      problem.close();
    }
    const [viaRows, viaColumns] = networkLogits(designOf(unseen.table), goal, [
      await restoreWeights(space, reduced, 3, 150),
      direct,
    ]);
    expectClose(viaRows, viaColumns, { abs: 1e-6 });
  },
);

test('inputs of few levels give the same loss and gradient by look-up as by products', async () => {
  await fc.assert(
    // The largest weights would overflow a table's products.
    fc.property(anyNetwork, fc.constantFrom(6, 8, 13, 16), fc.constantFrom(1, 30, 400), (given, hidden, reach) => {
      const goal = { ...given, hidden, rows: given.rows + 300, columns: given.columns + 8 };
      const { table, outcome } = simulate(goal);
      const rows = table
        .toRows()
        .map((row) => Object.values(row).map((x, j) => (j % 2 ? Math.sign(x) : Math.sign(Math.round(x)) / 3)));
      const examples = { design: designOf(tableFromMatrix(rows)), outcome };
      // Nudging one column by next to nothing gives it too many levels for a table.
      const nudged = {
        design: designOf(tableFromMatrix(rows.map((row, i) => row.with(0, row[0] + 1e-15 * (i % 9))))),
        outcome,
      };
      expect([examples, nudged].map(({ design }) => planLevelTables(design, hidden) !== undefined)).toEqual([
        true,
        false,
      ]);
      const weights = startingWeights(examples.design, goal, reach, createRandom(1));
      // The nudge moves the gradient as the square of the weights.
      expectClose(evaluate(examples, goal, weights), evaluate(nudged, goal, weights), { abs: 1e-12 * reach ** 2 });
    }),
    { numRuns: 40 },
  );
});
