import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { DxError, dataset, joinTables, parseCsv, readCsv, readFasta, readSeriesMatrix } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sharedData, testWithSharedData } from '../support/outside.js';
import { expectRefusal, expectRejection, warningCodes } from '../support/refusal.js';

const clean = 'id,crp,note,y\n007,1.5,"a, ""b""",1\n008,-20,plain,0\n009,,plain,1\n';
const rows = [
  { id: '007', crp: 1.5, note: 'a, "b"', y: 1 },
  { id: '008', crp: -20, note: 'plain', y: 0 },
  { id: '009', crp: NaN, note: 'plain', y: 1 },
];
const semicolons = 'id;crp;note;y\n007;1,5;"a, ""b""";1\n008;-20;plain;0\n009;;plain;1\n';

test.each(
  Object.entries({
    clean,
    semicolons,
    tabs: semicolons.replaceAll(';', '\t'),
    'a byte-order mark and CRLF': `\uFEFF${clean.replaceAll('\n', '\r\n')}`,
    'bare carriage returns': clean.replaceAll('\n', '\r'),
    'a title': `Study of 2024, final\n\n${clean}`,
    'a padded title': `Study;;;\n;;;\n${semicolons}`,
    'a separator line': `sep=;\n${semicolons}`,
    'blank rows': clean.replaceAll('\n', '\n,,,\n\n'),
    'padded cells': semicolons.replaceAll(';', ' ; '),
    'empty columns at the right': clean.replaceAll('\n', ',,\n'),
  }),
)('a file with %s gives the same table', (_, text) => {
  expect(parseCsv(text).toRows()).toEqual(rows);
});

test('every way to write missing is missing, and so are codes of your own', () => {
  const text = `x,y\n${['1', '', 'NA', 'N/A', 'NaN', '.', '#N/A', 'NULL', '-999'].map((cell) => `${cell},1`).join('\n')}`;
  expect(Array.from(parseCsv(text, { missing: ['-999'] }).numbers('x'))).toEqual([1, ...new Array(8).fill(NaN)]);
});

test.each(['haemolysed', 'Inf'])('%s among numbers is refused as a feature, with its line and the remedy', (stray) => {
  const text = `crp,y\n1.20,0\n\n${stray},1\n3,0\n`;
  expectRefusal(() => dataset(parseCsv(text), { outcome: 'y' }), 'MIXED_COLUMN', stray, 'line 4', 'types');
  expect(parseCsv(text).strings('crp')).toEqual(['1.20', stray, '3']);
  expect(Array.from(parseCsv(text, { types: { crp: 'numeric' } }).numbers('crp'))).toEqual([1.2, NaN, 3]);
});

test('1,234 is a number only where the file leaves no doubt', () => {
  expect(parseCsv('a,b\n"1,234",0.5\n').numbers('a')[0]).toBe(1234);
  expect(parseCsv('a;b\n1,234;0,5\n').numbers('a')[0]).toBe(1.234);
  expect(parseCsv('a;b\n1.234;1\n0,5;2\n').numbers('a')[0]).toBe(1234);
  for (const text of ['a,b\n"1,234",5\n', 'a;b\n1.234;5\n', 'a\tcodes\n7.352\t1,2\n7.401\t3\n'])
    expectRefusal(() => parseCsv(text).numbers('a'), 'NOT_NUMERIC', 'decimal');
  expect(parseCsv('a;b\n1,234;5\n', { decimal: ',' }).numbers('a')[0]).toBe(1.234);
});

test("repeated and empty names are made unique and reported, and R's row names are text", () => {
  const table = parseCsv('a,a,,a_2\n1,2,3,4\n');
  expect([table.names, warningCodes(table)]).toEqual([['a', 'a_3', 'column_3', 'a_2'], ['RENAMED']]);
  for (const header of ['"x","y"', '"","x","y"']) {
    expect(parseCsv(`${header}\n"1",5,6\n"2",7,8\n`).toRows()[1]).toEqual({ column_1: '2', x: 7, y: 8 });
  }
});

test('ragged lines, open quotes, a lacking header and an empty file are refused', () => {
  expectRefusal(() => parseCsv('a,b,c\n1,2,3\n4,5\n6,7,8'), 'BAD_FILE', 'Line 3', '2 cells');
  expectRefusal(() => parseCsv('a,b\n1,2\n4,5,6\n7,8'), 'BAD_FILE', 'Line 3');
  expectRefusal(() => parseCsv('a,b\n1,"2\n3,4'), 'BAD_FILE', 'Line 2', 'quote');
  expectRefusal(() => parseCsv('1,2\n3,4'), 'BAD_FILE', 'header');
  expectRefusal(() => parseCsv('\n'), 'BAD_FILE', 'empty');
  expect(parseCsv('1,2\n3,4', { header: false }).rowCount).toBe(2);
});

test('numbers come back with the bits they were written from, by rows or transposed', async () => {
  const number = fc
    .oneof(
      fc.double({ noNaN: true, min: -1e14, max: 1e14 }),
      fc.integer().map((value) => value / 1e4),
    )
    .map((value) => value + 0);
  await fc.assert(
    fc.property(fc.array(number, { minLength: 1, maxLength: 300, size: 'max' }), (values) => {
      expect(Array.from(parseCsv(`x,y\n${values.map((value) => `${value},1`).join('\n')}`).numbers('x'))).toEqual(
        values,
      );
      const table = parseCsv(`probe,s1,s2\n${values.map((value, i) => `p${i},1,${value}`).join('\n')}`, {
        transpose: true,
      });
      expect(Object.values(table.toRows()[1])).toEqual(['s2', ...values]);
    }),
  );
});

test("decimals of any length, with or without an exponent, are rounded as the engine's parser rounds them", async () => {
  const spelt = fc.stringMatching(/^-?[1-9]?\d\.\d{1,24}([eE][+-][0-2]\d)?$/, { size: 'max' });
  // Each lies exactly halfway between two doubles, or a last digit away.
  const ties = ['9007199254740993.0', '4503599627370497.5', '4503599627370496.50001', '2251799813685248.25'];
  await fc.assert(
    fc.property(fc.array(spelt, { minLength: 50, maxLength: 50 }), fc.boolean(), (some, hasCommas) => {
      const cells = [...some, ...ties];
      const text = `x;y\n${cells.map((cell) => `${hasCommas ? cell.replace('.', ',') : cell};1`).join('\n')}`;
      expect(Array.from(parseCsv(text).numbers('x'))).toEqual(cells.map(Number));
    }),
  );
});

test('decimal commas in quotes do not make a decimal mark of the commas between cells', () => {
  const expected = [
    { bmi: 22.5, age: 61, sex: 1 },
    { bmi: 30.1, age: 47, sex: 0 },
  ];
  for (const end of ['', ',']) {
    expect(parseCsv(`bmi,age,sex${end}\n"22,5",61,1${end}\n"30,1",47,0${end}`).toRows()).toEqual(expected);
  }
});

test('bytes read the same from a Blob, gzip, a trickling stream and a URL', async () => {
  const text = clean.replace('plain', '"é\nà"');
  async function* trickle() {
    for (const byte of gzipSync(text)) yield Uint8Array.of(byte);
  }
  const server = createServer((request, response) => response.writeHead(request.url === '/' ? 200 : 404).end(text));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${server.address().port}/`;
  try {
    for (const source of [new Blob([text]), gzipSync(text), trickle(), url])
      expect((await readCsv(source)).toRows()).toEqual(parseCsv(text).toRows());
    await expectRejection(readCsv(`${url}absent.csv`), 'UNREADABLE', '404');
  } finally {
    server.close();
  }
});

test('another encoding is refused by name, and read when given', async () => {
  const latin = Buffer.from('größe,y\n1,2\n', 'latin1');
  for (const bytes of [latin, Buffer.from(clean, 'utf16le')])
    await expectRejection(readCsv(bytes), 'BAD_ENCODING', 'encoding');
  expect((await readCsv(latin, { encoding: 'windows-1252' })).names[0]).toBe('größe');
});

test('a file that is absent, cut short or past a limit is refused', async () => {
  await expectRejection(readCsv('absent.csv'), 'UNREADABLE', 'absent.csv');
  await expectRejection(readCsv(gzipSync(clean).subarray(0, 40)), 'UNREADABLE', 'whole');
  await expectRejection(readCsv(gzipSync(clean), { maxBytes: 20 }), 'TOO_LARGE', 'maxBytes');
  await expectRejection(readCsv(new Blob([clean]), { maxCells: 8 }), 'TOO_LARGE', 'maxCells');
  await expectRejection(readCsv(gzipSync(Buffer.alloc(7e7, 'a'))), 'TOO_LARGE', 'Line 1');
});

const geo = [
  '!Series_title\t"A\rtitle"',
  '!Sample_characteristics_ch1\t"age: 31"\t"disease: MS\rcase"',
  '!Sample_characteristics_ch1\t"disease: control"\t""',
  '!series_matrix_table_begin',
  '"ID_REF"\t"GSM1"\t"GSM2"',
  '"cg1"\t0.25\tnull',
  '"007"\t\t1e-3',
  '!series_matrix_table_end\n',
].join('\n');
const fasta = '>ab1 heavy chain\r\nevql\nVX-?*\n\n>ab2\nQVQL\n';

test("GEO's characteristics are read cell by cell, and a file with no end marker is cut short", async () => {
  expect((await readSeriesMatrix(gzipSync(geo))).toRows()).toEqual([
    { sample: 'GSM1', age: 31, disease: 'control', cg1: 0.25, '007': NaN },
    { sample: 'GSM2', age: NaN, disease: 'MS\rcase', cg1: NaN, '007': 0.001 },
  ]);
  await expectRejection(readSeriesMatrix(new Blob([geo.slice(0, -32)])), 'BAD_FILE', 'cut short');
});

test('FASTA is joined and put in upper case; no header is refused; DNA is warned of', async () => {
  expect((await readFasta(new Blob([fasta]))).toRows()).toEqual([
    { id: 'ab1', description: 'heavy chain', sequence: 'EVQLVX-?' },
    { id: 'ab2', description: null, sequence: 'QVQL' },
  ]);
  await expectRejection(readFasta(new Blob(['\nEVQL\n'])), 'BAD_FILE', 'Line 2');
  expect(warningCodes(await readFasta(new Blob([`>a\n${'gattaca'.repeat(4)}`])))).toEqual(['NOT_PROTEIN']);
});

test('tables join by identifier, whatever their order', () => {
  const [heavy, light] = [parseCsv('id,sequence\na,H1\nb,H2\nc,H3'), parseCsv('id,sequence\nb,L2\na,L1')];
  expectRefusal(() => joinTables(heavy, light, { by: 'id' }), 'BAD_DATA', '"c"', 'dropUnmatched');
  const paired = joinTables(heavy, light, { by: 'id', suffixes: ['_heavy', '_light'], dropUnmatched: true });
  expect([paired.toRows()[1], warningCodes(paired)]).toEqual([
    { id: 'b', sequence_heavy: 'H2', sequence_light: 'L2' },
    ['UNMATCHED'],
  ]);
});

test.each([
  [readCsv, clean],
  [readCsv, semicolons],
  [(source) => readCsv(source, { transpose: true }), clean],
  [readSeriesMatrix, geo],
  [readFasta, fasta],
])('damaged input %# gives a whole table or a DxError', (read, text) => {
  const edit = fc.tuple(
    fc.nat(text.length),
    fc.nat(20),
    fc.constantFrom('', '"', '\n', ',', '\t', ';', '>', '\0', '9', '1e999', '\r'),
  );
  const survives = async (edits) => {
    const damaged = edits.reduce(
      (current, [at, cut, put]) => current.slice(0, at) + put + current.slice(at + cut),
      text,
    );
    const result = await read(new Blob([damaged])).catch((error) => error);
    if (result instanceof Error) return result instanceof DxError && result.code !== 'UNREADABLE';
    return result.toRows().every((row) => Object.values(row).every((cell) => cell !== undefined && cell !== Infinity));
  };
  return fc.assert(fc.property(fc.array(edit, { maxLength: 4 }), survives), { numRuns: 300 });
});

for (const [file, rowCount, width] of [
  ['alzheimer-csf', 333, 131],
  ['wdbc', 569, 31],
  ['nhanes-perio', 2133, 23],
  ['meningitis', 581, 22],
  ['coimbra', 116, 10],
  ['famuss', 1397, 348],
  ['nhanes-nutrients.gz', 5960, 51],
  ['ms-gse106648.gz', 279, 596],
  ['ra-gse42861.gz', 658, 514],
  ['all-leukaemia.gz', 79, 12630],
  ['mouse-iga', 480, 4],
]) {
  testWithSharedData(
    `${file} has its documented size, and reads the same as a European spreadsheet saves it`,
    async () => {
      const [name, packed] = file.split('.');
      const table = await readCsv(sharedData(`${name}/${name}.csv${packed ? '.gz' : ''}`));
      expect([table.rowCount, table.names.length, table.warnings]).toEqual([rowCount, width, []]);
      const part = table.select(table.names.slice(0, 400).filter((column) => table.kind(column) !== 'mixed'));
      const spell = (cell) =>
        typeof cell === 'string'
          ? `"${cell}"`
          : String(cell ?? NaN)
              .replace('NaN', '')
              .replace('.', ',');
      const lines = [part.names, ...part.toRows().map((row) => part.names.map((column) => row[column]))].map((cells) =>
        cells.map(spell).join(';'),
      );
      expect(JSON.stringify(parseCsv(`\uFEFF${lines.join('\r\n')}`).toRows()) === JSON.stringify(part.toRows())).toBe(
        true,
      );
    },
  );
}

testWithSharedData('the real GEO files behave', async () => {
  const read = (file) => readSeriesMatrix(sharedData(`geo-series-matrix/${file}`));
  const liver = await read('GSE14520-GPL571_series_matrix.txt.gz');
  expect([
    liver.rowCount,
    liver.names.length - 22_268,
    liver.strings('Tissue').filter((tissue) => tissue === 'Liver Tumor Tissue').length,
  ]).toEqual([43, 6, 22]);
  expect((await read('GSE41169_series_matrix_excerpt.txt')).toRows()[2]).toMatchObject({
    age: 65,
    'cancer type (icd-10)': 'C50',
    cg00000029: 0.3756035,
  });
  expect(warningCodes(await read('GSE159035_series_matrix.txt'))).toEqual(['NO_VALUES']);
});

test('one padded number does not make a measurement categorical, nor hide a stray', () => {
  const ages = Array.from({ length: 100 }, (_, row) => `${20 + (row % 30)},${row % 2}`);
  for (const lines of [
    ['07,1', ...ages],
    ['12,0', '00,1', 'old,0', '31,1'],
  ]) {
    expectRefusal(() => dataset(parseCsv(['age,y', ...lines].join('\n')), { outcome: 'y' }), 'MIXED_COLUMN', 'types');
  }
  expect(parseCsv(['age,y', '07,1', ...ages].join('\n'), { types: { age: 'numeric' } }).numbers('age')[0]).toBe(7);
});

test('a mixed column that is mended becomes numeric, and TRUE and FALSE are 1 and 0', () => {
  const table = parseCsv('crp,smoker\n1.2,TRUE\nhaemolysed,false\n3,NA\n');
  const mended = table.withColumn(
    'crp',
    table.strings('crp').map((text) => (text === 'haemolysed' ? '0.25' : text)),
  );
  expect(mended.toRows().map(Object.values)).toEqual([
    [1.2, 1],
    [0.25, 0],
    [3, NaN],
  ]);
});
