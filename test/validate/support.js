import { readFileSync } from 'node:fs';
import { dataset, defineStep } from 'dxlearn';
import { createRandom } from '../../src/core/random.js';
import { randomNormal } from '../support/simulate.js';

/** A file of test/fixtures/validation. The script of the same name made it. */
export const fixture = (name) =>
  JSON.parse(readFileSync(new URL(`../fixtures/validation/${name}.json`, import.meta.url), 'utf8'));

/** A model that learns nothing: its columns are the positive class's probability, or the odds of each class. */
export const given = defineStep({
  applier: {
    kind: 'test/given',
    predict: (_, table) =>
      table.toRows().flatMap((row) => {
        const odds = Object.values(row);
        return odds.length === 1 ? odds : odds.map((value) => value / odds.reduce((a, b) => a + b));
      }),
  },
  usesOutcome: false,
  targets: ['binary', 'multiclass', 'ordinal'],
  fit: () => ({}),
});

export const GRADES = ['none', 'mild', 'severe'];

/** Simulated patients of three grades, with one marker that rises with the grade and one that says nothing. */
export function gradedRecords(counts = [40, 30, 20], seed = 1) {
  const random = createRandom(`grades ${seed}`);
  return counts.flatMap((count, grade) =>
    Array.from({ length: count }, () => ({
      marker: 2 * grade + randomNormal(random),
      noise: randomNormal(random),
      grade: GRADES[grade],
    })),
  );
}

export const graded = (counts, options) =>
  dataset(gradedRecords(counts), { outcome: 'grade', classes: GRADES, ...options });
