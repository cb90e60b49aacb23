import { ardSelector, crossValidate, dataset, fit, lda, pipeline } from 'dxlearn';
import { expect, test } from 'vitest';
import { openNetworkProblem } from '../../../src/steps/models/network/network-problem.js';
import { exactRoot, gaussNewtonRoot } from '../../../src/steps/select/ard/ard-curvature.js';
import { updatePrecisions, weightGroups } from '../../../src/steps/select/ard/ard-evidence.js';
import { describeContract } from '../../support/contract.js';
import { expectClose, reference } from '../../support/reference.js';
import { expectRefusal, expectRejection } from '../../support/refusal.js';
import { simulate, simulatePatients } from '../../support/simulate.js';

const { data: sets, cases } = reference('ard');
const learn = async (data, options, seed) => (await fit(ardSelector(options), data, { seed })).step('ardSelector');
const fourOfThem = (x) => 1.5 * (x[0] - x[1] + x[2] - x[3]);

async function update({ weights: { W1, b1, W2, b2 }, hessian, alpha }, rows, outcome) {
  const read = (j, out, offset) =>
    out.set(
      rows.map((row) => row[j]),
      offset,
    );
  const examples = { design: { rowCount: rows.length, width: 4, read }, outcome: new Float64Array(outcome) };
  const point = new Float64Array([...W1.flatMap((unit, h) => [...unit, b1[h]]), ...W2, b2]);
  const problem = openNetworkProblem(examples, { hidden: 3, activation: 'logsig', loss: 'crossEntropy', decay: 0 });
  const root = await (hessian === 'exact' ? exactRoot : gaussNewtonRoot)(problem, examples, point);
  problem.close();
  const { determined, precisions } = updatePrecisions(root, point, weightGroups(4, 3), new Float64Array(alpha));
  return { gamma: Array.from(determined), newAlpha: Array.from(precisions) };
}

describeContract(ardSelector);
describeContract(ardSelector, { data: simulate({ rows: 30, columns: 40 }), options: { count: 3 } });

test.each(cases)('the update $id matches nnet and NumPy', async ({ input, expected, tolerance }) => {
  expectClose(await update(input, sets.pima.X, sets.pima.y), expected, tolerance);
});

test('with fewer rows than weights, the update is that of the rows twice over under twice the precisions', async () => {
  const { input } = cases.find(({ id }) => id === 'gaussNewton/mixed');
  const [rows, outcome] = [sets.pima.X.slice(0, 15), sets.pima.y.slice(0, 15)];
  const doubled = { ...input, alpha: input.alpha.map((value) => 2 * value) };
  expectClose(await update(input, rows, outcome), await update(doubled, [...rows, ...rows], [...outcome, ...outcome]), {
    rel: 1e-8,
  });
});

test('it ranks 4 informative inputs of 16 first in at least 18 of 20 simulated samples', async () => {
  let right = 0;
  for (let seed = 1; seed <= 20; seed++) {
    const { relevance, selected } = await learn(
      simulate({ rows: 300, columns: 16, logOdds: fourOfThem, seed }),
      {},
      seed,
    );
    right += Math.min(...relevance.slice(0, 4)) > Math.max(...relevance.slice(4));
    expect(selected.slice(0, 4)).toEqual(['x0', 'x1', 'x2', 'x3']);
    expect(selected.length).toBeLessThan(16);
  }
  expect(right).toBeGreaterThanOrEqual(18);
});

test.each(['gaussNewton', 'exact'])(
  'with the %s Hessian it finds two inputs that matter only together',
  async (hessian) => {
    const data = simulate({ rows: 300, columns: 6, logOdds: (x) => 4 * x[1] * x[4] });
    expect((await learn(data, { count: 2, hessian })).selected).toEqual(['x1', 'x4']);
  },
);

test('a constant has no relevance, and columns that it does not judge pass by', async () => {
  const { table, outcome } = simulatePatients();
  const data = dataset(
    table.withColumn(
      'site',
      outcome.map(() => 3),
    ),
    { outcome },
  );
  const { columns, relevance, selected, passed } = await learn(data, { except: ['crp'] });
  expect([columns, passed, relevance[2]]).toEqual([['platelets', 'age', 'site'], ['crp', 'genotype'], 0]);
  expect(selected).toContain('platelets');
  expect(selected).not.toContain('site');
  expect((await learn(data, { columns: [] })).passed).toHaveLength(5);
  await expectRejection(learn(data), 'MISSING_VALUE', 'crp', 'impute()');
});

test('on noise it leaves a model a column, and the area stays near 0.5', async () => {
  const noise = simulate({ rows: 200, columns: 10, logOdds: () => 0 });
  const { metrics } = await crossValidate(pipeline(ardSelector(), lda()), noise);
  expect(Math.abs(metrics.auc.estimate - 0.5)).toBeLessThan(0.12);
});

test('a threshold and a count together are refused', () => {
  expectRefusal(() => ardSelector({ threshold: 0.1, count: 2 }), 'BAD_OPTION', 'not both');
});
