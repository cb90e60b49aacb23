import { dataset, tableFromColumns } from 'dxlearn';
import { expect, test } from 'vitest';
import { expectRefusal, warningCodes } from '../support/refusal.js';

const withOutcome = (y, options) =>
  dataset(tableFromColumns({ x: y.map((_, row) => row), y }), { outcome: 'y', ...options });

test('the features are all but the outcome, the group and the excluded', () => {
  const table = tableFromColumns({ id: [1, 2], a: [3, 4], site: ['p', 'q'], b: [5, 6], y: [0, 1] });
  expect(dataset(table, { outcome: 'y', group: 'site', exclude: ['id'] }).table.names).toEqual(['a', 'b']);
  expect(dataset(table, { outcome: 'y', features: ['b', 'a'] }).table.names).toEqual(['b', 'a']);
  expectRefusal(() => dataset(table, { outcome: 'y', features: ['a', 'y'] }), 'LEAKAGE', '"y"');
  expectRefusal(() => dataset(table, { outcome: 'y', exclude: ['ID'] }), 'MISSING_COLUMN', 'Did you mean "id"');
});

test.each([
  [[0, 1, 1], undefined, [0, 1, 1]],
  [[true, false, true], undefined, [1, 0, 1]],
  [[true, false, true], false, [0, 1, 0]],
  [['TRUE', 'FALSE', 'TRUE'], undefined, [1, 0, 1]],
  [[1, 2, 2], '2', [0, 1, 1]],
  [['case', 'case ', 'control'], 'case', [1, 1, 0]],
])('outcomes %j with positive %j are coded %j', (y, positive, coded) => {
  expect(Array.from(withOutcome(y, { positive }).outcome)).toEqual(coded);
  expect(
    Array.from(
      dataset(
        y.map((_, row) => [row]),
        { outcome: y, positive },
      ).outcome,
    ),
  ).toEqual(coded);
});

test.each([
  [['a', 'a'], 'a', 'two classes'],
  [['a', 'b', 'c'], 'a', 'againstRest'],
  [['case', 'Case ', 'control'], 'case', '"case" and "Case"'],
  [['Case', 'control', 'case', 'case'], 'case', '"Case" (in 1 row, first at row index 0)'],
  [['case', 'control'], 'Case', 'No row has the outcome "Case"'],
  [[1, 2], undefined, '"positive"'],
])('outcomes %j with positive %j are refused', (y, positive, part) => {
  expectRefusal(() => withOutcome(y, { positive }), 'BAD_OUTCOME', part);
});

test('three classes pass as one against the rest, if asked', () => {
  const data = withOutcome(['a', 'b', 'c'], { positive: 'b', againstRest: true });
  expect([Array.from(data.outcome), data.labels]).toEqual([[0, 1, 0], { negative: 'not b', positive: 'b' }]);
});

test('rows with no outcome are left out, counted and reported', () => {
  const data = withOutcome(['a', null, 'b', 'NA'], { positive: 'a' });
  expect([data.table.numbers('x'), data.unlabelled().numbers('x')].map((x) => Array.from(x))).toEqual([
    [0, 2],
    [1, 3],
  ]);
  expect(warningCodes(data)).toEqual(['NO_OUTCOME']);
  expect(data.warnings[0].message).toContain('2 rows');
});

test('take keeps features, outcomes and groups together', () => {
  const taken = withOutcome([0, 1, 1], { group: ['p', 'q', 'p'] }).take([2, 1]);
  expect([taken.table.numbers('x'), taken.outcome, taken.group].map((x) => Array.from(x))).toEqual([
    [2, 1],
    [1, 1],
    [0, 1],
  ]);
});

test('a missing group, and arrays of the wrong length, are refused', () => {
  expectRefusal(() => withOutcome([0, 1], { group: ['p', null] }), 'BAD_DATA', 'row index 1');
  expectRefusal(() => dataset([[1], [2]], { outcome: [0, 1, 1] }), 'BAD_DATA', '3 values for 2 rows');
  expectRefusal(() => dataset(Promise.resolve(), { outcome: 'y' }), 'BAD_OPTION', 'await');
});

test('patients with several rows and no group are warned of, even if their column is excluded', () => {
  const visits = Array.from({ length: 20 }, (_, row) => ({ patient_id: `p${row >> 1}`, x: row, y: (row >> 1) % 2 }));
  expect(warningCodes(dataset(visits, { outcome: 'y', exclude: ['patient_id'] }))).toEqual(['REPEATED_PATIENTS']);
  expect(warningCodes(dataset(visits, { outcome: 'y', group: 'patient_id' }))).toEqual([]);
  expectRefusal(() => withOutcome([0, 1], { group: ['p', 'NA'] }), 'BAD_DATA', 'row index 1');
});

test('a column left out is known by its shape to name patients; a measurement that the outcome was cut from is not', () => {
  const rows = Array.from({ length: 240 }, (_, row) => {
    const [patient, glucose] = [(row * 7) % 80, 80 + ((row * 37) % 60)];
    return { key: `k${patient}`, k2: patient, glucose, x: row, byPatient: patient % 3 === 0, high: glucose > 110 };
  });
  const suspects = (outcome) =>
    dataset(rows, { outcome, features: ['x'] }).warnings.map(({ message }) => message.split('"')[1]);
  expect([suspects('byPatient'), suspects('high')]).toEqual([['key'], []]);
});
