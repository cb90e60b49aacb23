import Ajv from 'ajv/dist/2020.js';
import * as dx from 'dxlearn';
import { describe, expect, test } from 'vitest';
import { expectRefusal, expectRejection } from '../support/refusal.js';
import { simulate, simulatePatients } from '../support/simulate.js';

const patients = simulatePatients();
const ridge = dx.logisticRegression({ decay: 1 });
const cleaned = (last) => dx.pipeline(dx.impute(), dx.oneHot(), last);
const model = await dx.fit(cleaned(ridge), patients);
const patient = { crp: 4.2, platelets: 240_000, age: 51, genotype: 'AG' };
const validatorOf = ({ schema }) => new Ajv({ strict: true }).compile(JSON.parse(JSON.stringify(schema)));
const asJson = (table) => JSON.parse(JSON.stringify(table));

/** Reverses and overwrites all that can be reached, where that is allowed. */
function spoil(value) {
  if (typeof value !== 'object' || value === null) return;
  if (ArrayBuffer.isView(value)) return void value.fill(7);
  for (const [key, item] of Object.entries(value)) {
    spoil(item);
    Reflect.set(value, key, 'spoilt');
  }
}

describe('nothing that a user holds is the state itself', () => {
  test("a model is the same after all of its lists, states and answers, and its recipe's options, are spoilt", async () => {
    const levels = { genotype: ['GG', 'AG', 'AA'] };
    const inner = dx.tune([dx.pipeline(dx.pValueFilter({ count: 3 }), ridge), dx.lda()]);
    const fitted = await dx.fit(dx.pipeline(dx.ordinalEncoder({ levels }), dx.impute(), inner), patients);
    const snapshot = () => JSON.stringify([dx.saveModel(fitted), fitted, fitted.schema, fitted.predict(patients)]);
    const before = snapshot();
    fitted.features.sort();
    fitted.inputs.sort();
    for (const held of [fitted, fitted.step('tune'), fitted.predict(patients), fitted.predictOne(patient), levels])
      spoil(held);
    expect(snapshot()).toBe(before);
  });

  test('so is a table', () => {
    const table = dx.parseCsv('a,a,g\n2,1,x\n1,2,y\n');
    const before = JSON.stringify([table.names, table, table.warnings]);
    for (const held of [table.names, table.warnings, table.numbers('a'), table.strings('g'), table.toRows()])
      spoil(held);
    expect(JSON.stringify([table.names, table, table.warnings])).toBe(before);
  });

  test('a data set whose outcome was sorted in place is refused', async () => {
    const data = simulate();
    data.outcome.sort();
    await expectRejection(dx.fit(ridge, data), 'BAD_DATA', 'data.outcome', 'slice');
    expectRefusal(() => data.take([0]), 'BAD_DATA', 'changed in place');
  });
});

describe('model.schema', () => {
  test('a strict validator accepts the training patients, and refuses what predictOne does', () => {
    const accepts = validatorOf(model);
    expect(asJson(patients.table).every((row) => accepts(row))).toBe(true);
    expect(accepts({ ...patient, age: 95, note: 'ignored' })).toBe(true);
    const { age, ...lacking } = patient;
    for (const wrong of [
      lacking,
      { ...patient, age: 'old' },
      { ...patient, platelets: 240 },
      { ...patient, age: 612 },
    ]) {
      expect(accepts(wrong)).toBe(false);
      expect(() => model.predictOne(wrong)).toThrow(dx.DxError);
    }
    expect(model.schema.properties.genotype.enum).toEqual(['AA', 'AG', 'GG', null]);
    expect(model.schema.properties.age.description).toMatch(
      /^Usual range: \d0 to \d[05]\.$|^Usual range: \d5 to \d[05]\.$/,
    );
  });

  test('only an input that the recipe fills in may be null', async () => {
    const partly = await dx.fit(dx.pipeline(dx.impute({ columns: ['x2'] }), ridge), simulate());
    const types = Object.values(dx.loadModel(dx.saveModel(partly)).schema.properties).map(({ type }) => type);
    expect(types).toEqual(['number', 'number', ['number', 'null'], 'number']);
  });

  test('a yes or no is 0 or 1, and a category with rare levels stays open', async () => {
    const rows = Array.from({ length: 30 }, (_, i) => ({
      smokes: i % 3 === 0,
      drug: i < 2 ? 'rare' : 'ab'[i % 2],
      y: Number(i % 5 < 2),
    }));
    const { properties } = (await dx.fit(dx.pipeline(dx.oneHot(), ridge), dx.dataset(rows, { outcome: 'y' }))).schema;
    expect(properties).toEqual({
      smokes: { title: 'smokes', type: 'integer', enum: [0, 1] },
      drug: { title: 'drug', type: 'string', examples: ['a', 'b'] },
    });
  });
});

test('a model prints its classes, steps, threshold and inputs, and a regression its odds ratios', async () => {
  const text = String(await dx.fit(cleaned(dx.decisionThreshold(dx.logisticRegression(), { at: 0.3 })), patients));
  for (const part of [
    '"case" against "control" from 4 inputs',
    'impute → oneHot → decisionThreshold(logisticRegression)',
    'Threshold: 0.3',
    '"AA", "AG", "GG"',
    /odds ratio/i,
  ])
    expect(text).toMatch(part);
});

test.each([false, true])(
  'three classes go through the encoders, a file, a schema and JSON (ordered: %s)',
  async (ordered) => {
    const classes = ['none', 'mild', 'severe'];
    const outcome = Array.from(
      patients.table.numbers('platelets'),
      (value, row) => classes[row % 7 ? (value > 235e3) + (value > 265e3) : row % 3],
    );
    const data = dx.dataset(patients.table, { outcome, classes, ordered });
    const encoders = [
      dx.crossEntropyEncoder({ columns: ['age'] }),
      dx.quantileBins({ columns: ['crp'] }),
      dx.ordinalEncoder(),
      dx.rankTransform(),
    ];
    const fitted = await dx.fit(
      dx.pipeline(...encoders, dx.impute(), dx.rangeScale(), dx.mlp({ hidden: 2, decay: 0.3 })),
      data,
    );
    const loaded = dx.loadModel(JSON.parse(dx.saveModel(fitted)));
    const { label, probability, probabilities, risk } = loaded.predictOne({ ...patient, platelets: 320_000 });
    expect([label, Object.keys(probabilities), probability, risk]).toEqual([
      'severe',
      classes,
      probabilities.severe,
      probability,
    ]);
    expect(asJson(loaded.predict(data))).toEqual(asJson(fitted.predict(data)));
    expect([validatorOf(loaded)(patient), loaded.ordered]).toEqual([true, ordered]);
    expect(String(loaded)).not.toContain('Threshold');
  },
);

describe('thresholds and selections inside other steps', () => {
  const data = simulate();
  const cutAt = (at, recipe = ridge) => dx.decisionThreshold(recipe, { at });

  test('a wrapper of your own keeps the threshold of the model inside it, in its file and in the folds', async () => {
    const wrapper = dx.defineStep({
      kind: 'acme/wrapper',
      usesOutcome: true,
      fit: async (rows, _, context) => ({ model: await context.fit(cutAt(0.1), rows) }),
      predict: ({ model }, table, context) => dx.predictFitted(model, table, context),
    });
    const loaded = dx.loadModel(dx.saveModel(await dx.fit(wrapper(), data)), { steps: [wrapper] });
    expect([loaded.threshold, loaded.predict(data).label]).toEqual([
      0.1,
      (await dx.fit(cutAt(0.1), data)).predict(data).label,
    ]);
    const [wrapped, plain] = [await dx.crossValidate(wrapper(), data), await dx.crossValidate(cutAt(0.1), data)];
    expect(wrapped.confusion).toEqual(plain.confusion);
  });

  test('stack keeps a threshold that its members share, and refuses ones that differ', async () => {
    expect((await dx.fit(dx.stack([cutAt(0.2), cutAt(0.2, dx.lda())]), data)).threshold).toBe(0.2);
    await expectRejection(
      dx.fit(dx.stack([cutAt(0.2), cutAt(0.7, dx.lda())]), data),
      'BAD_RECIPE',
      'different thresholds',
    );
  });

  test("a stack's selection does not depend on the order of its members", async () => {
    const members = ['x0', 'x1'].map((name) =>
      dx.pipeline(dx.varianceFilter({ count: 1, columns: [name, 'x2', 'x3'] }), ridge),
    );
    const [forwards, backwards] = await Promise.all(
      [members, members.toReversed()].map((each) => dx.crossValidate(dx.stack(each), data)),
    );
    expect(forwards.selection).toEqual(backwards.selection);
    expect(JSON.stringify(forwards.selection)).toMatch('x0');
  });
});
