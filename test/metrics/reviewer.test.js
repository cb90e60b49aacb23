import { classDensities, partialAuc, rocAuc, sampleSize, smoothCalibration } from 'dxlearn';
import { expect, test } from 'vitest';
import { expectClose } from '../support/reference.js';
import { expectRefusal } from '../support/refusal.js';
import { fixture } from '../validate/support.js';

const { truth, cases } = fixture('curves');

test.each([0, 1])('the partial AUC matches pROC in case %i', (index) => {
  const { probability, partial, bootstrapError } = cases[index];
  for (const { focus, range, standardize, auc } of partial)
    expect(partialAuc(truth, probability, { [focus]: range, standardize }).estimate).toBeCloseTo(auc, 12);
  const { lower, upper } = partialAuc(truth, probability, { specificity: [0.7, 1] });
  expectClose((upper - lower) / (2 * 1.96), bootstrapError, { rel: 0.1 });
  expectClose(partialAuc(truth, probability, { specificity: [0, 1] }), rocAuc(truth, probability), { abs: 1e-12 });
});

test.each([0, 1])('the smooth calibration curve matches rms in case %i', (index) => {
  const { probability, smooth } = cases[index];
  const result = smoothCalibration(truth, probability);
  expectClose(result, smooth, { abs: 1e-10 });
  expect(result.predicted).toHaveLength(new Set(probability).size);
});

test('equal probabilities are calibrated against the share of positives', () => {
  expect(smoothCalibration([0, 0, 0, 1], [0.4, 0.4, 0.4, 0.4]).meanAbsoluteError).toBeCloseTo(0.15, 12);
});

test('the partial AUC refuses a range that is backwards, or two ranges', () => {
  expectRefusal(() => partialAuc([0, 1], [0, 1], { specificity: [1, 0.9] }), 'BAD_OPTION', 'rising');
  expectRefusal(
    () => partialAuc([0, 1], [0, 1], { specificity: [0, 1], sensitivity: [0, 1] }),
    'BAD_OPTION',
    'not both',
  );
});

test('the sample size is the published 662, and its criteria are those worked by hand', () => {
  const { rows, events, criteria } = sampleSize({ parameters: 24, prevalence: 0.174, rSquared: 0.288 });
  expect([rows, events, ...criteria.map((criterion) => criterion.rows)]).toEqual([662, 116, 623, 662, 221]);
});

test('the R² of an AUC is that of a logistic regression on two normal classes', () => {
  for (const { auc, prevalence, rSquared } of fixture('r-squared'))
    expect(sampleSize({ parameters: 5, prevalence, auc }).rSquared).toBeCloseTo(rSquared, 8);
});

test('the sample size refuses what is missing or impossible', () => {
  expectRefusal(() => sampleSize({ parameters: 5, prevalence: 0.2 }), 'BAD_OPTION', 'one of');
  expectRefusal(() => sampleSize({ prevalence: 0.2, auc: 0.8 }), 'BAD_OPTION', 'parameters');
  expectRefusal(() => sampleSize({ parameters: 5, prevalence: 0.05, rSquared: 0.5 }), 'BAD_OPTION', 'Nagelkerke');
});

test('densities to share leave out an outlier and a class of four, and keep each class in its place', () => {
  const values = [...cases[0].probability, 1234.5, 0.1, 0.2, 0.3, 0.4, null];
  const curves = classDensities(values, [...truth, 1, 2, 2, 2, 2, 2]);
  expect(curves.map(({ label }) => label)).toEqual(['0', '1']);
  const { x } = curves[0];
  expect(x.at(-1)).toBeLessThan(1.2);
  const integral = (weigh) =>
    curves.map(({ density }) => density.reduce((t, d, i) => t + d * weigh(x[i]) * (x[1] - x[0]), 0));
  expectClose(
    integral(() => 1),
    [1, 1],
    { abs: 0.05 },
  );
  const [negative, positive] = integral((value) => value);
  expect(positive - negative).toBeGreaterThan(0.2);
});

test('a very skewed marker with zeros gets a logarithmic axis', () => {
  const counts = cases[0].probability.map((p) => Math.floor((20 * p) / (1 - p)));
  const [{ x, logUnit }] = classDensities(counts, truth);
  expect([x[0], logUnit]).toEqual([0, 1]);
  expect(Math.log1p(x[40])).toBeCloseTo(40 * Math.log1p(x[1]), 6);
});

test('a percentage that many patients have at 100 ends there', () => {
  const percentages = cases[0].probability.map((p) => Math.min(100, 150 * p));
  expect(classDensities(percentages, truth)[0].x.at(-1)).toBe(100);
});
