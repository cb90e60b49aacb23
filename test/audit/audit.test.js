import { auditData, auditValidation, crossValidate, dataset, lda, readCsv, tableFromMatrix } from 'dxlearn';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/core/random.js';
import { sharedData, testWithSharedData } from '../support/outside.js';
import { simulate } from '../support/simulate.js';

const { table, outcome } = simulate({ rows: 200 });
const column = (make) => Array.from(outcome, make);
const audit = (data, options) =>
  Object.fromEntries(auditData(data, options).map(({ code, message }) => [code, message]));
const withColumn = (name, make) => audit(dataset(table.withColumn(name, column(make)), { outcome }));
const naming = (name) => expect.stringContaining(`"${name}"`);

describe('simulated data', () => {
  test('sound data raises nothing', () => {
    expect(audit(dataset(table, { outcome }))).toEqual({});
  });

  test('events are counted by group', () => {
    expect(audit(simulate({ rows: 30 }))).toHaveProperty('FEW_EVENTS');
    expect(audit(dataset(table, { outcome, group: column((_, row) => row % 10) })).FEW_EVENTS).toMatch('10 groups');
  });

  test.each([
    ['n', (_, row) => 1000 + 7 * row],
    ['code', (_, row) => (row * 37) % 200],
    ['label', (_, row) => `P-${row}`],
    ['patientId', (_, row) => ((row >> 2) * 7919) % 1000],
  ])('%s is an identifier', (name, make) => {
    expect(withColumn(name, make)).toEqual({ IDENTIFIER: naming(name) });
  });

  test('whole-number measurements are not', () => {
    expect(withColumn('platelets', (_, row) => 150_000 + ((row * 104_729) % 200_003))).toEqual({});
  });

  test('copies are found behind an identifier, unless they share a group', () => {
    const rows = [...outcome.keys(), 3, 8];
    const copied = table.take(rows).withColumn('id', [...rows.keys()]);
    const options = { outcome: rows.map((row) => outcome[row]) };
    expect(audit(dataset(copied, options)).DUPLICATE_ROWS).toMatch(/2 repeated rows.*3 and 200/);
    expect(audit(dataset(copied, { ...options, group: rows }))).not.toHaveProperty('DUPLICATE_ROWS');
  });

  test('patients who coincide in a few symptoms are no copies', () => {
    const symptoms = table.toRows().map((row) => Object.values(row).map((value) => Number(value > 0)));
    expect(audit(dataset(symptoms, { outcome }))).toEqual({});
  });

  test.each([
    ['score', (label, row) => -label - (row % 17) / 20],
    ['treated', (label, row) => (row % 40 ? label : 1 - label)],
    ['ward', (label, row) => ['a', 'b', 'c', 'd'][2 * (row % 2) + label]],
    ['diagnosis code', (label, row) => (label ? 2 : 1 + 2 * (row % 2))],
    ['one of many codes', (label, row) => 2 * ((row * 7) % 9) + label + 0.5],
    ['sparse', (label, row) => (row % 3 ? null : label + row / 1000)],
  ])('%s gives the outcome away', (name, make) => {
    expect(withColumn(name, make)).toEqual({ OUTCOME_LEAK: naming(name) });
  });

  test('so does being measured', () => {
    expect(withColumn('biopsy', (label, row) => (label || row % 5 === 0 ? Math.sin(row) : null))).toEqual({
      MISSINGNESS_LEAK: naming('biopsy'),
    });
  });

  test('a batch tied to the class is found as a column, a group or an option', () => {
    const plate = (label, row) => (row % 4 ? 3 * label + (row % 3) : row % 6);
    expect(withColumn('Plate_ID', plate)).toEqual({ CONFOUNDED: naming('Plate_ID') });
    expect(withColumn('plate', (_, row) => row % 6)).toEqual({});
    expect(audit(dataset(table, { outcome, group: column(plate) }))).toHaveProperty('CONFOUNDED');
    expect(audit(dataset(table, { outcome }), { batch: column(plate) })).toHaveProperty('CONFOUNDED');
  });

  test('among 100,000 columns of noise with gaps, chance raises no alarm', () => {
    const random = createRandom(1);
    const values = new Float64Array(16 * 100_000).map(() => (random() < 0.1 ? NaN : random()));
    const wide = dataset(tableFromMatrix(values, { rowCount: 16, order: 'columns' }), {
      outcome: column((_, row) => row % 2).slice(0, 16),
    });
    expect(Object.keys(audit(wide))).toEqual(['FEW_EVENTS']);
  });
});

describe('three classes', () => {
  const random = createRandom('three');
  const rows = Array.from({ length: 240 }, (_, row) => {
    const y = row % 12 === 0 ? 2 : row % 2;
    return { a: 2 * random() + (y === 1 ? 0.9 : 0), b: random(), y };
  });
  const withExtra = (extra) =>
    dataset(
      rows.map((row, i) => ({ ...row, ...extra(row.y, i) })),
      { outcome: 'y', classes: 'all' },
    );

  test('the rarest class, and what gives any class away, are named', () => {
    expect(audit(withExtra(() => ({})))).toEqual({ FEW_EVENTS: expect.stringMatching('class 2 is in only 20 rows') });
    expect(audit(withExtra((y) => ({ drug: Number(y === 2) }))).OUTCOME_LEAK).toEqual(naming('drug'));
    expect(audit(withExtra((y) => ({ scan: y === 1 ? random() : null }))).MISSINGNESS_LEAK).toEqual(naming('scan'));
    expect(audit(withExtra((y, i) => ({ plate: y === 2 && i % 5 ? 3 : i % 3 }))).CONFOUNDED).toEqual(naming('plate'));
  });

  test('a validation is warned of a class that it never predicts', async () => {
    expect(
      auditValidation(
        await crossValidate(
          lda(),
          withExtra(() => ({})),
        ),
      ),
    ).toMatchObject([{ code: 'LOPSIDED_THRESHOLD', message: expect.stringContaining('rows of 2 ') }]);
  });
});

describe('real data', () => {
  async function auditFile(name, options) {
    const file = await readCsv(sharedData(`${name}/${name}.csv`));
    return audit(dataset(file, { ...options, exclude: file.names.filter((each) => file.kind(each) === 'mixed') }));
  }

  test('wdbc raises nothing', async () => {
    expect(
      audit(dataset(await readCsv('examples/data/wdbc.csv'), { outcome: 'diagnosis', positive: 'malignant' })),
    ).toEqual({});
  });

  testWithSharedData('nor does coimbra', async () => {
    expect(await auditFile('coimbra', { outcome: 'Classification', positive: 2 })).toEqual({});
  });

  testWithSharedData('pd gives periodontitis away', async () => {
    expect(await auditFile('nhanes-perio', { outcome: 'perio' })).toEqual({
      OUTCOME_LEAK: naming('pd'),
      IDENTIFIER: naming('SEQN'),
    });
  });

  testWithSharedData('pre.BMI gives overweight away', async () => {
    expect((await auditFile('famuss', { outcome: 'overweight' })).OUTCOME_LEAK).toEqual(naming('pre.BMI'));
  });

  testWithSharedData('the chips of the arthritis series are tied to the class', async () => {
    const file = await readCsv(sharedData('ra-gse42861/ra-gse42861.csv.gz'));
    const batch = file.strings('sample').map((sample) => sample.split('_')[1]);
    expect(Object.keys(audit(dataset(file, { outcome: 'disease', exclude: ['sample'] }), { batch }))).toEqual([
      'CONFOUNDED',
    ]);
  });

  testWithSharedData('the gaps in gram and csf_cult give meningitis away', async () => {
    const { MISSINGNESS_LEAK } = await auditFile('meningitis', { outcome: 'abm' });
    for (const name of ['gram', 'csf_cult']) expect(MISSINGNESS_LEAK).toEqual(naming(name));
  });
});
