import { stratifiedFolds } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/refusal.js';

const outcomeOf = (positives, negatives) => [...new Array(positives).fill(1), ...new Array(negatives).fill(0)];
const spread = (counts) => Math.max(...counts) - Math.min(...counts);

test('folds test each row once, and differ by at most one row of each class and in all', async () => {
  const count = fc.integer({ min: 10, max: 60 });
  await fc.assert(
    fc.property(count, count, fc.integer({ min: 2, max: 10 }), fc.nat(), (positives, negatives, folds, seed) => {
      const outcome = outcomeOf(positives, negatives);
      const made = stratifiedFolds(outcome, { folds, seed });
      expect(made.flatMap(({ test }) => [...test]).sort((a, b) => a - b)).toEqual([...outcome.keys()]);
      for (const { train, test } of made) expect(new Set([...train, ...test]).size).toBe(train.length + test.length);
      for (const labels of [[0], [1], [0, 1]]) {
        expect(
          spread(made.map(({ test }) => test.filter((row) => labels.includes(outcome[row])).length)),
        ).toBeLessThanOrEqual(1);
      }
    }),
  );
});

test('groups stay whole, and every fold still holds both classes', async () => {
  const rows = fc.array(fc.tuple(fc.nat(1), fc.nat(14)), { minLength: 12, maxLength: 60 });
  await fc.assert(
    fc.property(rows, fc.nat(), (pairs, seed) => {
      const [outcome, group] = [0, 1].map((part) => pairs.map((pair) => pair[part]));
      fc.pre([0, 1].every((label) => new Set(group.filter((_, row) => outcome[row] === label)).size >= 2));
      for (const { train, test } of stratifiedFolds(outcome, { group, seed })) {
        expect(test.some((row) => train.some((other) => group[other] === group[row]))).toBe(false);
        expect(new Set(Array.from(test, (row) => outcome[row])).size).toBe(2);
      }
    }),
    { numRuns: 300 },
  );
});

test('too many folds are refused with a count that works, and the default lowers itself', () => {
  expectRefusal(() => stratifiedFolds(outcomeOf(3, 30), { folds: 10 }), 'TOO_FEW_ROWS', '3 positive rows', 'to 3');
  expect(stratifiedFolds(outcomeOf(3, 30))).toHaveLength(3);
});
