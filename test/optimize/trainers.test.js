import { dataset, fit, mlp, rangeScale } from 'dxlearn';
import { Matrix, solve } from 'ml-matrix';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/random.js';
import { minimize, TRAINERS } from '../../src/optimize/minimize.js';
import { startingWeights } from '../../src/steps/models/network/network-start.js';
import { expectClose } from '../support/reference.js';
import { simulate } from '../support/simulate.js';

const trainers = Object.keys(TRAINERS);

test.each(trainers)('%s solves XOR', async (trainer) => {
  const rows = [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ];
  const model = await fit(
    mlp({ trainer, decay: 0, hidden: 4, learningRate: 0.5, init: 'nguyenWidrow' }),
    dataset(rows, { outcome: [0, 1, 1, 0] }),
  );
  expectClose(model.predict(rows).probability, [0, 1, 1, 0], { abs: 0.1 });
});

test.each(
  trainers.flatMap((trainer) => [
    [trainer, 30, 6],
    [trainer, 7, 18],
  ]),
)('%s reaches the ridge minimum of %i rows and %i columns', async (trainer, rows, columns) => {
  const random = createRandom(1);
  const [X, y] = [Matrix.rand(rows, columns, { random }).sub(0.5), Matrix.rand(rows, 1, { random })];
  const decay = 0.3;
  const problem = {
    evaluate(point, gradient) {
      const w = Matrix.columnVector(Array.from(point));
      const residuals = X.mmul(w).sub(y);
      gradient.set(
        X.transpose()
          .mmul(residuals)
          .mul(2 / rows)
          .add(w.clone().mul(decay))
          .to1DArray(),
      );
      return residuals.norm() ** 2 / rows + (decay / 2) * w.norm() ** 2;
    },
    leastSquares: {
      residualCount: rows,
      penalty: new Float64Array(columns).fill(decay),
      jacobian: (_, out, stride) =>
        X.transpose()
          .to2DArray()
          .map((column, j) => out.set(column, j * stride)),
    },
  };
  const point = new Float64Array(columns);
  await minimize(problem, point, { trainer, tolerance: 1e-8, learningRate: 0.5, epochs: 3000 });
  const closedForm = solve(
    X.transpose()
      .mmul(X)
      .add(Matrix.eye(columns).mul((rows * decay) / 2)),
    X.transpose().mmul(y),
  );
  expectClose(point, closedForm.to1DArray(), { abs: 1e-6 });
});

test('early stopping ends six epochs after the best validation loss, and returns to those weights', async () => {
  const recipe = mlp({ trainer: 'scg', decay: 0, hidden: 10, validationShare: 0.25 });
  const [{ stoppedBy, validationHistory, history, objective }] = (await fit(recipe, simulate({ columns: 200 }))).step(
    'mlp',
  ).networks;
  const best = validationHistory.indexOf(Math.min(...validationHistory));
  expect([stoppedBy, objective]).toEqual(['validation', history[best]]);
  expect(validationHistory.subarray(best).filter((error) => error > validationHistory[best])).toHaveLength(6);
});

test('the Nguyen-Widrow start has the stated length and biases, and ignores a constant input', () => {
  const columns = [
    [-1, 1],
    [-1, 1],
    [4, 4],
  ];
  const design = { rowCount: 2, width: 3, read: (j, out, offset) => out.set(columns[j], offset) };
  const weights = startingWeights(design, { hidden: 3, activation: 'tanh' }, 'nguyenWidrow', createRandom(1));
  const length = 1.4 * Math.sqrt(3);
  const units = [0, 4, 8].map((at) => [
    Math.hypot(weights[at], weights[at + 1]),
    weights[at + 2],
    weights[at + 3] * Math.sign(weights[at]),
  ]);
  expectClose(
    units,
    [
      [length, 0, -length],
      [length, 0, 0],
      [length, 0, length],
    ],
    { abs: 1e-14 },
  );
});

test('in the row space, the Nguyen-Widrow start gives the training rows the loss that it would over the columns', async () => {
  const data = simulate({ rows: 30, columns: 150 });
  // Rprop alone trains over the original columns.
  const [viaRows, direct] = await Promise.all(
    ['scg', 'rprop'].map(async (trainer) => {
      const recipe = mlp({ trainer, decay: 0, hidden: 5, init: 'nguyenWidrow', epochs: 1, validationShare: 0.2 });
      return (await fit(recipe, data)).step('mlp').history[0];
    }),
  );
  expectClose(viaRows, direct, { rel: 1e-10 });
});

test.each(['lbfgs', 'scg', 'lm', 'oss'])(
  'the history of %s has a value for each epoch, and never rises',
  async (trainer) => {
    const { history } = (await fit(mlp({ trainer, decay: 0.1, epochs: 30, tolerance: 0 }), simulate())).step('mlp');
    expect(history).toHaveLength(31);
    expect(history).toEqual(history.toSorted().reverse());
    expect(history[30]).toBeLessThan(0.8 * history[0]);
  },
);

test('the first steps of gd, gdx and rprop are those of their rules', async () => {
  const bowl = {
    evaluate([x], gradient) {
      gradient[0] = 2 * x;
      return x * x;
    },
  };
  const after = async (options, start = 1) => {
    const point = Float64Array.of(start);
    await minimize(bowl, point, options);
    return point[0];
  };
  expectClose(await after({ trainer: 'gd', epochs: 2 }), 0.98 ** 2, { rel: 1e-14 });
  expectClose(await after({ trainer: 'gdx', epochs: 2 }), 0.98 - 0.9 * 0.02 - 0.1 * 0.0105 * 1.96, { rel: 1e-14 });
  // The first step overshoots and is rejected, and the second is taken at 0.7 of the rate.
  expectClose(await after({ trainer: 'gdx', epochs: 2, learningRate: 1.2 }), 1 - 0.84 * 2, { rel: 1e-14 });
  expectClose(await after({ trainer: 'rprop', epochs: 3 }, 0.1), 0.1 - 0.07 - 0.084 + 0.042, { rel: 1e-13 });
});

test("scale: 'range' trains the network that rangeScale before it would", async () => {
  const data = simulate();
  const scaled = (await fit(rangeScale(), data)).transform(data);
  const own = await fit(mlp({ decay: 1, scale: 'range' }), data);
  expect(own.predict(data).probability).toEqual(
    (await fit(mlp({ decay: 1, scale: false }), scaled)).predict(scaled).probability,
  );
});
