import {
  brierScore,
  calibration,
  calibrationCurve,
  compareAuc,
  confusionMetrics,
  netBenefit,
  precisionRecallCurve,
  proportion,
  rocAuc,
  rocCurve,
  shiftPrevalence,
} from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/random.js';
import { sortNumbers } from '../../src/metrics/sort.js';
import { expectClose } from '../support/reference.js';
import { expectRefusal } from '../support/refusal.js';
import { randomNormal } from '../support/simulate.js';

test('the direction of the scores is never flipped', () => {
  expect(rocAuc([0, 0, 1, 1], [0.9, 0.8, 0.2, 0.1]).estimate).toBe(0);
});

test('the area is the share of pairs ranked rightly, and the area under the curve', async () => {
  const row = fc.tuple(fc.boolean(), fc.constantFrom(-Infinity, -2, -0, 0, 1e-300, 1, 3, Infinity));
  await fc.assert(
    fc.property(fc.array(row), (rest) => {
      const rows = [[true, 1], [false, 0], ...rest];
      const [truth, scores] = [0, 1].map((part) => rows.map((each) => each[part]));
      const [positives, negatives] = [true, false].map((label) => scores.filter((_, i) => truth[i] === label));
      const wins = positives.flatMap((a) => negatives.map((b) => (a > b) + (a === b) / 2));
      const area = wins.reduce((a, b) => a + b) / wins.length;
      expect(rocAuc(truth, scores).estimate).toBeCloseTo(area, 12);
      const { fpr, tpr } = rocCurve(truth, scores);
      expect(
        fpr.reduce((total, x, i) => (i ? total + ((x - fpr[i - 1]) * (tpr[i] + tpr[i - 1])) / 2 : 0), 0),
      ).toBeCloseTo(area, 12);
    }),
  );
});

test.each([
  ['of both signs', (z) => z],
  ['with a large offset', (z) => 1e9 + z],
  ['in short runs', (z) => -1e4 + z],
  ['with ties', (z) => Math.round(3 * z) + 0],
  ['of every size', (z) => Math.sign(z) * Math.exp(600 * Math.abs(z) - 700)],
])('the radix sort orders values %s', (_, shape) => {
  const random = createRandom(1);
  const values = Float64Array.from({ length: 5000 }, () => shape(randomNormal(random)));
  expect(sortNumbers(values.slice())).toEqual(values.sort());
});

test('precision and recall are given at each distinct score', () => {
  const { threshold, precision, recall } = precisionRecallCurve([1, 0, 1, 0], [4, 3, 3, 1]);
  expect([threshold, precision, recall].map((values) => [...values])).toEqual([
    [4, 3, 1],
    [1, 2 / 3, 0.5],
    [0.5, 1, 1],
  ]);
});

test('equal scores do not differ', () => {
  expect(compareAuc([0, 1, 0, 1], [1, 2, 3, 4], [2, 4, 6, 8])).toMatchObject({ estimate: 0, pValue: 1 });
});

test("predictive values follow Bayes' rule at a stated prevalence", () => {
  const { ppv, npv, positiveLikelihoodRatio } = confusionMetrics(
    { tp: 90, fn: 10, fp: 20, tn: 80 },
    { prevalence: 0.01 },
  );
  expect(positiveLikelihoodRatio.estimate).toBeCloseTo(4.5, 12);
  expect(ppv.estimate).toBeCloseTo(0.009 / (0.009 + 0.198), 12);
  expect(npv.estimate).toBeCloseTo(0.792 / (0.792 + 0.001), 12);
});

test("in a large sample a likelihood ratio's interval is the usual one on the log scale", () => {
  const { lower, upper } = confusionMetrics({ tp: 9e5, fn: 1e5, fp: 2e5, tn: 8e5 }).positiveLikelihoodRatio;
  const reach = 1.96 * Math.sqrt(1 / 9e5 + 1 / 2e5 - 2 / 1e6);
  expect(lower).toBeCloseTo(4.5 * Math.exp(-reach), 4);
  expect(upper).toBeCloseTo(4.5 * Math.exp(reach), 4);
});

test('every interval holds its estimate and has a width, also with empty cells', async () => {
  const count = fc.constantFrom(0, 1, 7, 300);
  const counts = fc.record({ tp: count, fp: count, fn: count, tn: count });
  await fc.assert(
    fc.property(counts, fc.constantFrom(undefined, 0.1), (cells, prevalence) => {
      for (const { estimate, lower, upper, method } of Object.values(confusionMetrics(cells, { prevalence }))) {
        if (method.startsWith('undefined')) expect(lower).toBeNaN();
        else expect(lower <= estimate && estimate <= upper && lower < upper).toBe(true);
      }
    }),
    { numRuns: 300 },
  );
});

test('a calibration curve keeps equal probabilities in one bin', () => {
  const curve = calibrationCurve([0, 0, 0, 1, 1, 1], [0.25, 0.25, 0.25, 0.25, 0.5, 1], { bins: 3 });
  expect([curve.count, curve.predicted, curve.observed].map((values) => [...values])).toEqual([
    [4, 2],
    [0.25, 0.75],
    [0.25, 1],
  ]);
  expect(curve.upper[0]).toBeCloseTo(proportion(1, 4).upper, 12);
});

test('a calibration slope is undefined when the classes part, and finite with certain mistakes', () => {
  const parted = calibration([0, 0, 1, 1], [0.1, 0.2, 0.8, 0.9]);
  expect(parted.slope.estimate).toBeNaN();
  expect(parted.inTheLarge.estimate).toBeCloseTo(0, 12);
  expect(calibration([0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1]).slope.estimate).toBeCloseTo(Math.log(2) / 34.5, 10);
});

test('net benefit can be moved to another prevalence', () => {
  const { model } = netBenefit([0, 0, 1, 1], [0.1, 0.6, 0.7, 0.9], { thresholds: [0.2], prevalence: 0.1 });
  expect(model[0]).toBeCloseTo(0.1 - 0.5 * 0.9 * 0.25, 12);
});

test('bad input is refused with its place', () => {
  expectRefusal(() => rocAuc([0, 2], [1, 2]), 'BAD_DATA', 'index 1');
  expectRefusal(() => rocAuc([0, NaN], [1, 2]), 'BAD_DATA', 'index 1');
  expectRefusal(() => rocCurve([0, 1], [NaN, 2]), 'BAD_DATA', 'index 0');
  expectRefusal(() => rocAuc([1, 1], [1, 2]), 'TOO_FEW_ROWS');
  expectRefusal(() => compareAuc([0, 1], [1, 2], [1]), 'BAD_DATA', '1 scores');
  expectRefusal(() => brierScore([0, 1], [0.2, 80]), 'BAD_DATA', 'from 0 to 1');
  expectRefusal(() => proportion(5, 4), 'BAD_OPTION', 'hits');
  expectRefusal(() => confusionMetrics({ tp: 1, fp: 1, fn: 1 }), 'BAD_OPTION', 'tn');
});

test("shifting the prevalence follows Bayes' rule", () => {
  // At even odds, 0.9 is a likelihood ratio of 9, which turns odds of 1 to 9 into even ones.
  expectClose(shiftPrevalence(0.9, { from: 0.5, to: 0.1 }), 0.5, { rel: 1e-14 });
  expectClose(shiftPrevalence([0, 0.3, 1], { from: 0.3, to: 0.02 }), [0, 0.02, 1], { rel: 1e-14 });
  expectRefusal(() => shiftPrevalence(0.5, { to: 0.1 }), 'BAD_OPTION', 'from');
  expectRefusal(() => shiftPrevalence(50, { from: 0.5, to: 0.1 }), 'BAD_DATA', '50');
});
