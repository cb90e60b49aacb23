// The contract suite must be able to fail: each of these steps breaks one rule, and no other.
import { defineStep, lda, predictFitted } from 'dxlearn';
import { stepContract } from 'dxlearn/testing';
import { expect, test } from 'vitest';

const sound = {
  kind: 'acme/share',
  usesOutcome: true,
  optionNames: [],
  fit: ({ outcome }) => ({ share: outcome.filter(Boolean).length / outcome.length }),
  predict: ({ share }, table) => new Float64Array(table.rowCount).fill(share),
};
const wrapping = {
  fit: async (data, _, context) => ({ models: [await context.fit(lda(), data), await context.fit(lda(), data)] }),
  predict: ({ models }, table, context) => predictFitted(models[0], table, context),
};

async function brokenRules(changes) {
  const broken = [];
  for (const { name, run } of stepContract(defineStep({ ...sound, ...changes })))
    await run().catch(() => broken.push(name));
  return broken;
}

test('a sound model and a sound wrapper pass', async () => {
  expect([await brokenRules({}), await brokenRules({ ...wrapping, plan: () => 2 })]).toEqual([[], []]);
});

test.each([
  ['as many fits as its plan', { plan: () => 2 }],
  ['as many fits as its plan', wrapping],
  ['as many fits as its plan', { ...wrapping, plan: () => 3 }],
  ['declares the fitted steps', { ...wrapping, plan: () => 2, inner: () => [] }],
  ['identical results', { fit: () => ({ share: Math.random() }) }],
  ['same answer alone', { predict: (_, table) => new Float64Array(table.rowCount).fill(1 / (1 + table.rowCount)) }],
  ['ignores the outcome', { usesOutcome: false, fit: ({ outcome }) => ({ share: outcome[0] }) }],
  ['kinds of outcome', { targets: ['binary', 'multiclass'] }],
  ['misspelt', { optionNames: undefined }],
])('a step that breaks "%s" fails that check', async (rule, changes) => {
  expect(await brokenRules(changes)).toEqual([expect.stringContaining(rule)]);
});

const doubling = {
  usesOutcome: false,
  fit: () => ({}),
  predict: undefined,
  apply: (_, table) =>
    table.withColumn(
      'a',
      table.numbers('a').map((value) => 2 * value),
    ),
};

test.each([
  ['inputs that it needs', { ...doubling, needs: (_, wanted) => wanted }],
  ['their formulas', { ...doubling, formula: (_, output) => output }],
  ['is transparent', { ...wrapping, plan: () => 2, transparent: true }],
])('a false declaration fails the check of "%s"', async (rule, changes) => {
  expect(await brokenRules(changes)).toEqual([expect.stringContaining(rule)]);
});

test('true declarations pass, also that of a state which gives a patient away', async () => {
  const formula = (_, output) => ({ product: [output], slope: output === 'a' ? 2 : 1 });
  expect(await brokenRules({ ...doubling, formula, discloses: () => 'exact ages. Round them' })).toEqual([]);
});

test.each(['schema', 'sheets'])("a failure quotes the error in the step's own %s", async (declaration) => {
  const faulty = () => {
    throw new TypeError('a slip');
  };
  const checks = stepContract(defineStep({ ...sound, [declaration]: faulty }));
  const { run } = checks.find(({ name }) => name.includes('saving'));
  await expect(run()).rejects.toMatchObject({ code: 'BAD_STEP', message: expect.stringContaining('a slip') });
});
