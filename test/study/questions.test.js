import {
  addedValue,
  classWeights,
  crossValidate,
  dataset,
  decisionThreshold,
  defineStep,
  fit,
  impute,
  lda,
  logisticRegression,
  pipeline,
  runStudy,
  sampleSize,
  shiftPrevalence,
  validateModel,
  validateSites,
} from 'dxlearn';
import { describe, expect, test } from 'vitest';
import { mean } from '../../src/core/arrays.js';
import { expectRejection } from '../support/refusal.js';
import { simulate, simulateClones } from '../support/simulate.js';

const quick = { recipes: [lda()], repeats: 1 };
const thresholdsOf = ({ folds }) => folds.map(({ threshold }) => threshold);

describe('the threshold', () => {
  const rare = simulate({ rows: 503, logOdds: (x) => 1.2 * x[0] - 2.7 });

  test("is the prevalence of each fold's training rows, for the model and the baseline", async () => {
    const { model, validation, baseline } = await runStudy(rare, { repeats: 1 });
    const shares = validation.folds.map(({ trainRows }) => mean(rare.take(trainRows).outcome));
    expect([thresholdsOf(validation), thresholdsOf(baseline)]).toEqual([shares, shares]);
    expect(model.threshold).toBe(mean(rare.outcome));
    expect(validation.metrics.sensitivity.estimate).toBeGreaterThan(0.6);
  });

  test('is overridden by a number or by an aim, even where the recipe has one', async () => {
    const fixed = await runStudy(rare, { ...quick, recipes: [decisionThreshold(lda(), { at: 0.9 })], threshold: 0.3 });
    expect(new Set([fixed.model.threshold, ...thresholdsOf(fixed.baseline)])).toEqual(new Set([0.3]));
    const { validation, baseline } = await runStudy(rare, { ...quick, threshold: { specificity: 0.95 } });
    for (const { metrics } of [validation, baseline]) expect(metrics.specificity.estimate).toBeCloseTo(0.95, 1);
  });

  test("of a user's recipe is kept, and the baseline follows it", async () => {
    const own = pipeline(impute(), decisionThreshold(lda(), { at: 0.25 }));
    const study = await runStudy(rare, { ...quick, recipes: [own] });
    expect(study.recipe).toBe(own);
    expect(new Set([study.model.threshold, ...thresholdsOf(study.baseline)])).toEqual(new Set([0.25]));
  });

  test('suits a recipe with class weights', async () => {
    const { validation } = await runStudy(rare, { ...quick, recipes: [classWeights(logisticRegression())] });
    expect(validation.metrics.specificity.estimate).toBeGreaterThan(0.6);
  });

  test('is refused if it is no probability', () =>
    expectRejection(runStudy(rare, { threshold: 30 }), 'BAD_OPTION', 'threshold'));
});

test('a stated prevalence reaches the model as risk', async () => {
  const data = simulate();
  const { probability, risk } = (await runStudy(data, { ...quick, prevalence: 0.02 })).model.predict(data);
  expect(risk[0]).toBeCloseTo(shiftPrevalence(probability[0], { from: mean(data.outcome), to: 0.02 }), 12);
});

const lengthOf = defineStep({
  kind: 'acme/length',
  usesOutcome: false,
  fit: (_, options) => options,
  apply: ({ column }, rows) =>
    rows.withColumn(
      column,
      rows.strings(column).map((text) => text?.length ?? 0),
    ),
});

test.each([[['x0', 'note']], [['note']]])(
  'the baseline does not kill a recipe that reads free text, with %j',
  async (features) => {
    const { table, outcome } = simulate();
    const note = Array.from(outcome, (label, row) => `seen on ward ${row}, ${label ? 'looks quite unwell' : 'well'}`);
    const data = dataset(table.withColumn('note', note), { outcome, features });
    const study = await runStudy(data, { ...quick, recipes: [pipeline(lengthOf({ column: 'note' }), lda())] });
    expect(study.gain.auc.estimate).toBeGreaterThan(0.1);
  },
);

test.each([
  [['x0', 'chain', 'ward'], 'numeric ones alone'],
  [['chain', 'ward'], 'the same probability'],
])('nor one that reads a column which it refuses, with %j', async (features, instead) => {
  const clones = simulateClones({ families: 60, size: 1 });
  // With one sequence, some fold has none to learn from.
  const chain = clones.table.strings('heavy').map((text, row) => (row === 7 ? text : null));
  const table = simulate({ rows: 60 })
    .table.withColumn('chain', chain)
    .withColumn(
      'ward',
      chain.map((_, row) => (row % 2 ? 'east' : 'north')),
    );
  const data = dataset(table, { outcome: clones.outcome, features, group: false });
  const study = await runStudy(data, {
    ...quick,
    recipes: [pipeline(lengthOf({ column: 'chain' }), lengthOf({ column: 'ward' }), lda())],
  });
  expect(study.warnings.find(({ code }) => code === 'PARTIAL_BASELINE').message).toContain(instead);
});

test('patients who were entered twice, with noise, share a fold, and the study says so', async () => {
  const { table, outcome } = simulate({ rows: 100, columns: 12, logOdds: () => 0 });
  const jitter = simulate({ rows: 200, columns: 12, seed: 2 }).table.toRows();
  const records = [...table.toRows(), ...table.toRows()].map((record, row) => ({
    ...Object.fromEntries(table.names.map((name) => [name, record[name] + 0.05 * jitter[row][name]])),
    outcome: outcome[row % 100],
  }));
  const study = await runStudy(dataset(records, { outcome: 'outcome' }), quick);
  for (const { testRows } of study.validation.folds)
    expect(testRows.every((row) => testRows.includes((row + 100) % 200))).toBe(true);
  expect(study.data.groups).toBe(100);
  expect(study.warnings.some(({ message }) => /one fold|share a fold/.test(message))).toBe(true);
});

describe("the reviewer's questions", async () => {
  const simulated = (seed) => {
    const { table, outcome } = simulate({ rows: 300, columns: 6, seed, logOdds: (x) => 2 * x[0] + x[1] });
    const records = table.toRows().map((record, row) => ({
      ...record,
      sex: row % 2 ? 'F' : 'M',
      hospital: row < 3 ? 'Tiny' : ['North', 'South', 'West'][row % 3],
      // At one hospital, the marker says nothing.
      ...(row % 3 === 2 && { x0: record.x4, x1: record.x5 }),
      ill: row === 10 ? null : outcome[row],
    }));
    return dataset(records, { outcome: 'ill', features: ['x0', 'x1', 'x2', 'x3'] });
  };
  const data = simulated(1);
  const external = simulated(2);
  const events = [];
  const study = await runStudy(data, {
    recipes: [lda()],
    repeats: 3,
    comparator: ['x1', 'sex'],
    subgroups: ['sex'],
    sites: 'hospital',
    external,
    onProgress: (event) => events.push(event),
  });

  test('who: the flow of rows, the columns and Table 1', () => {
    expect(study.data.flow).toEqual({ read: 300, leftOut: [{ reason: 'no outcome', rows: 1 }], used: 299 });
    expect(study.data.columns.find(({ name }) => name === 'sex').role).toBe('excluded');
    expect(new Set(study.description.strings('variable'))).toEqual(
      new Set(['Rows', 'x0', 'x1', 'x2', 'x3', 'sex', 'hospital']),
    );
    expect(events.at(-1).done).toBe(events[0].total);
  });

  test('what matters: the true markers lead, with their densities and curves', () => {
    expect(study.importance.slice(0, 2).map(({ name }) => name)).toEqual(['x0', 'x1']);
    expect(study.importance[0].lower).toBeGreaterThan(0);
    const [{ name, densities, effects }] = study.markers;
    expect([name, ...densities.map(({ label }) => label)]).toEqual(['x0', 'ill = 0', 'ill = 1']);
    expect(effects[0].probability).toEqual([...effects[0].probability].sort((a, b) => a - b));
  });

  test('is it better than what is in use', async () => {
    const { comparator, validation } = study;
    expect(study.addedValue.auc.estimate).toBeCloseTo(
      validation.metrics.auc.estimate - comparator.validation.metrics.auc.estimate,
      12,
    );
    expect(study.addedValue.auc.lower).toBeGreaterThan(0);
    const alone = await addedValue(await crossValidate(study.recipe, data, { repeats: 3 }), data, {
      comparator: ['x1', 'sex'],
    });
    expect(alone.difference).toEqual(study.addedValue);
  });

  test('for whom: each patient counts once in a subgroup', () => {
    expect(study.subgroups.map(({ column, level, rows }) => [column, level, rows])).toEqual([
      ['sex', 'F', 150],
      ['sex', 'M', 149],
    ]);
  });

  test('each site is predicted from the others, and a tiny one has no name', async () => {
    expect(study.sites.map(({ site, rows }) => [site, rows])).toEqual([
      ['North', 99],
      ['South', 98],
      ['West', 99],
    ]);
    const isWest = (row) => data.table.sourceRows()[row] % 3 === 2 && row > 2;
    const rows = [...data.outcome.keys()];
    const elsewhere = await fit(study.recipe, data.take(rows.filter((row) => !isWest(row))));
    expect(study.sites[2].metrics).toEqual(validateModel(elsewhere, data.take(rows.filter(isWest))).metrics);
    expect(study.sites[2].metrics.auc.upper).toBeLessThan(study.sites[0].metrics.auc.lower);
    expect(await validateSites(study.recipe, data, { sites: 'hospital' })).toEqual(study.sites);
  });

  test('elsewhere, and were there enough', () => {
    expect(study.external.metrics).toEqual(validateModel(study.model, external).metrics);
    const { auc } = study.sampleSize;
    expect(auc).toBeCloseTo(study.validation.metrics.auc.estimate, 2);
    expect(study.sampleSize).toMatchObject(sampleSize({ parameters: 4, prevalence: mean(data.outcome), auc }));
  });

  test.each([
    [{ comparator: ['ill'] }, 'LEAKAGE'],
    [{ comparator: ['nothing'] }, 'MISSING_COLUMN'],
    [{ subgroups: ['ill'] }, 'BAD_OPTION'],
    [{ sites: 'x0' }, 'BAD_OPTION'],
    [{ sites: 'ill' }, 'BAD_OPTION'],
    [{ external: data }, 'LEAKAGE'],
    [{ external: dataset(external.table, { outcome: external.outcome, positive: 0 }) }, 'BAD_OUTCOME'],
  ])('bad question %# is refused before anything is fitted', async (options, code) => {
    const started = [];
    await expectRejection(runStudy(data, { ...options, onProgress: (event) => started.push(event) }), code);
    expect(started).toEqual([]);
  });

  test('an external set that lacks an input is refused before any fold is fitted', async () => {
    const lacking = dataset(external.table.select(['x0', 'x1', 'x2']), { outcome: external.outcome });
    let fits = 0;
    const attempt = runStudy(data, { recipes: [lda()], external: lacking, onProgress: ({ done }) => (fits = done) });
    await expect(attempt).rejects.toMatchObject({ code: 'MISSING_COLUMN', column: 'x3', option: 'external' });
    expect(fits).toBe(1);
  });
});

test('a feature that was split from a column can stand beside an excluded one', async () => {
  const { table, outcome } = simulate();
  const records = table.toRows().map(({ x0, x1 }, row) => ({
    bp: `${Math.round(130 + 15 * x0)}/${Math.round(80 + 8 * x1)}`,
    sex: row % 2 ? 'F' : 'M',
  }));
  const study = await runStudy(dataset(records, { outcome, exclude: ['sex'] }), {
    ...quick,
    comparator: ['bp_systolic', 'sex'],
  });
  expect(study.comparator.validation.metrics.auc.lower).toBeGreaterThan(0.5);
});
