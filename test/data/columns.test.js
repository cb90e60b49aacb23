import { readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import {
  dataset,
  describeColumns,
  fit,
  impute,
  loadModel,
  logisticRegression,
  oneHot,
  parseCsv,
  pipeline,
  readCsv,
  rowFlow,
  saveModel,
  tableFromColumns,
  tableFromMatrix,
  tableFromRows,
} from 'dxlearn';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/core/random.js';
import { columnsOf } from '../../src/data/describe-dataset.js';
import { sharedData, testWithSharedData } from '../support/outside.js';
import { expectRefusal, warningCodes } from '../support/refusal.js';

const read = (name, options) => readCsv(`test/fixtures/inputs/${name}.csv`, options);
const load = async (name, options, reading) => dataset(await read(name, reading), { outcome: 'y', ...options });
const gaps = (table) => table.names.map((name) => table.strings(name).filter((cell) => cell === null).length);
const levels = (table, name) => [...new Set(table.strings(name))].filter((level) => level !== null).sort();
const groupCount = ({ group }) => new Set(group).size;

const random = createRandom('columns');
const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
const around = (mean, spread, digits = 0) => (mean + spread * normal()).toFixed(digits);
const between = (least, greatest) => least + Math.floor(random() * (greatest - least + 1));
const oneOf = (...choices) => choices[between(0, choices.length - 1)];
const cycle =
  (...choices) =>
  (row) =>
    choices[row % choices.length];
const SURNAMES = 'Ash Bay Cole Dunn Eve Fox Gray Hill Ives Jay King Lee Moss Nash Orr Park Ray Shaw'.split(' ');

/** A data set of 120 simulated rows with one column made by `cell`. */
function withColumn(name, cell, options, reading) {
  const rows = Array.from({ length: 120 }, (_, row) => ({ [name]: String(cell(row)), m: normal(), y: between(0, 1) }));
  return dataset(tableFromRows(rows, reading), { outcome: 'y', ...options });
}

describe('missing values', () => {
  test('codes far outside a column are missing, and a true 999 stays', async () => {
    const { table } = await load('missing-codes');
    expect(gaps(table)).toEqual([7, 6, 5, 5, 0]);
    expect(table.numbers('ferritin')).toContain(999);
  });

  test('codes are given by column, and match by value', async () => {
    const missing = { glucose: [-999], bmi: ['-999'], age: ['999'], sodium: [9999] };
    expect(gaps(await read('missing-codes', { missing }))).toEqual([7, 6, 5, 5, 0, 0]);
    const columns = { a: [1, -9, 3], b: ['-9.0', 'nd', '2'], c: ['x', 'nd', 'x'] };
    expect(gaps(tableFromColumns(columns, { missing: [-9, 'nd'] }))).toEqual([1, 2, 1]);
    expectRefusal(() => tableFromColumns(columns, { missing: { A: [1] } }), 'MISSING_COLUMN', '"a"');
  });

  test('a question mark is missing among numbers and among labels', async () => {
    const { table } = await load('missing-marks');
    expect([table.kind('chol'), levels(table, 'thal')]).toEqual(['numeric', ['fixed', 'normal', 'reversible']]);
  });

  test('impossible zeros are missing, unless the column is said to have no codes', async () => {
    expect(gaps((await load('zeros-for-missing')).table)).toEqual([9, 7, 0]);
    expect(gaps((await load('zeros-for-missing', {}, { missing: { bmi: [] } })).table)).toEqual([9, 0, 0]);
  });

  test('null is a genotype, and NA a level on request', async () => {
    const { table } = await load('na-is-a-level');
    expect([table.rowCount, levels(table, 'gstm1')]).toEqual([40, ['null', 'present']]);
    const text = 'region\nNA\nEU\nNA\nEU';
    expect(levels(parseCsv(text), 'region')).toEqual(['EU']);
    expect(levels(parseCsv(text, { missing: { region: [] } }), 'region')).toEqual(['EU', 'NA']);
  });

  test.each([
    ['chol', () => around(200, 40), cycle(-9, -8)],
    ['a', () => around(50, 12), cycle(888, 999)],
    ['a', () => around(27, 4, 1), () => 99.9],
    ['a', () => between(1, 2), () => 9],
    ['a', () => around(140, 4), () => -1],
    ['a', () => around(0, 5, 1), () => -99],
    ['a', () => around(130, 15), () => -32768],
    ['a', () => Math.ceil(Math.exp(2 + normal())), () => -1],
    ['age', () => around(60, 8), () => 0],
    ['a', () => around(5, 1, 1), () => '\\N'],
    ['Puls', () => around(75, 12), () => 0],
    ['a', () => oneOf('yes', 'no'), () => -999],
  ])('%s, case %#: one row in ten has a code', (name, value, code) => {
    expect(gaps(withColumn(name, (row) => (row % 10 ? value() : code(row / 10))).table)).toEqual([12, 0]);
  });

  test.each([
    ['age', (row) => (row === 5 ? 99 : between(40, 97))],
    ['trend', cycle(-1, 0, 1)],
    ['change', () => between(-9, 9)],
    ['pain', () => between(0, 9)],
    ['cigarettes', (row) => (row % 3 ? 0 : between(5, 40))],
    ['insulin_dose', (row) => (row % 5 ? between(20, 60) : 0)],
    ['crp', (row) => (row % 9 ? Math.exp(normal()).toFixed(1) : 0)],
    ['coronary_calcium', (row) => (row % 3 ? between(30, 200) : 0)],
    ['GSTM1', () => around(5, 1, 2)],
    ['ICDH', () => around(5, 1, 2)],
    ['PT', () => between(10, 40)],
    ['mobile', () => between(0, 5)],
    ['stage', cycle('1', '2', '3a', '3b', '4')],
    ['parity', cycle('0', '1', '2', '3+')],
    ['ICV', () => around(1.5e6, 1.5e5)],
    ['age_at_index_date', () => between(30, 90)],
    ['copy_number', () => between(1, 30)],
    ['lv_id', () => around(4.5, 0.5, 1)],
    ['ace_id', cycle('II', 'ID', 'DD')],
    ['rh', cycle('AA', 'Aa', 'aa')],
    ['call', cycle('0/0', '0/1', '1/1')],
    ['acuity', cycle('20/20', '20/40', '20/200')],
    ['stage', cycle('1', '2a', '2b', '3a')],
    ['band', cycle('<50', '50-60', '>60')],
    ['arm', cycle('5 mg', '10 mg', 'placebo')],
    ['grade', cycle('-', '+', '++')],
  ])('%s is taken as it is', (name, cell) => {
    const data = withColumn(name, cell);
    expect([data.table.names, gaps(data.table), data.warnings]).toEqual([[name, 'm'], [0, 0], []]);
  });

  test('a wide table is searched throughout if codes are common at its ends', () => {
    const values = new Float64Array(20 * 1000).map((_, i) => (i % 20 === 3 ? -999 : random()));
    const outcome = Array.from({ length: 20 }, (_, row) => row % 2);
    expect(rowFlow(dataset(tableFromMatrix(values, { rowCount: 20, order: 'columns' }), { outcome })).used).toBe(19);
  });
});

describe('measurements', () => {
  test('units, percentages and limits are numbers', async () => {
    expect((await load('units')).table.numbers('glucose').slice(0, 3)).toEqual(Float64Array.of(6.2, 7.3, 5.4));
    for (const types of [{}, { ef: 'numeric', troponin: 'numeric' }]) {
      const { table } = await load('percent-and-limits', {}, { types });
      expect([table.toRows()[4], gaps(table)]).toEqual([{ ef: 67, troponin: 0.25 }, [0, 0]]);
    }
  });

  test('any numbers read the same with a unit after them', async () => {
    const units = fc.constantFrom('%', ' %', ' mmol/L', 'kg', ' µg/dL', ' x10^9/L', '°C', ' years', ' mL/min/1.73m2');
    await fc.assert(
      fc.property(fc.array(fc.integer({ min: 20, max: 9999 }), { minLength: 1 }), units, (tenths, unit) => {
        const values = tenths.map((value) => value / 10);
        expect([...tableFromColumns({ x: values.map((value) => value + unit) }).numbers('x')]).toEqual(values);
      }),
      { seed: 1 },
    );
  });

  test('two units in a column, or shares among percentages, are refused with their place', () => {
    const text = (unit, stray) =>
      `x,y\n${[4, 5, 6, 7, 8, 9].map((x) => `${x}${unit},${x % 2}`).join('\n')}\n${stray},1`;
    for (const table of [parseCsv(text(' mmol/L', '98 mg/dL')), parseCsv(text('%', '0.07'))])
      expect(() => dataset(table, { outcome: 'y' })).toThrow(
        expect.objectContaining({ code: 'MIXED_COLUMN', column: 'x', line: 8 }),
      );
  });

  test('a limit in words is a limit, and one with no number is never advised to be missing', () => {
    const troponin = (low) => (row) => (row % 10 ? around(5, 1, 2) : low);
    for (const low of ['less than 0.5', '＜0.5'])
      expect(withColumn('a', troponin(low)).table.numbers('a')[0]).toBe(0.25);
    for (const low of ['<LOD', 'BLQ', 'undetectable'])
      expect(() => withColumn('a', troponin(low))).toThrow(/^(?!.*missing).*write the limit as a number/);
  });

  test('a blood pressure is two numbers', async () => {
    expect((await load('blood-pressure')).table.toRows()[0]).toEqual({ bp_systolic: 110, bp_diastolic: 75, age: 48 });
    const pressure = (other) => (row) => (row % 10 ? `${around(130, 15)} / ${around(80, 8)} mmHg` : other);
    for (const code of ['?', '0/0', '999/999'])
      expect(gaps(withColumn('RR', pressure(code)).table)).toEqual([12, 12, 0]);
    expectRefusal(() => withColumn('RR', pressure('high')), 'MIXED_COLUMN', '"high"');
  });

  test('spellings of one label are one level', async () => {
    const { table } = await load('spellings');
    expect(['smoker', 'history'].map((name) => levels(table, name).length)).toEqual([2, 3]);
    expect(levels(withColumn('sex', cycle('M', 'Male', 'Male', 'f', 'Female', 'Female')).table, 'sex')).toEqual([
      'Female',
      'Male',
    ]);
    expect(levels(withColumn('a', cycle('pos.', '+ve', 'Positive', '-ve', 'neg')).table, 'a')).toHaveLength(2);
  });
});

describe('identifiers and dates', () => {
  test.each([
    ['seen', () => between(44_200, 44_900)],
    ['admission_datetime', () => around(44_500, 100, 3)],
    ['seen', () => `2021年${between(1, 12)}月${between(1, 28)}日`],
    ['seen', () => `${between(1, 28)} de enero de 2021`],
    ['date_seen', () => `${between(1, 28)} ${oneOf('gen', 'mag', 'giu')} 2021`],
    ['Study#', (row) => 1000 + ((row * 7919) % 9001)],
    ['Name of patient', cycle(...SURNAMES.slice(0, 10))],
  ])('%s, case %#, is left out', (name, cell) => {
    expect(withColumn(name, cell).table.names).toEqual(['m']);
  });

  test.each([
    ['file', (row) => `scan_${row >> 1}_${row % 2}.png`],
    ['sample', (row) => `P${row >> 1}#${row % 2}`],
    ['patient', (row) => `${row % 2 ? 'p' : 'P'}${row >> 1}`],
  ])('%s shows two rows for each patient', (name, cell) => {
    expect(groupCount(withColumn(name, cell))).toBe(60);
  });

  test('they are left out, and no warning quotes one', async () => {
    const data = await load('identifying-columns');
    expect(data.table.names).toEqual(['marker']);
    expect(data.warnings.map(({ column }) => column)).toEqual(['hospital_number', 'phone', 'surname', 'birth_date']);
    expect(JSON.stringify([data, describeColumns(data)])).not.toMatch(/Simulated|20255501|19700824|5092696/);
    expect((await load('dates')).table.names).toEqual(['age']);
  });

  test.each([
    ['a', () => `${between(1, 12)}/${between(1, 28)}/21`],
    ['a', () => `March ${between(1, 28)}, 2021`],
    ['a', () => `2021-03-${between(10, 28)} 08:${between(10, 59)}`],
    ['a', () => `${between(10, 28)}MAR2021`],
    ['born', () => `19${between(40, 80)}0${between(1, 9)}${between(10, 28)}`],
    ['visit_date', () => between(44_000, 44_500)],
    ['who', () => `${oneOf('Ann', 'Ben', 'Cy')} ${oneOf(...SURNAMES)}`],
    ['who', (row) => SURNAMES[row % 18] + ['son', 'ley', 'ton'][Math.floor(row / 18) % 3]],
    ['mother_name', () => oneOf(...SURNAMES)],
    ['contact', () => `(202) 555-0${between(100, 130)}`],
    ['NHS', () => between(4e9, 4.9e9)],
    ['ref', () => between(1e6, 9e6)],
    ['X', (row) => row + 1],
  ])('%s, case %#, is left out', (name, cell) => {
    expect(withColumn(name, cell).table.names).toEqual(['m']);
  });

  test('features overrides that, and makes a date one number', async () => {
    const features = ['seen_iso', 'seen_slash', 'seen_month', 'seen_dots'];
    // as.numeric(as.Date(c("2021-03-05", "2021-04-22", "2021-05-04", "2021-06-21"))) in R
    expect(Object.values((await load('dates', { features })).table.toRows()[0])).toEqual([18691, 18739, 18751, 18799]);
    expect((await load('identifying-columns', { features: ['phone'] })).table.names).toEqual(['phone']);
    expectRefusal(
      () => withColumn('a', cycle('01/02/2021', '03/04/2021'), { features: ['a'] }),
      'MIXED_COLUMN',
      'month first',
    );
  });

  test('1.1 and 1.10 are two patients, or the group is refused', async () => {
    expect(groupCount(await load('decimal-ids', { group: 'patient_id' }))).toBe(24);
    const text = 'who,x,y\n1.1,1,0\n1.10,2,1\n1.2,3,1';
    expectRefusal(() => dataset(parseCsv(text), { outcome: 'y', group: 'who' }), 'BAD_DATA', '"who"', 'types');
    expect(levels(parseCsv('procedure,y\n01.17,0\n1.17,1\n1.17,1'), 'procedure')).toEqual(['01.17', '1.17']);
  });
});

describe('repeated patients', () => {
  test('they are grouped from inside an identifier, or from an excluded column', async () => {
    const inId = await load('repeats-in-id', { exclude: ['specimen'] });
    const excluded = await load('repeats-excluded-id', { exclude: ['record_id', 'redcap_event_name'] });
    for (const { group } of [inId, excluded])
      expect([...group]).toEqual(Array.from(group, (_, row) => Math.floor(row / 3)));
    expect(warningCodes(inId)).toEqual(['REPEATED_PATIENTS']);
    expect((await load('repeats-in-id', { group: false })).group).toBeUndefined();
  });

  test.each([
    ['tube', (patient, visit) => `P${100 + patient}${'abc'[visit]}`],
    ['tube', (patient, visit) => `V${visit}-P${patient}`],
    ['sample_id', (patient, visit) => 10 * (patient + 100) + visit],
    ['key', (patient) => 500 + 3 * patient],
    ['file', (patient, visit) => `img_${patient}_${['left', 'right', 'mid'][visit]}.png`],
  ])('%s, case %#, shows them although some change class', (name, cell) => {
    const rows = Array.from({ length: 50 }, () => [normal(), normal(), normal(), normal()]).flatMap(
      (markers, patient) =>
        [0, 1, 2].map((visit) => ({
          ...markers.map((x) => x + 0.4 * normal()),
          [name]: cell(patient, visit),
          y: between(0, 1),
        })),
    );
    expect(groupCount(dataset(rows, { outcome: 'y', exclude: [name] }))).toBe(50);
  });
});

describe('a repeated part of a cell', () => {
  test('is found behind a specimen that was entered twice', () => {
    expect(groupCount(withColumn('specimen', (row) => `P${row >> 1}-${row ? row % 2 : 1}`))).toBe(60);
  });

  test('means nothing in a date', () => {
    expect(
      withColumn('seen', (row) => `${10 + (row % 15)}/0${1 + (row % 4)}/202${Math.floor(row / 60)}`).group,
    ).toBeUndefined();
  });
});

describe('a data set says what it did', () => {
  const rows = [
    { site: 'North', a: 1, b: 'x', y: 0 },
    { site: 'north', a: null, b: null, y: 1 },
    { site: 'South', a: 2, b: 'x', y: null },
    { site: 'north', a: 3, b: null, y: 1 },
    { site: 'South', a: null, b: 'z', y: 0 },
  ];
  const data = dataset(rows, { outcome: 'y', exclude: ['site'] });

  test('rows with every feature missing are left out and counted', () => {
    const leftOut = [
      { reason: 'no outcome', rows: 1 },
      { reason: 'every feature missing', rows: 1 },
    ];
    expect(rowFlow(data)).toEqual({ read: 5, leftOut, used: 3 });
    expect(data.warnings).toMatchObject([
      { code: 'NO_OUTCOME', rows: [2] },
      { code: 'NO_FEATURES', rows: [1] },
    ]);
  });

  test('excluded columns follow its rows, and stay out of JSON', () => {
    expect(columnsOf(data.take([2, 0]), ['site']).strings('site')).toEqual(['South', 'north']);
    expect(JSON.stringify(data)).not.toMatch(/orth/);
  });

  test('it and its table print how each column was read', async () => {
    const table = await read('percent-and-limits');
    for (const shown of [table, dataset(table, { outcome: 'y' })])
      expect(inspect(shown)).toMatch(/"ef": numbers in %.*half of x/s);
    expect(describeColumns(await read('dates'))[0]).toEqual({ name: 'seen_iso', role: 'left out', read: 'dates' });
  });
});

describe('a saved model reads new patients as it read the training rows', () => {
  const train = async (data) =>
    loadModel(saveModel(await fit(pipeline(impute(), oneHot(), logisticRegression()), data)));

  test.each([
    'units',
    'blood-pressure',
    'percent-and-limits',
    'spellings',
    'missing-codes',
    'zeros-for-missing',
    'na-is-a-level',
  ])('%s, in files of one line', async (name) => {
    const data = await load(name);
    const model = await train(data);
    const [header, ...lines] = readFileSync(`test/fixtures/inputs/${name}.csv`, 'utf8').split('\n');
    const alone = Array.from(
      data.table.sourceRows(),
      (row) => model.predict(parseCsv(`${header}\n${lines[row]}`)).probability[0],
    );
    expect(alone).toEqual([...model.predict(data).probability]);
  });

  test('another unit is refused, and so is a label that the reader took for a gap', async () => {
    const model = await train(await load('units'));
    expectRefusal(() => model.predictOne({ glucose: '6 mg/dL', age: 60 }), 'NOT_NUMERIC', 'mmol/L');
    const missing = { region: [] };
    const regional = await train(withColumn('region', cycle('NA', 'EU'), {}, { missing }));
    const text = 'region,m\nNA,0\nEU,0';
    expectRefusal(() => regional.predict(parseCsv(text)), 'AMBIGUOUS_LEVEL', 'missing');
    expect(regional.predict(parseCsv(text, { missing })).probability[0]).toBe(
      regional.predictOne({ region: 'NA', m: 0 }).probability,
    );
  });
});

describe('real data', () => {
  testWithSharedData('only identifiers are left out, and no number is changed', async () => {
    for (const [name, outcome, positive, leftOut] of [
      ['wdbc', 'diagnosis', 'malignant', []],
      ['coimbra', 'Classification', 2, []],
      ['meningitis', 'abm', 1, ['casenum']],
      ['nhanes-perio', 'perio', 1, ['SEQN']],
      ['famuss', 'overweight', 1, ['id']],
    ]) {
      const table = await readCsv(sharedData(`${name}/${name}.csv`));
      const data = dataset(table, { outcome, positive });
      const expected = table.drop([outcome, ...leftOut]).take(data.table.sourceRows());
      expect([data.table.names, gaps(data.table), data.group]).toEqual([expected.names, gaps(expected), undefined]);
    }
  });

  testWithSharedData('meningitis has labelled rows without any marker', async () => {
    const table = await readCsv(sharedData('meningitis/meningitis.csv'));
    const features = table.names.slice(table.names.indexOf('blood_wbc'), table.names.indexOf('csf_mono_pct') + 1);
    expect(rowFlow(dataset(table, { outcome: 'abm', features })).leftOut[1].rows).toBe(80);
  });
});

describe('a clinic sheet', () => {
  const column = (cell) => Array.from({ length: 60 }, (_, row) => cell(row));
  const y = column((row) => row % 2);
  const marker = column((row) => 1 + (row % 13) / 4);

  test.each(['Comments', 'clinical_notes', 'Remarks 2', 'Bemerkung'])(
    '%s is left out, though its phrases repeat',
    (name) => {
      const table = tableFromColumns({
        y,
        marker,
        [name]: column((row) => ['from ward 4', 'see chart', null][row % 3]),
      });
      const data = dataset(table, { outcome: 'y' });
      expect(data.table.names).toEqual(['marker']);
      expect(data.warnings).toMatchObject([{ code: 'IDENTIFIER', column: name }]);
      expect(dataset(table, { outcome: 'y', features: [name] }).table.names).toEqual([name]);
    },
  );

  test.each([(text) => `(${text})`, (text) => `${text}-`])(
    'negatives as in a ledger are refused, however many',
    (spell) => {
      for (const every of [1, 5]) {
        const excess = column((row) => (every > 1 && row % every === 0 ? `${row}.5` : spell(`${row}.5`)));
        expectRefusal(
          () => dataset(tableFromColumns({ y, marker, excess }), { outcome: 'y' }),
          'MIXED_COLUMN',
          'minus sign',
        );
      }
      const grade = column((row) => spell(row % 3));
      expect(dataset(tableFromColumns({ y, grade }), { outcome: 'y' }).table.kind('grade')).toBe('categorical');
    },
  );

  test('blank rows that all have one outcome are said to', () => {
    const messageFor = (isBlank) =>
      dataset(tableFromColumns({ y, marker: column((row) => (isBlank(row) ? null : marker[row])) }), { outcome: 'y' })
        .warnings[0].message;
    expect(messageFor((row) => row % 10 === 1)).toContain('All have the outcome 1');
    expect(messageFor((row) => row % 5 === 1)).not.toContain('outcome');
  });
});
