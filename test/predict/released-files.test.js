// Each fixture is a model file of a released format, with simulated patients and what it said of them. Never remake one.
import { readdirSync, readFileSync } from 'node:fs';
import { DxError, dataset, loadModel, predictFitted, saveModel, validateModel } from 'dxlearn';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILT_IN_APPLIERS } from '../../src/catalog/appliers.js';
import { checksumOf } from '../../src/predict/format.js';
import { expectClose } from '../support/reference.js';
import { expectRefusal } from '../support/refusal.js';

const folder = new URL('../fixtures/models/format-1/', import.meta.url);
const fixtures = readdirSync(folder).map((file) => ({
  kind: file.replace('.json', ''),
  ...JSON.parse(readFileSync(new URL(file, folder), 'utf8')),
}));

test('each of the 28 kinds of step that format 1 had is still built in', () => {
  expect(new Set(fixtures.map(({ kind }) => kind)).size).toBe(28);
  expect(BUILT_IN_APPLIERS.map(({ kind }) => kind)).toEqual(expect.arrayContaining(fixtures.map(({ kind }) => kind)));
});

test.each(fixtures)('a format 1 file with $kind predicts as it did', ({ file, patients, probability, label }) => {
  expectClose(loadModel(JSON.stringify(file)).predict(patients), { probability, label }, { abs: 1e-12 });
});

const slotsOf = (node) =>
  Object.keys(node).flatMap((key) => [[node, key], ...(node[key] instanceof Object ? slotsOf(node[key]) : [])]);

test.each(fixtures)(
  'any value put anywhere in $kind, under a right checksum, gives probabilities or a DxError',
  async ({ file, patients }) => {
    const values = fc.constantFrom(null, undefined, -1, 1e9, '', 'mlp', 'oneHot', [], {}, [[]], true);
    await fc.assert(
      fc.property(fc.nat(), values, (pick, value) => {
        const model = structuredClone(file.model);
        const slots = slotsOf(model);
        const [node, key] = slots[pick % slots.length];
        node[key] = value;
        try {
          const text = JSON.stringify({ ...file, model, checksum: checksumOf(JSON.parse(JSON.stringify(model))) });
          return loadModel(text).predict(patients).probability.every(Number.isFinite);
        } catch (error) {
          if (!(error instanceof DxError)) throw error;
        }
      }),
      { numRuns: 300 },
    );
  },
);

const whole = (name) => JSON.parse(readFileSync(new URL(`../whole/${name}.json`, folder), 'utf8'));
const wrapper = {
  kind: 'acme/wrapper',
  predict: ({ model }, table, context) => predictFitted(model, table, context),
};

test.each(['study', 'stack', 'wrapper'])(
  'a whole %s of format 1 predicts and labels as it did, also when saved again',
  (name) => {
    const { file, patients, probability, label, threshold } = whole(name);
    const model = loadModel(file, { steps: [wrapper] });
    const again = loadModel(saveModel(model, { allowTrainingRows: true }), { steps: [wrapper] });
    for (const each of [model, again])
      expectClose(
        { ...each.predict(patients), threshold: each.threshold },
        { probability, label, threshold },
        { abs: 1e-12 },
      );
  },
);

test('a transformer of format 1 gives the same rows', () => {
  const { file, patients, rows } = whole('transformer');
  expect(loadModel(file).transform(patients).toRows()).toEqual(rows);
});

test('a format 1 model knows its levels, and is not saved again with patients in it', () => {
  const { file, patients } = whole('study');
  const model = loadModel(file);
  const shouting = patients.map((patient) => ({ ...patient, smoker: patient.smoker.toUpperCase() }));
  expect(model.predict(shouting)).toEqual(model.predict(patients));
  expectRefusal(() => saveModel(model), 'HOLDS_PATIENTS', 'rankTransform');
  expectRefusal(() => saveModel(loadModel(whole('stack').file)), 'HOLDS_PATIENTS', 'grnn');
});

const fixtureOf = (name) => fixtures.find(({ kind }) => kind === name);

test.each(['impute', 'oneHot', 'ordinalEncoder', 'rangeScale', 'quantileBins', 'crossEntropyEncoder'])(
  'a format 1 %s, which may hold what one patient had, is saved again only on request',
  (kind) => {
    const model = loadModel(fixtureOf(kind).file);
    expectRefusal(() => saveModel(model), 'HOLDS_PATIENTS', 'format 1');
    const again = loadModel(saveModel(model, { allowTrainingRows: true }));
    expectRefusal(() => saveModel(again), 'HOLDS_PATIENTS', 'format 1');
  },
);

const doubles = ({ base64 }) => [...new Float64Array(Uint8Array.from(Buffer.from(base64, 'base64')).buffer)];

test('a format 1 model is saved again without its exact extremes, or the cells that its warnings quoted', () => {
  const { file, patients, probability } = fixtureOf('lda');
  const model = { ...file.model, warnings: [{ code: 'REPEATED_ID', message: 'Some occur more than once: "MRN-77".' }] };
  const text = saveModel(loadModel({ ...file, model, checksum: checksumOf(model) }));
  const saved = [...text.matchAll(/"Float64Array","base64":"(.*?)"/g)].flatMap(([, base64]) => doubles({ base64 }));
  const extremes = [file.model.inputs.least, file.model.inputs.greatest].flatMap(doubles);
  expect(saved.length).toBeGreaterThan(extremes.length);
  expect(extremes.filter((extreme) => saved.includes(extreme))).toEqual([]);
  expect(text).not.toContain('MRN-77');
  expectClose(loadModel(text).predict(patients), { probability }, { abs: 1e-12 });
});

test.each([
  ['fine', (value) => value],
  ['large and whole', (value) => Math.round(1e5 * value)],
])('a format 1 model is not validated on a table that has its exact extremes, %s', (_, rescale) => {
  const { file, patients } = fixtureOf('lda');
  const { inputs } = file.model;
  const [least, greatest] = [inputs.least, inputs.greatest].map((end) => doubles(end).map(rescale));
  const plain = (end) => ({ $: 'Float64Array', base64: Buffer.from(Float64Array.from(end).buffer).toString('base64') });
  const contents = { ...file.model, inputs: { ...inputs, least: plain(least), greatest: plain(greatest) } };
  const model = loadModel({ ...file, model: contents, checksum: checksumOf(contents) });
  const validate = (rows) => {
    const records = rows.map((row, i) => ({ a: row[0], b: row[1], c: row[2], y: model.classes[i % 2] }));
    return validateModel(model, dataset(records, { outcome: 'y', positive: model.classes[1] }));
  };
  const inside = patients
    .map(({ a, b, c }) => [a, b, c].map(rescale))
    .filter((row) => row.every((value, i) => value > least[i] && value < greatest[i]));
  expectRefusal(() => validate([...inside, least, greatest]), 'LEAKAGE', 'trained on');
  expect(validate(inside).warnings.map(({ code }) => code)).not.toContain('LEAKAGE');
});
