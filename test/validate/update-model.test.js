import {
  calibration,
  dataset,
  fit,
  loadModel,
  logisticRegression,
  saveModel,
  updateModel,
  validateModel,
} from 'dxlearn';
import { expect, test } from 'vitest';
import { expectClose } from '../support/reference.js';
import { expectRefusal, warningCodes } from '../support/refusal.js';
import { simulate } from '../support/simulate.js';
import { fixture, GRADES, given, graded, gradedRecords } from './support.js';

const ours = simulate({ rows: 200 });
const site = (seed) => simulate({ rows: 400, seed, logOdds: (x) => x[0] - x[1] - 2 });
const model = await fit(logisticRegression({ decay: 1 }), ours);

test.each([false, true])("with slope %s, the line is that of R's glm", async (slope) => {
  const { truth, cases } = fixture('curves');
  const data = dataset(
    cases[0].probability.map((p) => ({ p })),
    { outcome: truth },
  );
  const updated = updateModel(await fit(given(), data), data, { slope });
  expectClose(updated.step('recalibrate'), cases[0][slope ? 'line' : 'offset'], { abs: 1e-7 });
});

test('it mends the risks at a new site, keeps the calls, and survives a file', () => {
  const fresh = site(3);
  const updated = loadModel(saveModel(updateModel(model, site(2), { slope: true })));
  const [before, after] = [model, updated].map((each) => each.predict(fresh));
  expect(calibration(fresh.outcome, before.probability).inTheLarge.estimate).toBeLessThan(-2);
  const { inTheLarge, slope } = calibration(fresh.outcome, after.probability);
  expectClose([inTheLarge.estimate, slope.estimate], [0, 1], { abs: 0.3 });
  expect(after.label).toEqual(before.label);
  expect(updateModel(model, fresh, { threshold: 0.2 }).threshold).toBe(0.2);
});

test('neither the first rows nor those of the update can validate it', () => {
  const theirs = site(2);
  const updated = updateModel(model, theirs);
  for (const seen of [ours, theirs]) expectRefusal(() => validateModel(updated, seen), 'LEAKAGE');
  expect(validateModel(updated, site(3)).metrics.auc.estimate).toBeGreaterThan(0.7);
});

test('of three classes, each is expected as often as the new site has it', async () => {
  const theirs = dataset(gradedRecords([80, 10, 10], 2), { outcome: 'grade', classes: GRADES });
  const updated = updateModel(await fit(logisticRegression({ decay: 1 }), graded()), theirs);
  const { probabilities } = loadModel(saveModel(updated)).predict(theirs);
  expectClose(
    GRADES.map((label) => probabilities[label].reduce((a, b) => a + b)),
    [80, 10, 10],
    { abs: 1e-4 },
  );
  expect(warningCodes(updated)).toContain('FEW_EVENTS');
});

test('it refuses a slope that would turn the model over, and data of one class', () => {
  const reversed = simulate({ seed: 4, logOdds: (x) => x[1] - x[0] });
  expectRefusal(() => updateModel(model, reversed, { slope: true }), 'BAD_DATA', 'does not rank');
  expectRefusal(() => updateModel(model, reversed.take([0])), 'TOO_FEW_ROWS');
});
