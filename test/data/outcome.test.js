import { dataset, rowFlow } from 'dxlearn';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/refusal.js';

const withOutcome = (y, options) =>
  dataset(
    y.map((label, x) => ({ x, y: label })),
    { outcome: 'y', ...options },
  );
const coded = ({ classes, ordered, outcome }) => [classes, ordered, [...outcome]];

test('all classes are sorted, and listed ones keep their order', () => {
  const y = ['mild', 'severe', 'none', 'mild'];
  expect(coded(withOutcome(y, { classes: 'all' }))).toEqual([['mild', 'none', 'severe'], false, [0, 2, 1, 0]]);
  const classes = ['none', 'mild', 'severe'];
  expect(coded(withOutcome(y, { classes, ordered: true }))).toEqual([classes, true, [1, 2, 0, 1]]);
  expect(withOutcome([10, 2, 1], { classes: 'all' }).classes).toEqual([1, 2, 10]);
  expect(withOutcome([1, 2, 3], { classes: ['3', '2', '1'] }).classes).toEqual([3, 2, 1]);
});

test('two ordered classes are a binary outcome whose higher class is positive', () => {
  expect(coded(withOutcome(['high', 'low'], { classes: ['low', 'high'], ordered: true }))).toEqual([
    ['low', 'high'],
    false,
    [1, 0],
  ]);
});

test.each([
  [{}, 'BAD_OUTCOME', "classes: 'all'"],
  [{ classes: 'all', ordered: true }, 'BAD_OPTION', 'order'],
  [{ classes: ['a', 'b'] }, 'BAD_OUTCOME', 'lacks "c"'],
  [{ classes: ['a', 'b', 'c', 'a'] }, 'BAD_OUTCOME', 'twice'],
  [{ classes: ['a', 'b', 'd'] }, 'BAD_OUTCOME', '"d"'],
  [{ classes: 'all', positive: 'a' }, 'BAD_OPTION', 'positive'],
  [{ classes: 'all', negative: 'a' }, 'BAD_OPTION', 'negative'],
  [{ positive: 'a', negative: ['a', 'b'] }, 'BAD_OUTCOME', 'both'],
])('three classes with %j are refused', (options, code, part) => {
  expectRefusal(() => withOutcome(['a', 'b', 'c'], options), code, part);
});

test.each(['Unknown', 'not_done', 'INDETERMINATE', '-9', '999'])(
  '%s is no class until the user says so',
  (doubtful) => {
    const y = ['copd', 'asthma', doubtful, 'healthy'];
    const refusal = (option) => expect.objectContaining({ code: 'BAD_OUTCOME', column: 'y', option });
    expect(() => withOutcome(y, { positive: 'copd', againstRest: true })).toThrow(refusal('negative'));
    expect(() => withOutcome(y, { classes: 'all' })).toThrow(refusal('classes'));
    expect(rowFlow(withOutcome(y, { positive: 'copd', negative: ['asthma', 'healthy'] })).used).toBe(3);
    expect(coded(withOutcome(y, { positive: 'copd', negative: doubtful }))).toEqual([
      [doubtful, 'copd'],
      false,
      [1, 0],
    ]);
    expect([...withOutcome(y, { classes: ['healthy', 'asthma', 'copd'] }).outcome]).toEqual([2, 1, 0]);
  },
);

test('the wording of a survey’s questions is no patient', () => {
  const answers = Array.from({ length: 12 }, (_, row) => ({
    q: ['Yes', 'No'][row % 2],
    y: ['copd', 'asthma', 'well'][row % 3],
  }));
  const rows = [{ q: 'Do you smoke?', y: 'Diagnosis' }, ...answers];
  expectRefusal(
    () => dataset(rows, { outcome: 'y', positive: 'copd', againstRest: true }),
    'BAD_DATA',
    'second header',
  );
});
