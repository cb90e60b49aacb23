import { dataset, defineStep, fit, lda, loadStudy, pipeline, runStudy, saveStudy } from 'dxlearn';
import { renderReport } from 'dxlearn/report';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/refusal.js';
import { simulate, simulatePatients } from '../support/simulate.js';

const patients = simulatePatients({ rows: 120 });
const study = await runStudy(patients, {
  repeats: 1,
  prevalence: 0.1,
  comparator: ['age'],
  external: simulatePatients({ seed: 2 }),
});
const text = saveStudy(study);

test('a reopened study gives the identical report, printout, predictions and file', () => {
  const reopened = loadStudy(text);
  expect(renderReport(reopened)).toBe(renderReport(study));
  expect([reopened, reopened.validation, reopened.description].map(String)).toEqual(
    [study, study.validation, study.description].map(String),
  );
  expect(reopened.validation.predictions.toRows()).toEqual(study.validation.predictions.toRows());
  expect(reopened.model.predict(patients)).toEqual(study.model.predict(patients));
  expect(saveStudy(reopened)).toBe(text);
});

test('its recipe can be fitted again', async () => {
  const again = await fit(loadStudy(text).recipe, patients, { seed: '1/final' });
  expect(again.predict(patients).probability).toEqual(study.model.predict(patients).probability);
});

test('steps of your own must be passed', async () => {
  const same = defineStep({ kind: 'acme/same', usesOutcome: false, fit: () => ({}), apply: (_, table) => table });
  const { table, outcome } = simulate();
  const own = saveStudy(
    await runStudy(dataset(table, { outcome }), { recipes: [pipeline(same(), lda())], repeats: 1 }),
  );
  expectRefusal(() => loadStudy(own), 'UNKNOWN_STEP', /loadStudy\(text, \{ steps/);
  expect(renderReport(loadStudy(own, { steps: [same] }))).toContain('acme/same');
});
