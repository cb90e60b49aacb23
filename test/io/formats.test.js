import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import * as flechette from '@uwdata/flechette';
import * as arrow from 'apache-arrow';
import { DxError, readCsv, readTable, tableFromArrow } from 'dxlearn';
import * as fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { inputFile } from '../support/inputs.js';
import { expectRefusal, expectRejection } from '../support/refusal.js';

const made = (name) => new URL(`../fixtures/formats/${name}`, import.meta.url);
const values = (table) => table.toRows().map(Object.values);

test.each(['clinic.xlsx', 'clinic.sav'])('%s equals its CSV, whatever it is called or packed in', async (name) => {
  const expected = (await readCsv(inputFile(`${name}.expected.csv`))).toRows();
  const bytes = readFileSync(inputFile(name));
  for (const source of [inputFile(name), new File([bytes], 'data.csv'), gzipSync(bytes)])
    expect((await readTable(source)).toRows()).toEqual(expected);
  await expectRejection(readCsv(bytes), 'BAD_FILE', 'readTable');
  await expectRejection(readTable(bytes, { maxCells: 10 }), 'TOO_LARGE', 'maxCells');
  await expectRejection(readTable(gzipSync(bytes), { maxBytes: 1000 }), 'TOO_LARGE', 'maxBytes');
  await expectRejection(readTable(bytes.subarray(0, -30)), 'UNREADABLE', 'whole');
  await expect(readTable(bytes, { signal: AbortSignal.abort('stop') })).rejects.toBe('stop');
});

test.each(['clinic.xlsx', 'clinic.sav'])('a damaged %s gives a table or a DxError', (name) => {
  const whole = readFileSync(inputFile(name));
  const survives = async (at, byte) => {
    const result = await readTable(Uint8Array.from(whole).fill(byte, at, at + 1)).catch((error) => error);
    return result instanceof DxError || result.rowCount >= 0;
  };
  return fc.assert(fc.property(fc.nat(whole.length - 1), fc.nat(255), survives));
});

test.each([
  [inputFile('clinic.dta'), 'Stata', 'export delimited'],
  [inputFile('clinic.arff'), 'ARFF', 'CSV'],
  [made('transport.xpt'), 'SAS', 'proc export'],
  [made('packed.zsav'), '.zsav', '.sav'],
  [Buffer.from('d0cf11e0a1b11ae10000', 'hex'), '.xls', '.xlsx'],
  [Buffer.from('000000000000000000000000c2ea8160b31411cf', 'hex'), 'SAS', 'proc export'],
])('foreign format %# is refused by name, with how to export it', async (source, ...parts) => {
  for (const read of [readTable, readCsv]) await expectRejection(read(source), 'BAD_FILE', ...parts);
});

describe('workbooks', () => {
  const edited = (name, path, edit) => {
    const parts = unzipSync(readFileSync(made(name)));
    return zipSync({ ...parts, [path]: strToU8(edit(strFromU8(parts[path]))) });
  };

  test('merged headings and cells, an indent, numbers as text, 1904 dates, a footer and a hidden sheet', async () => {
    const table = await readTable(made('visits.xlsx'));
    expect(table.names).toEqual([
      'id',
      'Baseline crp',
      'Baseline esr',
      'Week 4 crp',
      'Week 4 esr',
      'drawn',
      'smoker',
      'status',
    ]);
    expect(values(table)).toEqual([
      ['p1', 1.234, 10, 2.5, 11, '2021-03-01T08:30:00', 1, 'case'],
      ['p2', 2.5, 20, 3.125, NaN, '2020-02-29', 0, 'case'],
      ['p3', 4, 30, 7.25, 31, null, 1, 'control'],
    ]);
    const libre = edited('visits.xlsx', 'xl/workbook.xml', (xml) => xml.replace('date1904="1"', 'date1904="true"'));
    expect(values(await readTable(libre, { sheet: 'Visits & tests' }))).toEqual(values(table));
  });

  test('a cell shown as a percentage is the number that is shown', async () => {
    expect(values(await readTable(made('percentages.xlsx'))).map(([, ef]) => ef)).toEqual([58, 7.5, 55, 45, 61]);
  });

  test('among several tables the user chooses, by name or number', async () => {
    const file = made('sheets.xlsx');
    await expectRejection(readTable(file), 'BAD_FILE', '"sheet"', '"Patients"', '"Counts"');
    await expectRejection(readTable(file, { sheet: 'Absent' }), 'BAD_OPTION', '"Patients"');
    await expectRejection(readTable(new Blob(['a\n1']), { sheet: 1 }), 'BAD_OPTION', 'delimited text');
    for (const sheet of ['patients', 2]) expect(values(await readTable(file, { sheet }))).toEqual([['p1', '08:30:00']]);
    expect(values(await readTable(file, { sheet: 'Counts', transpose: true, missing: { g2: [8] } }))).toEqual([
      ['101', 5, 6],
      ['102', 3, NaN],
    ]);
  });

  test('a formula that was never calculated is not taken for a missing value', () =>
    expectRejection(readTable(made('sheets.xlsx'), { sheet: 'Formulas' }), 'BAD_FILE', 'B2'));

  test('limits hold before a sheet is unpacked or parsed', async () => {
    await expectRejection(readTable(made('sheets.xlsx'), { sheet: 'Far' }), 'TOO_LARGE', 'maxCells');
    const padded = edited('visits.xlsx', 'xl/worksheets/sheet1.xml', (xml) => xml + ' '.repeat(2e6));
    await expectRejection(readTable(padded, { maxBytes: 1e6 }), 'TOO_LARGE', 'maxBytes');
  });

  test('another zip archive is called one', () =>
    expectRejection(readTable(zipSync({ 'data.csv': strToU8('a\n1') })), 'BAD_FILE', 'zip archive'));
});

describe('SPSS', () => {
  test.each(['compressed.sav', 'plain.sav'])('%s: labels, missing text, long text and times', async (name) => {
    const table = await readTable(made(name));
    expect(table.names).toEqual(['id', 'città', 'ward', 'referrer', 'crp', 'note', 'drawn']);
    expect(values(table)).toEqual([
      ['001', 'Forlì', 'medical', 'general practice', 3.25, 'é1'.repeat(200), '2021-03-01T08:30:00'],
      ['002', 'Cefalù', 'surgical', null, NaN, null, null],
      ['003', null, null, 'emergency', NaN, 'short', '1959-12-31T23:59:59'],
      ['004', 'Forlì', 'medical', 'emergency', 1e6, 'x', '2020-02-29'],
    ]);
    const uncounted = readFileSync(made(name));
    uncounted.writeInt32LE(-1, 80);
    expect(values(await readTable(uncounted))).toEqual(values(table));
  });

  test('"types" gives the codes behind the labels, and "missing" takes either', async () => {
    const sexes = async (options) => (await readTable(inputFile('clinic.sav'), options)).strings('sex').slice(0, 2);
    expect(await sexes({ types: { sex: 'numeric' } })).toEqual(['1', '2']);
    for (const code of [2, 'female']) expect(await sexes({ missing: { sex: [code] } })).toEqual(['male', null]);
  });

  test('text is decoded as the file says', async () => {
    const bytes = readFileSync(inputFile('clinic.sav'))
      .toString('latin1')
      .replace('\xe9\xfd\0\0', '\xe4\x04\0\0') // Code page 65001 becomes 1252.
      .replace('M\xc3\xa9ni\xc3\xa8re', 'M\xe9ni\xe8re  ');
    expect((await readTable(Buffer.from(bytes, 'latin1'))).strings('diagnosis_at_discharge')[1]).toBe('Ménière');
  });
});

describe('Arrow', () => {
  const { bool, dateDay, decimal, dictionary, float64, int64, timestamp, utf8 } = flechette;
  const columns = {
    id: [['007', '008', null], utf8()],
    count: [[1n, null, 3n], int64()],
    crp: [[1.5, null, -2], float64()],
    dose: [[12.34, -0.5, null], decimal(10, 2)],
    grade: [['1', '2', '1'], dictionary(utf8())],
    smoker: [[true, false, null], bool()],
    seen: [[new Date('2021-03-01'), null, new Date('1959-12-31')], dateDay()],
    drawn: [[new Date('2021-03-01T08:30:00Z'), null, null], timestamp(2)],
  };
  const entries = Object.entries(columns).map(([name, [cells, type]]) => [
    name,
    flechette.columnFromArray(cells, type, { maxBatchRows: 2 }),
  ]);
  const bytes = flechette.tableToIPC(flechette.tableFromColumns(entries), { format: 'stream' });

  test.each(
    Object.entries({
      'apache-arrow': () => arrow.tableFromIPC(bytes),
      flechette: () => flechette.tableFromIPC(bytes),
      'flechette with exact types': () =>
        flechette.tableFromIPC(bytes, { useBigInt: true, useDate: true, useDecimalInt: true }),
    }),
  )('a table of %s keeps its nulls, decimals, factors and dates', (_, open) => {
    expect(values(tableFromArrow(open()))).toEqual([
      ['007', 1, 1.5, 12.34, '1', 1, '2021-03-01', '2021-03-01T08:30:00'],
      ['008', NaN, NaN, -0.5, '2', 0, null, null],
      [null, 3, -2, NaN, '1', NaN, '1959-12-31', null],
    ]);
    expect(tableFromArrow(open(), { missing: { crp: [-2] } }).numbers('crp')[2]).toBeNaN();
  });

  test('a column of lists, and what is no Arrow table, are refused', () => {
    expectRefusal(() => tableFromArrow(flechette.tableFromArrays({ codes: [[1], [2, 3]] })), 'BAD_DATA', '"codes"');
    expectRefusal(() => tableFromArrow(bytes), 'BAD_OPTION', 'tableFromIPC');
  });
});
