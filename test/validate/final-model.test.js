import { calibration, crossValidate, fit, logisticRegression } from 'dxlearn';
import { expect, test } from 'vitest';
import { forFinalModel } from '../../src/validate/final-model.js';
import { simulate } from '../support/simulate.js';
import { graded } from './support.js';

const logOdds = (x) => x[0] - x[1];
const bold = logisticRegression({ decay: 1 });
const timid = logisticRegression({ decay: 200 });

test("the slope's interval follows a final model that is more timid than the folds' were", async () => {
  const data = simulate({ rows: 200, logOdds });
  const fresh = simulate({ rows: 5000, logOdds, seed: 2 });
  const ofFolds = await crossValidate(bold, data);
  const model = await fit(timid, data);
  const truth = calibration(fresh.outcome, model.predict(fresh).probability).slope.estimate;
  const { calibrationSlope, auc } = forFinalModel(ofFolds, model, data).metrics;
  expect(ofFolds.metrics.calibrationSlope.upper).toBeLessThan(truth);
  expect(calibrationSlope.upper).toBeGreaterThan(truth);
  expect(calibrationSlope.estimate).toBe(ofFolds.metrics.calibrationSlope.estimate);
  expect(auc).toEqual(ofFolds.metrics.auc);
});

test('on three classes it does so too, and leaves the interval of a like model about as it was', async () => {
  const data = graded();
  const ofFolds = await crossValidate(bold, data);
  const upperFor = async (recipe) =>
    forFinalModel(ofFolds, await fit(recipe, data), data).metrics.calibrationSlope.upper;
  const { upper } = ofFolds.metrics.calibrationSlope;
  expect(Math.abs((await upperFor(bold)) / upper - 1)).toBeLessThan(0.1);
  expect(await upperFor(timid)).toBeGreaterThan(5 * upper);
});
