import { ardSelector, columnTests, dataset, fit, gaMlp, gaSelector, pdmSelector, pValueFilter } from 'dxlearn';
import { expect, test } from 'vitest';
import anova from '../../fixtures/f-tests.json' with { type: 'json' };
import { describeContract } from '../../support/contract.js';
import { expectClose } from '../../support/reference.js';
import { simulateSoftmax } from '../../support/several-classes.js';

const columns = ['strong', 'noise', 'gaps', 'lacking'];
const fourClasses = dataset(anova.rows, { outcome: 'class', classes: 'all' });
const cases = [
  ['plain', []],
  ['adjusted', ['age', 'site']],
];

describeContract(pValueFilter, { data: simulateSoftmax() });

test.each(cases)("the %s F test matches R's anova, also where a column lacks rows or a class", (name, covariates) => {
  const { f, classDf, df, pValue, t } = columnTests(fourClasses, { columns, covariates });
  const found = columns.map((_, i) => ({ f: f[i], classDf: classDf[i], df: df[i], pValue: pValue[i] }));
  expectClose(found, anova[name], { rel: 1e-9 });
  expect(t.every(Number.isNaN)).toBe(true);
});

test.each(cases)('the %s filter keeps the columns of the lowest of those p-values', async (name, covariates) => {
  const kept = async (options) =>
    (await fit(pValueFilter({ columns, covariates, ...options }), fourClasses)).step('pValueFilter').selected;
  const sorted = anova[name].map(({ pValue }) => pValue).sort((a, b) => a - b);
  for (const [rank, limit] of sorted.entries()) {
    const expected = columns.filter((_, i) => anova[name][i].pValue <= limit);
    expect(await kept({ alpha: limit * 1.0001 })).toEqual(expected);
    expect(await kept({ count: rank + 1 })).toEqual(expected);
  }
});

const search = { population: 12, generations: 5 };
test.each([ardSelector({ count: 2 }), pdmSelector(), gaSelector(search), gaMlp({ ...search, epochs: 50 })])(
  '$kind finds the two columns that tell three classes apart, in order or not',
  async (recipe) => {
    for (const shape of [{}, { ordered: true, logits: (x) => [x[1] - x[0], 0, x[0] - x[1]] }]) {
      const { selected } = (await fit(recipe, simulateSoftmax({ ...shape, rows: 240, columns: 5 }))).step(recipe.kind);
      expect(selected.slice(0, 2)).toEqual(['x0', 'x1']);
      expect(selected.length).toBeLessThan(5);
    }
  },
);
