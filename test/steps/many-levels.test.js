import * as dx from 'dxlearn';
import { expect, test } from 'vitest';
import { expectRejection } from '../support/refusal.js';
import { simulate } from '../support/simulate.js';

function withCodes(rows, levels) {
  const { table, outcome } = simulate({ rows, columns: 2 });
  const code = Array.from({ length: rows }, (_, row) => `c${row % levels}`);
  return dx.dataset(table.withColumn('code', code), { outcome, features: ['x0', 'x1', 'code'], group: false });
}

test.each([200, 2000])(
  'a column of %i noise levels leaves a regression as it is without the column',
  async (levels) => {
    const data = withCodes(5000, levels);
    const ridge = dx.logisticRegression({ decay: 1 });
    const noisy = await dx.fit(dx.pipeline(dx.impute(), dx.oneHot(), ridge), data);
    const plain = await dx.fit(ridge, dx.dataset(data.table.drop(['code']), { outcome: data.outcome, group: false }));
    expect(noisy.predict(data).probability).toEqual(plain.predict(data).probability);
  },
);

test('a covariate of thousands of levels is refused by name', async () => {
  await expectRejection(
    dx.fit(dx.pValueFilter({ covariates: ['code'] }), withCodes(5000, 2000)),
    'TOO_LARGE',
    '"code"',
    '2000 levels',
  );
});
