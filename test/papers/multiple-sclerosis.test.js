import { crossValidate, dataset, fit, loadModel, pValueFilter, readCsv, saveModel } from 'dxlearn';
import { multipleSclerosis } from 'dxlearn/papers';
import { expect, test } from 'vitest';
import { mean } from '../../src/core/arrays.js';
import { sharedData, testWithSharedData } from '../support/outside.js';
import { expectRefusal, expectRejection, warningCodes } from '../support/refusal.js';
import { simulate } from '../support/simulate.js';

const { recipe, reproduce } = multipleSclerosis;
const quick = { decimals: 1, network: { hidden: 5 } };

function withPeople({ table, outcome }) {
  const column = (of) => Array.from(outcome, (_, row) => of(row));
  const people = table
    .withColumn(
      'Age',
      column((row) => (row === 3 ? null : 20 + (row % 37))),
    )
    .withColumn(
      'sexF',
      column((row) => row % 2),
    )
    .withColumn(
      'smoking status',
      column((row) => (row % 3 ? 'never' : 'ever')),
    )
    .withColumn(
      'AGER',
      column(() => 1),
    )
    .withColumn('x0', table.numbers('x0').with(7, NaN));
  return dataset(people, { outcome });
}

test('the recipe drops sites with gaps, keeps a tenth of the significant ones, and adds age, sex and smoking', async () => {
  const data = withPeople(simulate({ columns: 600 }));
  const model = loadModel(saveModel(await fit(recipe({ decimals: 1 }), data)));
  const [significant, kept] = ['pValueFilter', 'entropyFilter'].map((kind) => model.step(kind).selected);
  expect(model.step('missingFilter').dropped).toEqual(['x0']);
  expect(kept).toHaveLength(Math.ceil(significant.length / 10));
  expect(model.inputs).toEqual([...kept, 'Age', 'sexF', 'smoking status']);
  expect(model.step('mlp')).toMatchObject({ hidden: 50, decay: 0, networks: [{ stoppedBy: 'validation' }] });
  const patient = { ...data.table.take([0]).toRows()[0], [kept[0]]: null };
  expect(warningCodes(model.predictOne(patient))).toContain('IMPUTED');
});

test('named columns pass by in place of the default ones, and covariates do too', async () => {
  const model = await fit(
    recipe({ ...quick, except: ['x5'], covariates: ['sexF'] }),
    withPeople(simulate({ columns: 200 })),
  );
  expect(model.step('entropyFilter').passed).toEqual(['x5', 'sexF', 'smoking status']);
});

test('on noise the published protocol flatters and says so, and the honest one does not', async () => {
  const results = [];
  for (let seed = 0; seed < 8; seed++) {
    const data = simulate({ rows: 100, columns: 6000, logOdds: () => 0, seed });
    results.push(await reproduce(data, { ...quick, seed, splits: 3, baselines: [] }));
  }
  const area = (protocol) => mean(results.map((result) => result[protocol].metrics.auc.estimate));
  expect(area('published')).toBeGreaterThan(0.75);
  expect(Math.abs(area('honest') - 0.5)).toBeLessThan(0.05);
  expect(warningCodes(results[0].published)).toContain('LEAKAGE');
  expect(warningCodes(results[0].honest)).not.toContain('LEAKAGE');
});

test('the controls share the folds of the honest protocol, under one progress total', async () => {
  const data = simulate({ columns: 3000 });
  const events = [];
  const { published, honest, baselines } = await reproduce(data, {
    ...quick,
    folds: 2,
    onProgress: (event) => events.push(event),
  });
  expect(events).toEqual(Array.from({ length: 56 }, (_, done) => ({ done, total: 15 + 10 + 2 * 15 })));
  expect(published.folds.map(({ testRows }) => testRows.length)).toEqual([12]);
  expect(published.significantSites).toEqual((await fit(pValueFilter(), data)).features);
  expect(honest.metrics).toEqual((await crossValidate(recipe(quick), data, { folds: 2 })).metrics);
  const sites = ({ selection }) => selection.reduce((total, { share }) => total + share, 0);
  const { allSites, randomSites, mostVariableSites, mostVariableUntested, sweep50 } = baselines;
  expect([randomSites, mostVariableSites, mostVariableUntested].map(sites)).toEqual([sites(honest), sites(honest), 60]);
  expect(Math.abs(sites(allSites) / 10 - sites(honest))).toBeLessThan(1);
  expect(Math.abs(sites(honest) / 2 - sites(sweep50))).toBeLessThan(1);
  for (const { folds } of Object.values(baselines)) expect(folds[1].testRows).toEqual(honest.folds[1].testRows);
});

test('as published, the controls and the random draws share its splits and its leak', async () => {
  const data = simulate({ rows: 100, columns: 4000, logOdds: () => 0 });
  const options = { ...quick, folds: 2, splits: 4 };
  const { published, baselines } = await reproduce(data, {
    ...options,
    baselines: ['allSites', 'randomSites', 'mostVariableUntested'],
    draws: 3,
  });
  const { comparisons, randomDraws, significantSites } = published;
  const testRows = ({ folds }) => folds.map((fold) => fold.testRows);
  for (const each of [...Object.values(comparisons), ...randomDraws])
    expect(testRows(each)).toEqual(testRows(published));
  expect(comparisons.allSites.metrics.auc.estimate).toBeGreaterThan(0.9);
  expect(baselines.allSites.metrics.auc.estimate).toBeLessThan(0.7);
  const leaks = (each) => warningCodes(each).includes('LEAKAGE');
  expect(Object.values(comparisons).map(leaks)).toEqual([true, true, false]);
  expect(randomDraws.map(leaks)).toEqual([true, true, true]);

  // A draw is one set of sites for all the splits, and the draws differ.
  const drawn = randomDraws.map(({ selection }) => selection.map(({ name }) => name));
  for (const sites of drawn) expect(sites).toHaveLength(Math.ceil(significantSites.length / 10));
  expect(significantSites).toEqual(expect.arrayContaining(drawn.flat()));
  expect(new Set(drawn.map(String)).size).toBe(3);

  const alone = await reproduce(data, { ...options, baselines: [] });
  expect([alone.published.metrics, alone.published.randomDraws]).toEqual([published.metrics, []]);
});

test('bad options and leaked data are refused', async () => {
  const data = simulate();
  expectRefusal(() => recipe({ hiden: 3 }), 'BAD_OPTION', 'hiden');
  await expectRejection(reproduce(data, { baselines: ['sweep7'] }), 'BAD_OPTION', 'sweep5');
  await expectRejection(reproduce(data.table), 'BAD_OPTION', 'a data set');
  await expectRejection(reproduce((await fit(pValueFilter(), data)).transform(data)), 'LEAKAGE', 'pValueFilter');
});

testWithSharedData('the recipe finds the leukaemia subtype', async () => {
  const table = await readCsv(sharedData('all-leukaemia/all-leukaemia.csv.gz'));
  const data = dataset(table, { outcome: 'mol.biol', positive: 'BCR/ABL', exclude: ['sample', 'BT'] });
  expect((await crossValidate(recipe({ decimals: 1 }), data)).metrics.auc.estimate).toBeGreaterThan(0.8);
});
