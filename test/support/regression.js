// The simulated patients of fixtures/reference/regression.R, and what R made of them.
import { dataset, fit, logisticRegression } from 'dxlearn';
import { datasetFromParts } from '../../src/data/dataset.js';
import { reference } from './reference.js';

export const R = reference('regression');

export const records = R.patients.age.map((_, row) =>
  Object.fromEntries(Object.entries(R.patients).map(([name, values]) => [name, values[row]])),
);

const TARGETS = { sick: {}, type: { classes: [0, 1, 2] }, grade: { classes: [0, 1, 2, 3], ordered: true } };

/** The patients with a binary (`sick`), unordered (`type`) or ordered (`grade`) outcome. */
export function patients(outcome = 'sick', { features = ['age', 'crp', 'bmi'], weighted, ...options } = {}) {
  const data = dataset(records, { outcome, features, ...TARGETS[outcome], ...options });
  return weighted ? datasetFromParts({ ...data, weights: Float64Array.from(R.patients.w) }) : data;
}

/** The first six patients' probabilities: of the positive class, or a row of all the classes'. */
export function firstScores(model) {
  const { probability, probabilities } = model.predict(records.slice(0, 6));
  if (model.classes.length === 2) return probability;
  return Array.from(probability, (_, row) => model.classes.map((label) => probabilities[label][row]));
}

/** What a regression learns from some data. */
export const regress = async (data, options) =>
  (await fit(logisticRegression(options), data)).step('logisticRegression');
