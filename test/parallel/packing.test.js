import { dataset, tableFromMatrix } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { datasetFromParts } from '../../src/data/dataset.js';
import { createPacker, packData, parcelOf, unpackData } from '../../src/parallel/pack-data.js';
import { simulatePatients } from '../support/simulate.js';

const parcelled = async (data) => parcelOf('', await packData(data)).data;
const ROWS = 100;
const outcome = Array.from({ length: ROWS }, (_, row) => row % 2);
const valuesOf = (parcel) => unpackData(parcel.data).table.parts.blocks[0].values;

function wide(buffer = new ArrayBuffer(8 * ROWS * 2000)) {
  const flat = new Float64Array(buffer);
  for (let i = 0; i < flat.length; i++) flat[i] = i;
  return tableFromMatrix(flat, { rowCount: ROWS, order: 'columns' });
}

test('any view comes back as the same table', async () => {
  const patients = simulatePatients({ rows: 30 });
  const rows = fc.array(fc.nat(29), { minLength: 1 });
  await fc.assert(
    fc.property(rows, fc.shuffledSubarray([...patients.table.names]), async (taken, names) => {
      const view = datasetFromParts({ ...patients, table: patients.table.select(names) }).take(taken);
      const copy = unpackData(structuredClone(await parcelled(view)));
      expect([copy.table.names, copy.table.toRows(), copy.outcome]).toEqual([names, view.table.toRows(), view.outcome]);
    }),
  );
});

test('a few columns of a large table go alone', async () => {
  const parcel = await createPacker()(dataset(wide(), { outcome, features: ['x7', 'x1999'] }));
  expect(valuesOf(parcel).buffer.byteLength).toBe(8 * ROWS * 2);
  expect(unpackData(parcel.data).table.numbers('x1999')[3]).toBe(1999 * ROWS + 3);
});

test('a large table moves to shared memory once, for all its views', async () => {
  const [pack, data] = [createPacker(), dataset(wide(), { outcome, exclude: ['x0'] })];
  const [whole, part] = [await pack(data), await pack(data.take([5, 2]))];
  expect(valuesOf(whole).buffer).toBeInstanceOf(SharedArrayBuffer);
  for (const key of ['buffer', 'byteOffset', 'length']) expect(valuesOf(part)[key]).toBe(valuesOf(whole)[key]);
  expect([...unpackData(part.data).table.numbers('x1')]).toEqual([ROWS + 5, ROWS + 2]);
});

test('a table in shared memory is not copied at all', async () => {
  const buffer = new SharedArrayBuffer(8 * ROWS * 2000);
  expect(valuesOf(await createPacker()(dataset(wide(buffer), { outcome }))).buffer).toBe(buffer);
});

test('columns in one unit stay in one', async () => {
  const data = dataset(wide().select(['x0']), { outcome });
  const block = { kind: 'numeric', values: new Float64Array(2 * ROWS), height: ROWS, sharedScale: 'chain' };
  const { table } = unpackData(await parcelled({ ...data, table: data.table.withBlock(['a', 'b'], block) }));
  expect([0, 1, 2].map((position) => table.blockAt(position).sharedScale)).toEqual([undefined, 'chain', 'chain']);
});

test('rows without an outcome that cannot be made fail only the step that asks for them', async () => {
  const unlabelled = () => wide().select(['absent']);
  const copy = unpackData(await parcelled({ ...simulatePatients(), unlabelled }));
  expect(copy.unlabelled).toThrow('no column "absent"');
});

test('a parcel holds its cells as bare buffers, which Deno does not walk through', async () => {
  const { blocks } = (await parcelled(simulatePatients())).table;
  expect(new Set(blocks.map(({ values, codes }) => (values ?? codes)[0].constructor))).toEqual(
    new Set([SharedArrayBuffer]),
  );
});
