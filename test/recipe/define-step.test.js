// Steps written as a user would, with public names alone.
import {
  crossValidate,
  defineStep,
  fit,
  loadModel,
  logisticRegression,
  pipeline,
  predictFitted,
  saveModel,
} from 'dxlearn';
import { expect, test } from 'vitest';
import { describeContract } from '../support/contract.js';
import { expectRefusal, expectRejection } from '../support/refusal.js';
import { simulate } from '../support/simulate.js';

const clip = defineStep({
  kind: 'acme/clip',
  usesOutcome: false,
  optionNames: ['factor'],
  fit: ({ table }, { factor = 1 }) => ({
    names: table.names,
    tops: Float64Array.from(table.names, (name) => factor * Math.max(...table.numbers(name))),
  }),
  apply: ({ names, tops }, table) =>
    names.reduce(
      (result, name, j) =>
        result.withColumn(
          name,
          table.numbers(name).map((value) => Math.min(value, tops[j])),
        ),
      table,
    ),
});

const bagged = defineStep({
  kind: 'acme/bagged',
  usesOutcome: true,
  optionNames: ['model'],
  plan: () => 2,
  async fit(data, { model }, { random, fit: fitHere }) {
    const resample = () => data.take(Array.from(data.outcome, () => Math.floor(random() * data.rowCount)));
    return { models: [await fitHere(model, resample()), await fitHere(model, resample())] };
  },
  predict({ models }, table, context) {
    const [a, b] = models.map((model) => predictFitted(model, table, context));
    return a.map((p, row) => (p + b[row]) / 2);
  },
});

const data = simulate({ rows: 150 });
const inner = logisticRegression({ decay: 1 });
describeContract(clip, { options: { factor: 0.5 }, steps: [clip] });
describeContract(bagged, { options: { model: inner }, steps: [bagged] });

test('they cross-validate, and a saved model asks for their code', async () => {
  const recipe = pipeline(clip({ columns: ['x0'] }), bagged({ model: inner }));
  expect((await crossValidate(recipe, data)).metrics.auc.estimate).toBeGreaterThan(0.8);
  const model = await fit(recipe, data);
  expect(model.step('acme/clip').names).toEqual(['x0']);
  expectRefusal(() => loadModel(saveModel(model), { steps: [clip] }), 'UNKNOWN_STEP', 'acme/bagged', 'steps');
});

test('a step that breaks the contract is told how', async () => {
  const broken = (parts) => defineStep({ kind: 'acme/broken', usesOutcome: false, fit: () => ({}), ...parts });
  const same = (_, table) => table;
  expectRefusal(() => broken({ kind: 'log', apply: same }), 'BAD_OPTION', 'slash');
  expectRefusal(() => broken({}), 'BAD_OPTION', 'either');
  expectRefusal(() => broken({ apply: same })({ by: Math.log }), 'BAD_STEP', 'options of acme/broken');
  await expectRejection(fit(broken({ fit: () => new Map(), apply: same })(), data), 'BAD_STEP', 'a Map');
  await expectRejection(
    fit(pipeline(broken({ apply: (_, table) => table.take([0]) })(), inner), data),
    'BAD_STEP',
    '150 rows',
  );
  await expectRejection(
    crossValidate(broken({ predict: (_, table) => table.numbers('x0') })(), data),
    'BAD_STEP',
    'probability',
  );
});

test('a step cannot change the outcomes that the rest of the run sees', async () => {
  const careless = defineStep({
    kind: 'acme/careless',
    usesOutcome: true,
    fit: ({ outcome }) => outcome.sort()[0],
    apply: (_, table) => table,
  });
  const before = data.outcome.slice();
  await fit(careless(), data);
  expect(data.outcome).toEqual(before);
});

test('predictFitted refuses a model in place of a result of context.fit', () => {
  expectRefusal(() => predictFitted({}, {}), 'BAD_OPTION', 'context.fit');
});

test('an applier that stands apart is checked as a step in one piece is', () => {
  const define = (applier) => () =>
    defineStep({ applier: { apply: (_, table) => table, ...applier }, usesOutcome: false, fit: () => ({}) });
  expectRefusal(define({ kind: 'acme/rows', holdTrainingRows: true }), 'BAD_OPTION', 'holdTrainingRows');
  expectRefusal(define({}), 'BAD_OPTION', 'slash');
  expectRefusal(define({ kind: 'impute' }), 'BAD_OPTION', 'slash');
});
