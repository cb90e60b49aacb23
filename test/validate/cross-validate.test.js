import {
  crossValidate,
  dataset,
  decisionThreshold,
  fit,
  logisticRegression,
  pipeline,
  pValueFilter,
  rocAuc,
  stratifiedFolds,
} from 'dxlearn';
import { describe, expect, test } from 'vitest';
import { expectRejection, warningCodes } from '../support/refusal.js';
import { simulate } from '../support/simulate.js';

const ridge = logisticRegression({ decay: 1 });
const data = simulate();
const indices = (count, map = (i) => i) => Array.from({ length: count }, (_, i) => map(i));
const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const width = ({ lower, upper }) => upper - lower;
const relabel = (outcome, group) =>
  dataset(data.table, { outcome: indices(80, outcome), group: group && indices(80, group) });

describe('fold schemes', () => {
  test('each repeat tests every row once, on folds of its own', async () => {
    const { folds, predictions } = await crossValidate(ridge, data, { folds: 4, repeats: 2 });
    for (const repeat of [0, 1]) {
      const rows = predictions.filter((row) => row.repeat === repeat).numbers('row');
      expect([...rows.sort()]).toEqual(indices(80));
    }
    expect(folds[0].testRows).not.toEqual(folds[4].testRows);
  });

  test('the figures are those of fitting each given fold by hand', async () => {
    const folds = stratifiedFolds(data.outcome, { folds: 3 });
    const [areas, right] = [[], []];
    for (const { train, test } of folds) {
      const { probability, label } = (await fit(ridge, data.take(train))).predict(data.take(test));
      areas.push(rocAuc(data.take(test).outcome, probability).estimate);
      right.push(...label.map((call, i) => Number(call === data.outcome[test[i]])));
    }
    const { metrics } = await crossValidate(ridge, data, { folds });
    expect(metrics.auc.estimate).toBeCloseTo(mean(areas), 12);
    expect(metrics.accuracy.estimate).toBeCloseTo(mean(right), 12);
  });

  test('a hold-out tests its share', async () => {
    const { folds } = await crossValidate(ridge, data, { folds: { holdOut: 0.25 } });
    expect(folds).toHaveLength(1);
    expect(Math.abs(folds[0].testRows.length - 20)).toBeLessThanOrEqual(1);
  });

  test('leave-one-out has no area, and says why', async () => {
    const validation = await crossValidate(ridge, data, { folds: 'leaveOneOut' });
    expect(validation.metrics.auc).toMatchObject({ estimate: NaN, method: expect.stringMatching('both classes') });
    expect(validation.metrics.accuracy.estimate).toBeGreaterThan(0.7);
    expect(warningCodes(validation)).toContain('NO_AREA');
  });

  test('a fold that lacks a class is left out of the area, not counted as 0', async () => {
    const [first] = stratifiedFolds(data.outcome);
    const lopsided = { train: first.train, test: first.test.filter((row) => data.outcome[row]) };
    const validation = await crossValidate(ridge, data, { folds: [first, lopsided] });
    expect(validation.metrics.auc.estimate).toBeCloseTo(validation.folds[0].test.auc, 12);
    expect(warningCodes(validation)).toContain('FOLDS_SKIPPED');
  });

  test('too many folds are refused before any fit, and the default lowers itself', async () => {
    const onProgress = () => expect.unreachable();
    const rare = relabel((row) => row < 3);
    await expectRejection(crossValidate(ridge, rare, { folds: 10, onProgress }), 'TOO_FEW_ROWS', 'to 3');
    expect((await crossValidate(ridge, rare)).folds).toHaveLength(3);
    const bunched = relabel(
      (row) => row < 20,
      (row) => Math.floor(row / 10),
    );
    await expectRejection(crossValidate(ridge, bunched, { folds: 5, onProgress }), 'TOO_FEW_ROWS', '2 groups', 'to 2');
  });
});

describe('intervals', () => {
  test('every figure lies inside its interval', async () => {
    const { metrics } = await crossValidate(ridge, data);
    for (const [name, { estimate, lower, upper }] of Object.entries(metrics)) {
      expect(lower < estimate && estimate < upper, name).toBe(true);
    }
  });

  test('a perfect result is still uncertain', async () => {
    const { auc, accuracy } = (
      await crossValidate(
        ridge,
        dataset(
          indices(20, (i) => [i % 2]),
          { outcome: indices(20, (i) => i % 2) },
        ),
      )
    ).metrics;
    expect([auc.estimate, auc.upper, accuracy.estimate]).toEqual([1, 1, 1]);
    expect(Math.max(auc.lower, accuracy.lower)).toBeLessThan(0.85);
  });

  test('neither repeats nor copies of a patient narrow them', async () => {
    const patient = indices(320, (row) => row % 80);
    const copies = dataset(data.table.take(patient), { outcome: data.take(patient).outcome, group: patient });
    const once = await crossValidate(ridge, data);
    const repeated = await crossValidate(ridge, data, { repeats: 10 });
    const copied = await crossValidate(logisticRegression({ decay: 4 }), copies);
    for (const name of ['auc', 'accuracy', 'sensitivity', 'mcc', 'brier', 'calibrationSlope']) {
      for (const { metrics } of [repeated, copied]) {
        expect(Math.abs(width(metrics[name]) / width(once.metrics[name]) - 1), name).toBeLessThan(0.15);
      }
    }
    for (const { trainRows, testRows } of copied.folds) {
      expect(testRows.some((row) => trainRows.includes(row % 80))).toBe(false);
    }
  });

  test('groups of unrelated rows widen them little', async () => {
    const [plain, grouped] = await Promise.all(
      [undefined, indices(600, (row) => row % 100)].map((group) =>
        crossValidate(ridge, simulate({ rows: 600, group })),
      ),
    );
    expect(width(grouped.metrics.accuracy) / width(plain.metrics.accuracy)).toBeLessThan(1.25);
  });

  test('predictive values are for the stated prevalence', async () => {
    const { metrics, prevalence } = await crossValidate(ridge, data, { prevalence: 0.02 });
    const [hits, alarms] = [0.02 * metrics.sensitivity.estimate, 0.98 * (1 - metrics.specificity.estimate)];
    expect(prevalence).toBe(0.02);
    expect(metrics.ppv.estimate).toBeCloseTo(hits / (hits + alarms), 12);
  });

  test("each fold's own threshold makes its calls", async () => {
    const { folds, predictions } = await crossValidate(decisionThreshold(ridge), data);
    expect(new Set(folds.map(({ threshold }) => threshold)).size).toBe(5);
    for (const { fold, probability, predicted } of predictions.toRows()) {
      expect(predicted).toBe(Number(probability >= folds[fold].threshold));
    }
  });
});

describe('leakage', () => {
  const noise = (seed) => simulate({ rows: 100, columns: 1000, logOdds: () => 0, seed });
  const filter = pValueFilter({ alpha: 0.025 });

  test('on noise, a filter inside the pipeline gives an area near 0.5', async () => {
    const areas = [];
    for (let seed = 0; seed < 10; seed++)
      areas.push((await crossValidate(pipeline(filter, ridge), noise(seed))).metrics.auc.estimate);
    expect(Math.abs(mean(areas) - 0.5)).toBeLessThan(0.06);
  });

  test('data that was filtered first is refused, or else flatters with a warning', async () => {
    const leaked = (await fit(filter, noise(1))).transform(noise(1));
    await expectRejection(crossValidate(ridge, leaked), 'LEAKAGE', 'pValueFilter', 'pipeline');
    const allowed = await crossValidate(ridge, leaked, { allowLeakage: true });
    expect(allowed.metrics.auc.estimate).toBeGreaterThan(0.8);
    expect(warningCodes(allowed)).toContain('LEAKAGE');
  });

  test('given folds may not share a row or a group', async () => {
    await expectRejection(
      crossValidate(ridge, data, { folds: [{ train: indices(60), test: [59] }] }),
      'LEAKAGE',
      'row 59',
    );
    const paired = simulate({ group: indices(80, (row) => row >> 1) });
    await expectRejection(
      crossValidate(ridge, paired, { folds: [{ train: indices(61), test: [61] }] }),
      'LEAKAGE',
      'group',
    );
  });
});
