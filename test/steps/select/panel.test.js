import { crossValidate, dataset, fit, impute, lda, logisticRegression, oneHot, panelSelector, pipeline } from 'dxlearn';
import { panelPlot } from 'dxlearn/plot';
import { expect, test } from 'vitest';
import { describeContract } from '../../support/contract.js';
import { expectRefusal, expectRejection } from '../../support/refusal.js';
import { simulateSoftmax } from '../../support/several-classes.js';
import { simulate, simulatePatients } from '../../support/simulate.js';

const learn = async (data, options) => (await fit(panelSelector(options), data)).step('panelSelector');
const reshape = ({ table, outcome }, change) => dataset(table.toRows().map(change), { outcome });

describeContract(panelSelector, { data: simulatePatients() });
describeContract(panelSelector, { data: simulatePatients(), options: { model: lda(), costs: { crp: 5, age: 0 } } });

test('of 130 columns it keeps the three that matter: the smallest panel within a standard error of the best', async () => {
  const data = simulate({ rows: 400, columns: 130, logOdds: (x) => 2 * (x[7] - x[50] + x[129]) });
  const { selected, history, panel, tolerance } = await learn(data, { maxFeatures: 6 });
  expect(selected).toEqual(['x7', 'x50', 'x129']);
  expect(history.map(({ size }) => size)).toEqual([1, 2, 3, 4, 5, 6]);
  const best = Math.min(...history.map(({ score }) => score));
  expect(panel).toEqual(history.find(({ score }) => score <= best + tolerance));
  expect((await learn(data, { maxFeatures: 6, tolerance: 0 })).panel.score).toBe(best);
});

test('it finds a column that says nothing alone, but corrects another', async () => {
  const hidden = simulate({ rows: 300, columns: 60, logOdds: (x) => 4 * x[0] });
  const data = reshape(hidden, (row) => ({ ...row, x0: row.x0 + row.x41 }));
  expect((await learn(data, { maxFeatures: 3, shortlist: 3 })).panel.columns).toEqual(['x0', 'x41']);
});

test('a category is one test, gaps are allowed, and only the panel is needed to predict', async () => {
  const source = simulate({ rows: 300, logOdds: (x) => (Math.abs(x[0]) < 0.6 ? 2.5 : -2.5) + 2 * x[1] });
  const data = reshape(source, ({ x0, x1, x2 }, row) => ({
    genotype: row % 31 === 0 ? null : ['AA', 'AG', 'GG'][(x0 > -0.6) + (x0 > 0.6)],
    crp: row % 13 === 0 ? null : Math.exp(x1),
    noise: x2,
    constant: 1,
  }));
  for (const model of [undefined, lda()]) {
    const fitted = await fit(pipeline(panelSelector({ model }), impute(), oneHot(), lda()), data);
    expect(fitted.inputs.toSorted()).toEqual(['crp', 'genotype']);
    expect(fitted.step('panelSelector').panel).toMatchObject({ size: 2, cost: 2 });
  }
  const { selected, passed, panel } = await learn(data, { except: ['genotype'] });
  expect([selected, passed]).toEqual([['crp'], ['genotype']]);
  expect(panel.auc).toBeGreaterThan(0.85);
});

test('with costs, two cheap tests replace one dear one, but never a test that has no stand-in', async () => {
  const source = simulate({ rows: 400, logOdds: (x) => 2 * (x[0] + x[1] + x[2]) });
  const data = reshape(source, ({ x0, x1, x2, x3 }) => ({ scan: x0 + x1, a: x0, b: x1, biopsy: x2, noise: x3 }));
  expect((await learn(data)).selected).toEqual(['scan', 'biopsy']);
  const { selected, panel } = await learn(data, { costs: { scan: 300, biopsy: 900, noise: 0 } });
  expect([selected, panel.cost]).toEqual([['a', 'b', 'biopsy'], 902]);
});

test('it takes three classes, and stops at a column that gives the outcome away', async () => {
  expect((await learn(simulateSoftmax({ rows: 240 }))).selected).toEqual(['x0', 'x1']);
  const source = simulate();
  const { selected, history } = await learn(reshape(source, (row, i) => ({ ...row, treated: source.outcome[i] })));
  expect([selected, history.length]).toEqual([['treated'], 1]);
});

test('on noise the search flatters, and validation does not', async () => {
  const noise = simulate({ rows: 200, columns: 60, logOdds: () => 0 });
  const options = { maxFeatures: 4, shortlist: 4 };
  expect((await learn(noise, options)).history.at(-1).auc).toBeGreaterThan(0.62);
  const { metrics, selection } = await crossValidate(pipeline(panelSelector(options), logisticRegression()), noise);
  expect(Math.abs(metrics.auc.estimate - 0.5)).toBeLessThan(0.12);
  expect(selection.length).toBeGreaterThan(1);
});

test('bad costs and columns with nothing in them are refused', async () => {
  expectRefusal(() => panelSelector({ costs: { crp: -1 } }), 'BAD_OPTION', 'costs.crp');
  await expectRejection(learn(simulatePatients(), { costs: { CPR: 9 } }), 'MISSING_COLUMN', 'CPR');
  await expectRejection(learn(reshape(simulate(), () => ({ a: 1 }))), 'BAD_DATA', 'constant');
});

test('its figure names the chosen size and cost', async () => {
  const model = await fit(panelSelector({ costs: { x0: 10, x1: 2.5 } }), simulate({ rows: 200 }));
  expect(String(panelPlot(model))).toContain('Chosen: 2 tests, cost 12.5');
  expectRefusal(() => panelPlot({ steps: [] }), 'NO_SUCH_STEP', 'panelSelector');
});
