import { dataset, fit, mlp, tableFromMatrix } from 'dxlearn';
import { networkPlot } from 'dxlearn/plot';
import { expect, test } from 'vitest';
import { scaledDesign } from '../../../src/steps/models/design.js';
import { learnInputScaling } from '../../../src/steps/models/input-scaling.js';
import { mlpApplier } from '../../../src/steps/models/network/mlp-apply.js';
import { openNetworkProblem } from '../../../src/steps/models/network/network-problem.js';
import nnet from '../../fixtures/softmax-network.json' with { type: 'json' };
import { describeContract } from '../../support/contract.js';
import { expectClose } from '../../support/reference.js';
import { heldOutLoss, simulateSoftmax } from '../../support/several-classes.js';

const graded = (x) => [0, 1, 2, 3, 4].map((grade) => grade * (x[0] - x[1]) - 0.3 * (grade - 2) ** 2);

describeContract(mlp, { data: simulateSoftmax({ rows: 60 }), options: { hidden: 3, starts: 2 } });
describeContract(mlp, { data: simulateSoftmax({ rows: 40, columns: 70, ordered: true }), options: { decay: 1 } });

test("probabilities and both losses match nnet's at the same weights", () => {
  const table = tableFromMatrix(nnet.x);
  const scaling = learnInputScaling('test', table, false);
  const architecture = { hidden: 2, activation: 'logsig', outputs: 5 };
  const weights = Float64Array.from(nnet.weights);
  const state = { ...scaling, ...architecture, networks: [{ weights }] };
  expectClose(mlpApplier.predict(state, table), nnet.probabilities, { abs: 1e-6 });
  const examples = { design: scaledDesign('test', table, scaling), outcome: Float64Array.from(nnet.y) };
  for (const loss of ['crossEntropy', 'squared']) {
    const problem = openNetworkProblem(examples, { ...architecture, loss, decay: 0 });
    expectClose(30 * problem.meanLoss(weights), nnet[loss], { rel: 1e-7 });
    problem.close();
  }
});

test.each(['lbfgs', 'scg', 'gd', 'gdx', 'rprop', 'lm', 'oss'])('%s learns classes and grades', async (trainer) => {
  for (const shape of [{}, { logits: graded, ordered: true }]) {
    const [data, fresh] = [1, 2].map((seed) => simulateSoftmax({ ...shape, rows: 250, seed }));
    const learningRate = trainer === 'gd' ? 0.5 : undefined;
    const model = await fit(mlp({ trainer, hidden: 3, decay: 1, epochs: 100, tolerance: 0, learningRate }), data);
    expect(heldOutLoss(model, fresh)).toBeLessThan(0.8 * Math.log(data.classes.length));
    if (trainer === 'lm') continue;
    const [{ weights, objective }] = model.step('mlp').networks;
    const squares = weights.reduce((total, w, i) => total + ((i < 15 ? i % 5 === 4 : i % 4 === 2) ? 0 : w * w), 0);
    expectClose(objective, 250 * heldOutLoss(model, data) + squares / 2, { rel: 1e-10 });
  }
});

test('ordered grades share one score, and on graded data that predicts better', async () => {
  const fresh = simulateSoftmax({ logits: graded, rows: 2000, columns: 8, seed: 99 });
  let gain = 0;
  for (let seed = 1; seed <= 4; seed++) {
    const [unordered, ordered] = await Promise.all(
      [false, true].map((flag) =>
        fit(mlp({ hidden: 4 }), simulateSoftmax({ logits: graded, rows: 100, columns: 8, ordered: flag, seed })),
      ),
    );
    gain += heldOutLoss(unordered, fresh) - heldOutLoss(ordered, fresh);
    const { probabilities } = ordered.predict(fresh.take([0, 1]));
    const logOddsRatios = [1, 2, 3, 4].map((grade) => {
      const [a, b] = probabilities[grade].map((p, row) => Math.log(p / probabilities[grade - 1][row]));
      return a - b;
    });
    expectClose(logOddsRatios, new Array(4).fill(logOddsRatios[0]), { abs: 1e-9 });
  }
  expect(gain).toBeGreaterThan(0);
});

test('early stopping, other starts and inputs of few levels work on three classes', async () => {
  const { table, outcome, classes } = simulateSoftmax({ rows: 700, columns: 12 });
  const signs = table.toRows().map((row) => Object.values(row).map(Math.sign));
  const data = dataset(signs, { outcome, classes });
  const model = await fit(mlp({ decay: 1, init: 'nguyenWidrow', validationShare: 0.2 }), data);
  expect(heldOutLoss(model, data)).toBeLessThan(0.9);
});

test('the diagram has an output for each class', async () => {
  const figure = String(networkPlot(await fit(mlp({ hidden: 2, decay: 1 }), simulateSoftmax())));
  expect(figure.match(/>P\(\d\)</g)).toEqual(['>P(0)<', '>P(1)<', '>P(2)<']);
});
