import { readFileSync } from 'node:fs';
import { dataset, defineStep, fit, grnn, lda, loadStudy, pipeline, runStudy, saveStudy } from 'dxlearn';
import { renderReport } from 'dxlearn/report';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/random.js';
import { checksumOf } from '../../src/predict/format.js';
import { expectRefusal } from '../support/refusal.js';
import { simulate, simulatePatients } from '../support/simulate.js';

const patients = simulatePatients({ rows: 120 });
const study = await runStudy(patients, {
  repeats: 1,
  prevalence: 0.1,
  comparator: ['age'],
  subgroups: ['genotype', 'age'],
  sites: 'genotype',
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

test('a damaged, newer or foreign file is refused', () => {
  const file = JSON.parse(text);
  const { gain: _, ...results } = file.study.results;
  const lacking = { ...file.study, results };
  expectRefusal(() => loadStudy(text.slice(0, -9)), 'BAD_MODEL_FILE', 'study file', 'cut short');
  expectRefusal(() => loadStudy(text.replace('"used":120', '"used":121')), 'BAD_MODEL_FILE', 'changed');
  expectRefusal(
    () => loadStudy({ ...file, study: lacking, checksum: checksumOf(lacking) }),
    'BAD_MODEL_FILE',
    'study.gain',
  );
  expectRefusal(() => loadStudy({ ...file, version: 2 }), 'NEWER_MODEL_FILE');
  expectRefusal(() => loadStudy(file.study.model), 'BAD_MODEL_FILE', 'not a dxlearn study');
});

test('a study whose model holds its patients is saved only on request', async () => {
  const holding = await runStudy(simulate(), { recipes: [grnn()], repeats: 1 });
  expectRefusal(() => saveStudy(holding), 'HOLDS_PATIENTS');
  expect(renderReport(loadStudy(saveStudy(holding, { allowTrainingRows: true })))).toBe(renderReport(holding));
});

// Every number in a file, in its JSON or in its typed arrays.
function numbersIn(value) {
  if (typeof value !== 'object' || value === null) return typeof value === 'number' ? [value] : [];
  if (value.$ === 'Float64Array')
    return [...new Float64Array(Uint8Array.from(Buffer.from(value.base64, 'base64')).buffer)];
  return Object.values(value).flatMap(numbersIn);
}

test("no patient's value, name or rare level reaches the file, the report or the printout", async () =>
  await fc.assert(
    fc.property(fc.nat(), async (seed) => {
      const random = createRandom(seed);
      const { table, outcome } = simulate({ rows: 90, seed });
      const records = table.toRows().map(({ x0, x1 }, row) => ({
        name: `Planted name ${row}`,
        crp: 100 * Math.exp(x0),
        sodium: 140 + x1,
        job: row % 20 === 0 ? `Planted job ${row % 40}` : ['clerk', 'nurse'][Math.floor(2 * random())],
        clinic: row < 4 ? 'Planted clinic' : ['east', 'west'][row % 2],
        ill: outcome[row],
      }));
      const data = dataset(records, { outcome: 'ill', exclude: ['clinic'], group: records.map(({ name }) => name) });
      const planted = await runStudy(data, { folds: 2, repeats: 1, subgroups: ['job', 'crp'], sites: 'clinic' });
      const file = saveStudy(planted);
      const values = records.flatMap(({ crp, sodium }) => [crp, sodium]);
      expect(numbersIn(JSON.parse(file)).filter((number) => values.includes(number))).toEqual([]);
      const shared = `${file}${renderReport(planted)}${planted}`;
      expect(shared).not.toMatch(/planted/i);
      expect(values.filter((value) => shared.includes(String(value).slice(0, 10)))).toEqual([]);
    }),
    { seed: 1, numRuns: 3 },
  ));

test('which of the external rows had unusual values is not shared', async () => {
  const { table, outcome } = simulate({ seed: 2 });
  const external = dataset(table.withColumn('x0', table.numbers('x0').with(17, 6)), { outcome });
  const scored = await runStudy(simulate(), { recipes: [lda()], repeats: 1, external });
  expect(scored.external.warnings.find(({ column }) => column === 'x0').rows).toContain(17);
  expect(`${saveStudy(scored)}${renderReport(scored)}`).not.toMatch(/row index|"rows":\[/);
  expect(renderReport(loadStudy(saveStudy(scored)))).toBe(renderReport(scored));
});

test('a file of format 1 opens, predicts as it did, and gives its report', () => {
  const kept = loadStudy(readFileSync(new URL('../fixtures/studies/format-1.json', import.meta.url), 'utf8'));
  // In R, on every fifth row of wdbc: glm(diagnosis == "malignant" ~ mean_radius + mean_texture, binomial)
  expect(kept.model.predictOne({ mean_radius: 14, mean_texture: 20 }).probability).toBeCloseTo(0.3456410438, 9);
  expect(renderReport(kept)).toMatch(/<strong>0\.943<.*mean_radius.*<h2>Subgroups/s);
});
