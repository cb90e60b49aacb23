import { dataset, defineStep, lda, pipeline, runStudy } from 'dxlearn';
import { expect, test } from 'vitest';
import { simulate } from '../support/simulate.js';

test('a step that reads free text is never given a gap that the data lacks', async () => {
  const { table, outcome } = simulate();
  const note = Array.from(outcome, (_, row) => `seen on ward ${row}`);
  const lengthsOf = (rows) => rows.strings('note').map(({ length }) => length);
  const noteLength = defineStep({
    kind: 'test/note-length',
    usesOutcome: false,
    fit: () => ({}),
    apply: (_, rows) => rows.withColumn('note', lengthsOf(rows)),
  });
  const data = dataset(table.withColumn('note', note), { outcome, features: ['x0', 'note'] });
  const study = await runStudy(data, { folds: 3, repeats: 1, recipes: [pipeline(noteLength(), lda())] });
  expect(study.markers).toMatchObject([{ name: 'x0', effects: [] }]);
});
