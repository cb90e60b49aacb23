import { dataset, tableFromColumns, tableFromMatrix, tableFromRows } from 'dxlearn';
import * as fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/refusal.js';

const records = [
  { a: 1, b: 'x', c: 10 },
  { a: NaN, b: 'y', c: 20 },
  { a: 3, b: null, c: 30 },
  { a: 4, b: 'x', c: 40 },
];

test('every constructor gives the same table', () => {
  const rows = [
    [1, 2, 3],
    [4, 5, 6],
  ];
  const tables = [
    tableFromMatrix(rows),
    tableFromMatrix(new Matrix(rows)),
    tableFromMatrix(new Float64Array([1, 2, 3, 4, 5, 6]), { rowCount: 2, order: 'rows' }),
    tableFromMatrix(new Float64Array([1, 4, 2, 5, 3, 6]), { rowCount: 2, order: 'columns' }),
    tableFromColumns({ x0: [1, 4], x1: new Int32Array([2, 5]), x2: ['3', ' 6'] }),
  ];
  for (const table of tables)
    expect(table.toRows()).toEqual([
      { x0: 1, x1: 2, x2: 3 },
      { x0: 4, x1: 5, x2: 6 },
    ]);
});

test('any chain of views agrees with the same operations on records', async () => {
  const indices = fc.array(fc.nat(99), { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.property(fc.array(fc.tuple(indices, fc.constantFrom('a', 'd', 'e')), { maxLength: 4 }), (operations) => {
      let [table, rows] = [tableFromRows(records), records];
      for (const [picks, name] of operations) {
        const taken = picks.map((pick) => pick % rows.length);
        table = table.take(taken).withColumn(name, picks);
        table = table.select(table.names.toReversed());
        rows = taken.map((row, i) => ({ ...rows[row], [name]: picks[i] }));
      }
      expect(table.toRows()).toEqual(rows);
    }),
  );
});

test('filter sees each row as a record', () => {
  const table = tableFromRows(records);
  expect(table.filter((row) => row.b === 'x' && row.c > 10).toRows()).toEqual([records[3]]);
  expect(table.filter((row) => Object.values({ ...row }).includes(null)).toRows()).toEqual([records[2]]);
});

test('accessors return copies, and columns are copied on the way in', () => {
  const given = new Float64Array([1, 2]);
  const table = tableFromColumns({ given });
  table.numbers('given').fill(0);
  given.fill(0);
  expect(table.strings('given')).toEqual(['1', '2']);
});

test('a key that some records lack is missing there, whatever its name', () => {
  const table = tableFromRows([JSON.parse('{"__proto__": 1}'), { constructor: 2 }]);
  expect(table.names.map((name) => table.strings(name))).toEqual([
    ['1', null],
    [null, '2'],
  ]);
});

test('unequal rows, infinities, repeated names and bad indices are refused', () => {
  expectRefusal(() => tableFromMatrix([[1, 2], [3]]), 'BAD_DATA', 'Row index 1');
  expectRefusal(() => tableFromColumns({ a: [1, 2], b: [3] }), 'BAD_DATA', '"b"');
  expectRefusal(
    () =>
      tableFromMatrix([
        [1, 2],
        [3, Infinity],
      ]),
    'NOT_FINITE',
    '"x1"',
    'row index 1',
  );
  expectRefusal(() => tableFromRows(records).withColumn('d', [0, 0, 0, -Infinity]), 'NOT_FINITE', '"d"');
  expectRefusal(() => tableFromMatrix([[1, 2]], { names: ['a', 'a'] }), 'BAD_DATA', '"a"');
  expectRefusal(() => tableFromRows(records).select(['a', 'a']), 'BAD_DATA', '"a"');
  expectRefusal(() => tableFromRows(records).take([4]), 'BAD_DATA', '0 to 3');
  expectRefusal(() => tableFromRows(records).numbers('b'), 'NOT_NUMERIC', '"b"');
});

test('a stray word among numbers is refused as a feature, until its type is given', () => {
  const columns = { crp: [1.2, 'pending', 3, 4], y: [0, 1, 0, 1] };
  expectRefusal(() => dataset(tableFromColumns(columns), { outcome: 'y' }), 'MIXED_COLUMN', '"pending"', 'types');
  expect(
    dataset(tableFromColumns(columns, { types: { crp: 'categorical' } }), { outcome: 'y' }).table.kind('crp'),
  ).toBe('categorical');
});
