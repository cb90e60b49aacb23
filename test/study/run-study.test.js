import { inspect } from 'node:util';
import {
  crossValidate,
  dataset,
  fit,
  grnn,
  hydrophilicityEncoder,
  impute,
  lda,
  loadModel,
  logisticRegression,
  oneHot,
  pipeline,
  progressBar,
  readCsv,
  runStudy,
  saveModel,
  stratifiedFolds,
  validateModel,
} from 'dxlearn';
import { expect, test } from 'vitest';
import { createRandom, shuffle } from '../../src/core/random.js';
import { sharedData, testWithSharedData } from '../support/outside.js';
import { warningCodes } from '../support/refusal.js';
import { simulate, simulateClones, simulatePatients } from '../support/simulate.js';

test('it takes patients as they come, and records what it did', async () => {
  const { table, outcome } = simulatePatients({ rows: 120 });
  const data = dataset(
    table.withColumn(
      'id',
      Array.from(outcome, (_, row) => `p${row}`),
    ),
    { outcome: outcome.with(0, NaN) },
  );
  const lines = [];
  const study = await runStudy(data, {
    seed: 4,
    prevalence: 0.02,
    onProgress: progressBar({ write: (line) => lines.push(line) }),
  });
  expect(study).toMatchObject({
    seed: 4,
    data: { used: 119, leftOut: 1, features: 4 },
    folds: { scheme: 'stratified', count: 5, repeats: 5 },
  });
  expect(study.validation.metrics.auc.lower).toBeGreaterThan(0.7);
  expect(study.validation.metrics.ppv.estimate).toBeLessThan(0.2);
  expect(warningCodes(study)).toEqual(expect.arrayContaining(['NO_OUTCOME', 'IDENTIFIER']));
  expect(study.model.inputs).toEqual(table.names);
  expect(loadModel(saveModel(study.model)).predict(table)).toEqual(study.model.predict(table));
  expect([lines[0], lines.at(-1)].join()).toMatch(/░ 0% of \d+ fits.*█ 100% of \d+ fits, took/);
  expect(inspect(study)).toMatch(/5-fold cross-validation, repeated 5 times.*AUC +0\.\d{3} \(0\.\d{3} to/s);
});

test('its validation is that of the recipe which made its model, and the baseline shares the folds', async () => {
  const data = simulate({ rows: 300, logOdds: (x) => 3 * x[0] * x[1] });
  const study = await runStudy(data, { repeats: 1 });
  expect((await crossValidate(study.recipe, data)).metrics).toEqual(study.validation.metrics);
  expect((await fit(study.recipe, data, { seed: '1/final' })).predict(data)).toEqual(study.model.predict(data));
  expect(study.baseline.folds.map(({ testRows }) => testRows)).toEqual(
    study.validation.folds.map(({ testRows }) => testRows),
  );
  expect(study.gain.auc.lower).toBeGreaterThan(0.1);
});

test('it chooses among recipes of your own inside the folds', async () => {
  const { model } = await runStudy(simulate(), {
    recipes: [logisticRegression({ decay: 1e4 }), lda()],
    folds: { holdOut: 0.3 },
  });
  expect(model.step('tune').chosen).toBe(1);
});

test('wide data is screened inside the folds, so signal is found and noise is not', async () => {
  const wide = (logOdds) => runStudy(simulate({ rows: 100, columns: 2500, logOdds }), { repeats: 1 });
  const [signal, noise] = [await wide((x) => 9 * x[0]), await wide(() => 0)];
  expect(signal.validation.selection.find(({ name }) => name === 'x0').share).toBe(1);
  expect(warningCodes(noise)).toContain('NO_SIGNAL');
});

test('two positives still give a study, with a warning', async () => {
  const study = await runStudy(
    dataset(simulate({ rows: 30 }).table, { outcome: Array.from({ length: 30 }, (_, row) => row < 2) }),
  );
  expect([study.folds.count, warningCodes(study).includes('FEW_EVENTS')]).toEqual([2, true]);
});

testWithSharedData('meningitis reaches an AUC of 0.93, and with shuffled outcomes 0.45 to 0.55', async () => {
  const table = await readCsv(sharedData('meningitis/meningitis.csv'));
  const data = dataset(table, { outcome: 'abm', features: table.names.slice(6, 17) });
  expect((await runStudy(data)).validation.metrics.auc.estimate).toBeGreaterThanOrEqual(0.93);
  let total = 0;
  for (let seed = 0; seed < 20; seed++) {
    const shuffled = dataset(data.table, { outcome: shuffle(createRandom(seed), data.outcome.slice()) });
    total += (await runStudy(shuffled, { seed, repeats: 1 })).validation.metrics.auc.estimate;
  }
  expect(Math.abs(total / 20 - 0.5)).toBeLessThan(0.05);
});

test('a threshold that misses most of a rare class is warned of, and so are repeated rows in a plain validation', async () => {
  const rare = simulate({ rows: 600, logOdds: (x) => x[0] - 3 });
  expect(warningCodes(await runStudy(rare, { recipes: [lda()], threshold: 0.5 }))).toContain('LOPSIDED_THRESHOLD');
  const tripled = simulate().take(Array.from({ length: 240 }, (_, row) => row % 80));
  expect(warningCodes(await crossValidate(lda(), tripled))).toContain('DUPLICATE_ROWS');
});

test('folds of your own that part similar sequences are warned of', async () => {
  const clones = simulateClones();
  const study = await runStudy(clones, { folds: stratifiedFolds(clones.outcome, { folds: 2 }) });
  expect(warningCodes(study)).toContain('RELATIVES_ACROSS_FOLDS');
});

test("on noise, the interval of the sensitivity holds the final model's, even if it calls nobody positive", async () => {
  const noise = { columns: 3, logOdds: () => -0.2 };
  const fresh = simulate({ ...noise, rows: 2000, seed: 99 });
  const found = [];
  for (let seed = 1; seed <= 20; seed++) {
    const { model, validation } = await runStudy(simulate({ ...noise, seed }), { repeats: 2, threshold: 0.5 });
    const truth = validateModel(model, fresh).metrics.sensitivity.estimate;
    const { lower, upper, method } = validation.metrics.sensitivity;
    found.push({ holds: lower <= truth && truth <= upper, isWidened: method.includes('widened') });
  }
  expect(found.filter(({ holds }) => holds).length).toBeGreaterThanOrEqual(18);
  expect(found.some(({ isWidened }) => isWidened)).toBe(true);
});

test('a blank form, and a fragment in place of a chain, are warned of', async () => {
  const patients = simulatePatients();
  const model = await fit(pipeline(impute(), oneHot(), lda()), patients);
  const blank = Object.fromEntries(model.inputs.map((name) => [name, '']));
  expect(warningCodes(model.predictOne(blank))).toContain('MOSTLY_MISSING');
  expect(warningCodes(model.predict(patients))).toEqual([]);
  const clones = simulateClones();
  const byChains = loadModel(
    saveModel(await fit(pipeline(hydrophilicityEncoder(), grnn()), clones), { allowTrainingRows: true }),
  );
  const [antibody] = clones.table.toRows();
  const codesFor = (heavy) => warningCodes(byChains.predictOne({ ...antibody, heavy }));
  const chains = [antibody.heavy.slice(2), antibody.heavy.slice(25), antibody.heavy.repeat(2)];
  expect(chains.map(codesFor)).toEqual([[], ['OUTSIDE_RANGE'], ['OUTSIDE_RANGE']]);
});

test('predictions name the rows of the table as it was read, and overfitting widens no interval', async () => {
  const { table, outcome } = simulate({ rows: 100, columns: 150, logOdds: (x) => 2 * x[0] - 1.5 });
  const data = dataset(table, { outcome: outcome.map((label, row) => (row % 10 === 0 ? NaN : label)) });
  const { predictions, metrics } = (await runStudy(data, { recipes: [logisticRegression({ decay: 1 })], repeats: 1 }))
    .validation;
  expect(predictions.numbers('sourceRow').map((row) => outcome[row])).toEqual(predictions.numbers('outcome'));
  expect([metrics.sensitivity.method, metrics.specificity.method].join()).not.toContain('widened');
});
