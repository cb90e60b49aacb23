import { dataset, describeData, tableFromColumns } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';

const repeat = (counts) => Object.entries(counts).flatMap(([level, count]) => Array(count).fill(level));
const outcome = repeat({ control: 40, case: 20 });
const marker = Array.from({ length: 60 }, (_, row) => (row === 7 ? null : (row * row) / 10));
const describe = (columns, options) =>
  describeData(
    dataset(tableFromColumns(columns), { outcome, positive: 'case', features: Object.keys(columns) }),
    options,
  );

// In R: x <- (0:59)^2 / 10; x[8] <- NA; a <- na.omit(x[1:40]); b <- x[41:60]; then mean, sd and
// (mean(b) - mean(a)) / sqrt((var(a) + var(b)) / 2). For sex: (0.75 - 0.25) / sqrt(0.75 * 0.25).
test('means, counts and standardised differences match R', () => {
  const sex = [...repeat({ F: 10, M: 30 }), ...repeat({ F: 15, M: 5 })];
  const [rows, measured, female] = describe({ marker, sex }, { summary: 'mean' }).toRows();
  expect(rows).toMatchObject({ overall: '60', control: '40', case: '20' });
  expect(measured).toMatchObject({
    control: '52.5 (47.2)',
    case: '248 (58.6)',
    standardizedDifference: 3.679,
    missing: 1,
  });
  expect(female).toMatchObject({ level: 'F', control: '10 (25%)', case: '15 (75%)', standardizedDifference: 1.155 });
});

test('a measurement gives its median and quartiles, at any scale, and prints in full', () => {
  const steps = Array.from({ length: 60 }, (_, row) => row + 1);
  const table = describe({ steps, huge: steps.map((value) => value * 1e160) });
  const [, plain, huge] = table.toRows();
  expect(plain.case).toMatch(/^50\.5 \(45\.[78] to 55\.[23]\)$/);
  expect(huge.standardizedDifference).toBe(plain.standardizedDifference);
  expect(String(table)).toMatch(/steps +30\.5 \(15\.[78] to 45\.[23]\)/);
});

test('rare levels have no name, and a small count cannot be had by subtraction', () => {
  const job = [...repeat({ clerk: 21, nurse: 18, astronaut: 1 }), ...repeat({ clerk: 3, nurse: 17 })];
  const [, ...rows] = describe({ job }).toRows();
  expect(rows.map(({ level }) => level)).toEqual(['clerk', 'nurse', '(other)']);
  expect(rows.map((row) => [row.overall, row.control, row.case].map((cell) => cell.split(' ')[0]))).toEqual([
    ['~25', '~20', '<5'],
    ['~35', '~20', '~15'],
    ['<5', '<5', '0'],
  ]);
});

test('no count from one to four is ever shown', async () => {
  const levels = fc.array(fc.constantFrom('a', 'a', 'a', 'b', 'b', 'c', 'd'), { minLength: 60, maxLength: 60 });
  await fc.assert(
    fc.property(levels, (kind) => {
      const cells = describe({ kind, marker }, { columns: ['kind'] })
        .toRows()
        .flatMap((row) => [row.overall, row.control, row.case]);
      return cells.every((cell) => !/^~?[1-4] /.test(cell));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('three classes get a column each, and bare labels are named by their column', () => {
  const data = dataset(tableFromColumns({ marker, stage: repeat({ 1: 20, 2: 20, 3: 20 }) }), {
    outcome: 'stage',
    classes: 'all',
  });
  expect(describeData(data).names.slice(3, 7)).toEqual(['overall', 'stage = 1', 'stage = 2', 'stage = 3']);
});

test('a class of fewer than five patients adds nothing to a standardised difference', () => {
  const rows = Array.from({ length: 83 }, (_, i) => ({
    smokes: i >= 80 || i % 2 ? 'yes' : 'no',
    grade: i < 40 ? 'a' : i < 80 ? 'b' : 'c',
  }));
  const table = describeData(dataset(rows, { outcome: 'grade', classes: 'all' }));
  expect([...table.numbers('standardizedDifference').slice(1)]).toEqual([0, 0]);
});
