import { fit, interactions, oneHot, pipeline } from 'dxlearn';
import { expect, test } from 'vitest';
import { describeContract } from '../../support/contract.js';
import { expectRefusal, expectRejection } from '../../support/refusal.js';
import { patients } from '../../support/regression.js';

const data = patients('sick', { features: ['age', 'crp', 'sex'] });
const pairs = [
  ['age', 'sex'],
  ['age', 'crp'],
];

describeContract(interactions, { data, options: { pairs } });

test('it multiplies numbers and levels, before or after oneHot, and a gap stays a gap', async () => {
  const encode = oneHot({ dropFirst: true });
  for (const recipe of [
    interactions({ pairs }),
    pipeline(encode, interactions({ pairs: [...pairs, ['crp', 'age']] })),
  ]) {
    const rows = (await fit(recipe, data)).transform([{ age: 50, crp: null, sex: 'M' }]).toRows();
    expect(rows).toEqual([{ age: 50, crp: NaN, 'sex=M': 1, 'age:sex=M': 50, 'age:crp': NaN }]);
  }
});

test('bad pairs are refused', async () => {
  for (const options of [undefined, { pairs: ['age', 'sex'] }, { pairs: [['age']] }])
    expectRefusal(() => interactions(options), 'BAD_OPTION', 'pairs');
  await expectRejection(fit(interactions({ pairs: [['Age', 'sex']] }), data), 'MISSING_COLUMN', 'Did you mean "age"');
  await expectRejection(fit(interactions({ pairs: [['sex', 'sex']] }), data), 'BAD_OPTION', 'itself');
});
