import { dataset, runStudy } from 'dxlearn';
import { expect, test } from 'vitest';
import { simulate } from '../support/simulate.js';

// A data set reads 999 as a missing code, so 873 is what tries the baseline itself.
test.each([999, 873])(
  'one cell of %i in the strongest predictor neither sinks the baseline nor makes a gain',
  async (cell) => {
    const clean = simulate({ rows: 300, columns: 5, logOdds: (x) => 1.5 * x[0] + 0.5 * x[1] - 0.5 * x[2] });
    const wild = clean.table.numbers('x0').with(clean.outcome.indexOf(0), cell);
    const spoilt = dataset(clean.table.withColumn('x0', wild), { outcome: clean.outcome });
    const before = await runStudy(clean, { repeats: 1 });
    const after = await runStudy(spoilt, { repeats: 1 });
    expect(after.baseline.metrics.auc.estimate).toBeGreaterThan(before.baseline.metrics.auc.estimate - 0.015);
    expect(after.gain.auc.lower).toBeLessThan(0);
  },
);

test('the default model holds no training rows', async () => {
  const { model } = await runStudy(simulate({ logOdds: (x) => 4 * x[0] * x[1] }), { repeats: 1 });
  expect(model.steps.map(({ kind }) => kind)).not.toContain('grnn');
});
