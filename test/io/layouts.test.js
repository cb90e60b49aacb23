import { dataset, parseCsv, readBatches, readCsv, readSeriesMatrix, readTable } from 'dxlearn';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inputFile } from '../support/inputs.js';
import { expectRefusal, expectRejection, warningCodes } from '../support/refusal.js';

const values = (table) => table.toRows().map(Object.values);
const numbers = (table, name) => Array.from(table.numbers(name));
const read = (name, options) => readCsv(inputFile(name), options);
const refusal = (call) =>
  Promise.resolve()
    .then(call)
    .then(
      () => ({}),
      (error) => error,
    );
const clean = parseCsv('id,age,crp,y\na,54,3.2,0\nb,61,8.9,1\nc,47,1.1,0').toRows();

describe('lines and delimiters', () => {
  test('a title of two cells is not the header of a transposed table', () => {
    const table = parseCsv('Run,2021,\ngene,101,102\ng1,1,2\ng2,3,4', { transpose: true });
    expect(table.toRows()[0]).toEqual({ sample: '101', g1: 1, g2: 3 });
  });

  test('JSON is refused by name', async () => {
    expect((await refusal(() => readTable(new Blob(['[{"a":1,"b":2},\n{"a":3,"b":4}]'])))).message).toMatch(/is JSON/);
  });

  test.each(['cr-line-ends.csv', 'space-delimited.txt'])('%s is the clean table', async (name) => {
    expect((await read(name)).toRows()).toEqual(clean);
  });

  test.each(
    Object.entries({
      'mixed line ends': 'id,age,crp,y\r\na,54,3.2,0\rb,61,8.9,1\r\r\nc,47,1.1,0\n',
      "R's default": '"id" "age" "crp" "y"\n"a" 54 3.2 0\n"b" 61 8.9 1\n"c" 47 1.1 0',
      'aligned decimal commas': 'Simulated\n  id age crp y\n   a  54 3,2 0\n   b  61 8,9 1\n   c  47 1,1 0',
      'a band of headings': 'id,Measured,,y\n,age,crp,\na,54,3.2,0\nb,61,8.9,1\nc,47,1.1,0',
      'a sparse band': 'Patient,,Results,\nid,age,crp,y\na,54,3.2,0\nb,61,8.9,1\nc,47,1.1,0',
      'a repeated band': 'Patient,Patient,Results,Results\nid,age,crp,y\na,54,3.2,0\nb,61,8.9,1\nc,47,1.1,0',
      'a title as wide as the table': 'Site:,Leeds,Year,2021\nid,age,crp,y\na,54,3.2,0\nb,61,8.9,1\nc,47,1.1,0',
      'commas in its title': 'Audit, ward two, Leeds, simulated\n\nid,age,crp,y\na,54,3.2,0\nb,61,8.9,1\nc,47,1.1,0',
      'commas in a comment': '# one, two, three, four\n# more\nid,age,crp,y\na,54,3.2,0\nb,61,8.9,1\nc,47,1.1,0',
      'a row of units': 'id,age,crp,y\n,years,mg/L,\na,54,3.2,0\nb,61,8.9,1\nc,47,1.1,0',
      'a row of dashes': 'id,age,crp,y\n,-,-,\na,54,3.2,0\nb,61,8.9,1\nc,47,1.1,0',
      'a header that comes again': 'id,age,crp,y\na,54,3.2,0\nid,age,crp,y\nb,61,8.9,1\nc,47,1.1,0',
      'a total and a note': 'id,age,crp,y\na,54,3.2,0\nb,61,8.9,1\nc,47,1.1,0\nTotal,162,13.2,1\n\nSource: the ward',
      'a spare delimiter on each row': 'id,age,crp,y\na,54,3.2,0,\nb,61,8.9,1,\nc,47,1.1,0,',
    }),
  )('a file with %s is the clean table', (_, text) => {
    expect(parseCsv(text).toRows()).toEqual(clean);
  });

  test('spaces inside one column do not cut it', () => {
    for (const text of ['full name\nAda Lee\nBo Chan', 'blood glucose\n5.4 mmol/L\n6.1 mmol/L'])
      expect(parseCsv(text).names).toHaveLength(1);
  });

  test('any text comes back from quotes, under any delimiter, however the stream is cut', () => {
    const cell = fc.string({ unit: fc.constantFrom(...'a,;|:\t"\\ \n\ré'), maxLength: 6 }).map((text) => `x${text}x`);
    const quote = (text) => `"${text.replaceAll('"', '""')}"`;
    const check = async (rows, delimiter, size) => {
      const bytes = Buffer.from([['a', 'b'], ...rows].map((row) => row.map(quote).join(delimiter)).join('\r\n'));
      async function* pieces() {
        for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
      }
      const table = await readCsv(pieces(), {
        delimiter,
        quotes: 'double',
        header: 1,
        skip: 0,
        types: { a: 'text', b: 'text' },
      });
      expect(values(table)).toEqual(rows.map((row) => row.map((text) => text.replace(/\r{1,2}\n/g, '\n'))));
    };
    const rows = fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 4 });
    return fc.assert(fc.property(rows, fc.constantFrom(...',;\t|:'), fc.integer({ min: 1, max: 9 }), check));
  });

  test('a gzip file of several members is read to its end', async () => {
    expect((await read('two-members.csv.gz')).strings('id')).toEqual(['a', 'b', 'c', 'd']);
  });

  test('the refusal of another encoding gives the option to paste, and an unknown label is refused', async () => {
    await expectRejection(read('windows-1252.csv'), 'BAD_ENCODING', "{ encoding: 'windows-1252' }");
    const table = await read('windows-1252.csv', { encoding: 'windows-1252' });
    expect([numbers(table, 'Größe'), table.strings('Befund')[1]]).toEqual([[170, 182], 'auffällig – links']);
    const wide = Buffer.from('\uFEFFid\tage\r\nä\t54', 'utf16le');
    await expectRejection(readTable(wide), 'BAD_ENCODING', "{ encoding: 'utf-16le' }");
    expect(values(await readTable(wide, { encoding: 'utf-16le' }))).toEqual([['ä', 54]]);
    await expectRejection(read('windows-1252.csv', { encoding: 'ansi' }), 'BAD_OPTION', 'encoding');
  });
});

describe('quotes', () => {
  test("R's backslashes are read, and a path that ends in one is left alone", async () => {
    expect((await read('backslash-quotes.csv')).strings('note')).toEqual([
      'said "dizzy", then fell',
      'scar of 2"',
      'none',
    ]);
    expect(values(parseCsv('id,folder,x\na,"C:\\scans\\",1'))).toEqual([['a', 'C:\\scans\\', 1]]);
  });

  test('two stray quotes never merge patients', async () => {
    expect(await refusal(() => read('stray-quotes.csv'))).toMatchObject({
      code: 'BAD_FILE',
      line: 2,
      option: 'quotes',
    });
    expect(numbers(await read('stray-quotes.csv', { quotes: 'none' }), 'crp')).toEqual([3.2, 8.9, 1.1, 12.4, 2]);
    for (const text of ['id,note,x\na,",1\nb,",2', 'id,note,x\na,"mild,1\nb,2" wide,2', 'id,x,note\na,1,"mild\nb,2,2"'])
      expectRefusal(() => parseCsv(text), 'BAD_FILE', 'Line 2', 'quotes');
  });

  test('a note of several lines is one cell, and a quote opens only after the delimiter in use', () => {
    expect(parseCsv('id,note,x\na,"fell,\nthen\nrose",1\nb,none,2').strings('note')).toEqual([
      'fell,\nthen\nrose',
      'none',
    ]);
    expect(parseCsv('id;note;x\na;pain,"sharp;1\nb;none;2').rowCount).toBe(2);
  });
});

describe('headers', () => {
  test('row names with an empty last column are refused until "rowNames" settles them', async () => {
    expect(await refusal(() => read('r-row-names.tsv'))).toMatchObject({ column: 'age', line: 2, option: 'rowNames' });
    const table = await read('r-row-names.tsv', { rowNames: true });
    expect([table.strings('column_1'), numbers(table, 'age'), table.strings('note')]).toEqual([
      [...'abcd'],
      [54, 61, 47, 70],
      [null, null, null, null],
    ]);
    expect((await read('r-row-names.tsv', { rowNames: false })).strings('age')).toEqual([...'abcd']);
    expect(numbers(parseCsv('"age"\t"note"\n"1"\t54\t\n"2"\t61\t'), 'age')).toEqual([54, 61]);
  });

  test('a title above numeric sample names is no header', async () => {
    expect((await read('title-numeric-ids.csv', { transpose: true })).toRows()).toEqual([
      { sample: '101', g1: 5, g2: 6 },
      { sample: '102', g1: 3, g2: 8 },
      { sample: '103', g1: 0, g2: 1 },
    ]);
  });

  test("a survey's row of wordings is no patient, unless the user says so", async () => {
    const table = await read('second-header.csv');
    expect([
      dataset(table, { outcome: 'status', positive: 'copd', againstRest: true }).rowCount,
      table.warnings[0].line,
    ]).toEqual([40, 2]);
    expect((await read('second-header.csv', { header: 1 })).rowCount).toBe(41);
  });

  test('a row that may be either is refused, and a patient with stray words is kept', async () => {
    const rest = 'p2,61,8.9\np3,47,1.1\np4,50,2';
    const doubtful = `id,age,crp\nspare,unknown,haemolysed\n${rest}`;
    expect(await refusal(() => parseCsv(doubtful))).toMatchObject({ line: 2, column: 'age', option: 'header' });
    expect([1, 2].map((header) => parseCsv(doubtful, { header }).rowCount)).toEqual([4, 3]);
    expect(parseCsv(`id,age,crp\np1,unknown,haemolysed\n${rest}`).rowCount).toBe(4);
  });

  test("a survey tool's two extra header rows are found beside dates and identifiers", () => {
    const rows = Array.from({ length: 20 }, (_, row) => `2021-01-${10 + row},${30 + row},${row % 2 ? 'M' : 'F'}`);
    const headings = [
      'start,Q1,Q2',
      'Start Date,Your age,Your sex',
      '{ImportId:start},{ImportId:QID1},{ImportId:QID2}',
    ];
    expect(numbers(parseCsv([...headings, ...rows].join('\n')), 'Q1')).toEqual(rows.map((_, row) => 30 + row));
  });

  test('a band tells repeated names apart', () => {
    expect(parseCsv('id,Before,,After,\n,crp,esr,crp,esr\na,1,2,3,4\nb,5,6,7,8').names).toEqual([
      'id',
      'Before crp',
      'Before esr',
      'After crp',
      'After esr',
    ]);
  });

  test('a last patient or feature that only sounds like a total stays', () => {
    expect(parseCsv('initials,age\nAB,54\nSD,47').rowCount).toBe(2);
    expect(parseCsv('test,a,b\nurea,5,6\nTotal protein,70,72', { transpose: true }).names).toHaveLength(3);
    expect(parseCsv('resection,age\npartial,54\npartial,61\ntotal,47').rowCount).toBe(3);
  });

  test("a count matrix's annotations are no samples", () => {
    const text =
      '# featureCounts\nGeneid\tChr\tStart\tStrand\tLength\tlocus\ts1\ts2\ng1\t1\t100\t+\t900\tTP53\t5\t3\ng2\tX\t700\t-\t400\tXIST\t6\t8';
    expect(parseCsv(text, { transpose: true }).toRows()).toEqual([
      { sample: 's1', g1: 5, g2: 6 },
      { sample: 's2', g1: 3, g2: 8 },
    ]);
    expect(parseCsv('gene,gc,s1\ng1,0.4,5', { transpose: true, annotations: ['gc'] }).strings('sample')).toEqual([
      's1',
    ]);
  });
});

describe('decimal marks', () => {
  test('a column of lists does not turn thousands into decimals', async () => {
    const table = await read('thousands-and-lists.csv');
    expect([numbers(table, 'platelets'), table.strings('symptoms')]).toEqual([
      [250000, 181000, 97500, 402000],
      ['1,2', '2,3', '1', '1,3'],
    ]);
    for (const delimiter of ';\t') {
      const other = parseCsv('platelets|symptoms\n250,300|1,2\n181,451|2,3\n97,500|1,3'.replaceAll('|', delimiter));
      expect(other.names.map((name) => other.kind(name))).not.toContain('numeric');
    }
  });

  test('points separate thousands only in a file that shows it', () => {
    expect(numbers(parseCsv('a;b\n1.100,25;250.000'), 'b')).toEqual([250000]);
    expectRefusal(() => parseCsv('a;b\n0,25;7.352').numbers('b'), 'NOT_NUMERIC', 'decimal');
  });

  test("a column's own cells count before the file's", () => {
    expect(values(parseCsv('a;b\n1,5;2.25\n0,75;3.5'))).toEqual([
      [1.5, 2.25],
      [0.75, 3.5],
    ]);
  });
});

test('missing codes match by value, for every column or by column, in rows or transposed', () => {
  const byRow = 'sample,age,ferritin\na,999.0,999\nb,54,80';
  const byColumn = 'feature,a,b\nage,999.0,54\nferritin,999,80';
  for (const [text, transpose] of [
    [byRow, false],
    [byColumn, true],
  ]) {
    expect(values(parseCsv(text, { transpose, missing: { age: [999] } }))[0]).toEqual(['a', NaN, 999]);
    expect(values(parseCsv(text, { transpose, missing: ['999'] }))[0]).toEqual(['a', NaN, NaN]);
    expectRefusal(() => parseCsv(text, { transpose, missing: { Age: [999] } }), 'MISSING_COLUMN', 'age');
  }
});

describe('GEO', () => {
  const geo = (name, options) => readSeriesMatrix(inputFile(`geo-${name}.txt`), options);

  test('each channel has its own columns', async () => {
    const table = await geo('two-channels');
    expect(table.strings('tissue_ch2')).toEqual(['tumour', 'normal', 'normal', 'tumour']);
    expect(table.strings('tissue_ch1')).toEqual(['reference pool', 'reference pool', 'reference pool', null]);
  });

  test('the title and source are columns, and text with no key stays whole', async () => {
    expect((await geo('no-keys')).toRows()[0]).toEqual({
      sample: 'GSM1',
      characteristic: 'female',
      characteristic_2: 'age=54; drawn 08:30',
      title: 'case 1',
      source_name: 'blood, sepsis',
      p1: 0.1,
      p2: 1.1,
    });
  });

  test('a series with no values gives its samples, with a warning', async () => {
    const table = await geo('no-values', { missing: { age: [70] } });
    expect([table.strings('status'), numbers(table, 'age'), warningCodes(table)]).toEqual([
      ['case', 'control', 'case', 'control'],
      [54, 61, 47, NaN],
      ['NO_VALUES'],
    ]);
  });
});

describe('batches', () => {
  const lines = Array.from({ length: 500 }, (_, row) => `${row}.10;${row < 300 ? `${row},5` : row}`);
  const text = `Simulated\n\nid;crp\n${lines.join('\n')}\n`;
  async function collect(source, options) {
    const tables = [];
    for await (const table of readBatches(source, options)) tables.push(table);
    return tables;
  }

  test.each([7, 250, 500])('of %i rows together are the whole table', async (batchRows) => {
    const tables = await collect(new Blob([text]), { batchRows, keepText: (_, position) => position === 0 });
    expect(tables).toHaveLength(Math.ceil(500 / batchRows));
    expect(tables.flatMap((table) => table.toRows())).toEqual(parseCsv(text, { types: { id: 'text' } }).toRows());
    expect(tables.flatMap(warningCodes)).toEqual(['TITLE_SKIPPED']);
  });

  test("a fault in a late batch has the file's line", async () => {
    expect(await refusal(() => collect(new Blob([text, '1;2;3']), { batchRows: 100 }))).toMatchObject({ line: 504 });
  });

  test('an endless stream gives batches, and is closed when the loop stops', async () => {
    let isClosed = false;
    async function* endless() {
      try {
        yield Buffer.from('a,b\n');
        for (;;) yield Buffer.from('1,2\n'.repeat(1000));
      } finally {
        isClosed = true;
      }
    }
    for await (const table of readBatches(endless())) {
      expect(table.rowCount).toBe(10_000);
      break;
    }
    await expect.poll(() => isClosed).toBe(true);
  });

  test('a workbook is one batch', async () => {
    expect((await collect(inputFile('clinic.xlsx'))).map(({ rowCount }) => rowCount)).toEqual([4]);
  });
});

test('a file whose first lines misjudge its length is read whole, and a late word keeps the numbers before it', () => {
  for (const [early, late] of [
    [1e12, 1],
    [1, 1e12],
    [1, 1],
  ]) {
    const cells = Array.from({ length: 3000 }, (_, row) => (row < 300 ? early : late) + (row % 7));
    const table = parseCsv(`a,b,c\n${cells.map((cell) => `${cell},${-cell},${cell}`).join('\n')}\n1,-1,clotted`);
    expect([numbers(table, 'b'), table.strings('c')]).toEqual([
      [...cells, 1].map((cell) => -cell),
      [...cells.map(String), 'clotted'],
    ]);
  }
});
