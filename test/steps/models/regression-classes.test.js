import { dataset, fit, lda, logisticRegression } from 'dxlearn';
import { expect, test } from 'vitest';
import { describeContract } from '../../support/contract.js';
import { expectClose } from '../../support/reference.js';
import { expectRejection, warningCodes } from '../../support/refusal.js';
import { firstScores, patients, R, regress } from '../../support/regression.js';
import { simulate } from '../../support/simulate.js';

// R's optimisers stop near the maximum, not on it.
const OPTIM = { rel: 1e-5, abs: 1e-7 };

function threeClasses(rows, columns, ordered) {
  const { table } = simulate({ rows, columns });
  const outcome = table.numbers('x0').map((x, row) => (row % 7 === 0 ? row % 3 : (x > -0.4) + (x > 0.4)));
  return dataset(table, { outcome, classes: [0, 1, 2], ordered });
}

describeContract(logisticRegression, { data: patients('type') });
describeContract(logisticRegression, { data: patients('grade'), options: { decay: 'auto' } });
describeContract(lda, { data: threeClasses(30, 70, false) });

test('unordered classes match nnet::multinom', async () => {
  const { coefficients, standardErrors, aic, probabilities, weighted } = R.multinomial;
  const model = await fit(logisticRegression(), patients('type'));
  expectClose(model.step('logisticRegression'), { coefficients, standardErrors, aic }, OPTIM);
  expectClose(firstScores(model), probabilities, OPTIM);
  expectClose(firstScores(await fit(logisticRegression(), patients('type', { weighted: true }))), weighted, OPTIM);
});

test('ordered classes match MASS::polr', async () => {
  const { slopes, cuts, standardErrors, aic, probabilities, weighted } = R.ordinal;
  const model = await fit(logisticRegression(), patients('grade'));
  const expected = {
    coefficients: cuts.flatMap((cut) => [-cut, ...slopes]),
    standardErrors: cuts.flatMap((_, m) => [standardErrors[3 + m], ...standardErrors.slice(0, 3)]),
    aic,
  };
  expectClose(model.step('logisticRegression'), expected, OPTIM);
  expectClose(firstScores(model), probabilities, OPTIM);
  expectClose(firstScores(await fit(logisticRegression(), patients('grade', { weighted: true }))), weighted, OPTIM);
});

test('a multinomial ridge matches glmnet', async () => {
  const [{ decay, probabilities }] = R.penalised.multinomial;
  expectClose(firstScores(await fit(logisticRegression({ decay }), patients('type'))), probabilities, { abs: 1e-7 });
});

test.each([
  [90, 10, false],
  [90, 100, false],
  [40, 200, false],
  [90, 10, true],
  [90, 100, true],
  [40, 200, true],
])('a ridge on %i x %i (ordered: %s) stops where its gradient is 0', async (rows, columns, ordered) => {
  const data = threeClasses(rows, columns, ordered);
  const model = await fit(logisticRegression({ decay: 2, scale: false }), data);
  const { probabilities } = model.predict(data);
  const { coefficients } = model.step('logisticRegression');
  const slope = (k, j) => coefficients[k * (columns + 1) + 1 + j];
  const atLeast = (grade, row) => [0, 1, 2].slice(grade).reduce((total, k) => total + probabilities[k][row], 0);
  const errors = data.outcome.map((y, row) =>
    ordered ? atLeast(y, row) + atLeast(y + 1, row) - 1 : probabilities[1][row] - (y === 1),
  );
  const gradient = data.table.names.map((name, j) => {
    const weight = ordered ? slope(0, j) : slope(0, j) - (slope(0, j) + slope(1, j)) / 3;
    return data.table.numbers(name).reduce((total, x, row) => total + x * errors[row], 2 * weight);
  });
  expectClose(gradient, new Array(columns).fill(0), { abs: 1e-7 });
});

test.each([false, true])('separated classes (ordered: %s) are warned of, and still predicted', async (ordered) => {
  const rows = Array.from({ length: 30 }, (_, row) => [row]);
  const outcome = rows.map(([x]) => Math.floor(x / 10));
  const model = await fit(logisticRegression(), dataset(rows, { outcome, classes: [0, 1, 2], ordered }));
  expect(warningCodes(model)).toContain('SEPARATION');
  expect(model.predict(rows).label).toEqual(outcome);
  expect(model.step('logisticRegression').pValues.every(Number.isNaN)).toBe(true);
});

test.each(['sick', 'type', 'grade'])('with no columns, a ridge predicts the shares of %s', async (outcome) => {
  const data = patients(outcome);
  const { bias } = await regress({ ...data, table: data.table.select([]) }, { decay: [1, 10] });
  const count = (keep) => data.outcome.filter(keep).length;
  const expected = data.classes
    .slice(1)
    .map((k) => (data.ordered ? count((y) => y >= k) / count((y) => y < k) : count((y) => y === k) / count((y) => !y)));
  expectClose(bias.length ? bias : [bias], expected.map(Math.log), { abs: 1e-9 });
});

test('lda needs a prior for each class', async () => {
  await expectRejection(fit(lda({ priors: [0.5, 0.5] }), patients('type')), 'BAD_OPTION', '2 shares for 3 classes');
});
