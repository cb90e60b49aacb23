import { inspect } from 'node:util';
import * as dx from 'dxlearn';
import { renderCalculator, renderReport, toCsv, toJson } from 'dxlearn/report';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILT_IN_APPLIERS } from '../../src/catalog/appliers.js';
import { EVERY_STEP } from '../support/every-step.js';
import { plantPatients, secretsIn } from '../support/planted.js';
import { expectRefusal } from '../support/refusal.js';
import { simulate } from '../support/simulate.js';

const NUMBERS = ['x0', 'x1', 'x2', 'x3', 'spike'];
const LABELS = ['kin', 'day', 'drug', 'snp'];

// Naming the features and their types gets past the guards of dataset, so that each step's own are tested.
function dataOf(records, features, group = false) {
  const table = dx.tableFromRows(records, { types: { kin: 'categorical', day: 'categorical' } });
  return dx.dataset(table, { outcome: 'outcome', features, group });
}

const viewsOf = (model) => [
  String(model),
  inspect(model, { depth: null }),
  JSON.stringify(model),
  JSON.stringify(model.schema),
];

/** The file of a model, or nothing where it is rightly refused. */
function fileOf(model) {
  try {
    return dx.saveModel(model);
  } catch (error) {
    if (error.code === 'HOLDS_PATIENTS' && /step (grnn|crossEntropyEncoder) /.test(error.message)) return '';
    throw error;
  }
}

// A step gets the most awkward columns that it accepts.
async function fitOnMost(recipe, records, group) {
  const sequence = recipe.kind === 'hydrophilicityEncoder' ? ['chain'] : [];
  for (const features of [
    [...NUMBERS, 'sparse', ...LABELS, ...sequence],
    [...NUMBERS, 'sparse'],
  ]) {
    try {
      return await dx.fit(recipe, dataOf(records, features, group));
    } catch (error) {
      if (!['NOT_NUMERIC', 'MISSING_VALUE'].includes(error.code)) throw error;
    }
  }
  return dx.fit(recipe, dataOf(records, NUMBERS, group));
}

test('the search finds a value or a text that a step keeps', async () => {
  const planted = plantPatients();
  const keep = dx.defineStep({
    kind: 'acme/keep',
    usesOutcome: false,
    fit: ({ table }) => ({ value: table.numbers('x1').slice(3, 4), text: table.strings('drug')[0].toUpperCase() }),
    apply: (_, table) => table,
  });
  const file = dx.saveModel(await dx.fit(keep(), dataOf(planted.records, ['x1', 'drug'])));
  expect(secretsIn(file, planted)).toEqual([planted.records[3].x1, planted.records[0].drug]);
});

test('every built-in kind of step is searched', () => {
  expect(Object.keys(EVERY_STEP).sort()).toEqual(BUILT_IN_APPLIERS.map(({ kind }) => kind).sort());
});

const variants = [
  dx.impute({ method: 'mean', indicators: true }),
  dx.rankTransform(),
  dx.oneHot({ columns: ['x0', ...LABELS] }),
  dx.ordinalEncoder({ columns: ['x0', ...LABELS] }),
  dx.quantileBins({ bins: 200 }),
  dx.pipeline(dx.impute(), dx.oneHot(), dx.rangeScale(), dx.logisticRegression({ decay: 1 })),
];

test.each([...Object.values(EVERY_STEP), ...variants])(
  'no patient is in the file or the views of $kind',
  async (recipe) => {
    const holdsNone = async (seed, count) => {
      const planted = plantPatients({ seed, count });
      const model = await fitOnMost(recipe, planted.records);
      expect(secretsIn([fileOf(model), ...viewsOf(model)].join('\n'), planted)).toEqual([]);
    };
    await fc.assert(fc.property(fc.nat(), fc.integer({ min: 45, max: 90 }), holdsNone), {
      numRuns: 2,
      endOnFailure: true,
    });
  },
);

test.each([...Object.values(EVERY_STEP), ...variants])(
  'five visits of one patient do not make a value common in $kind',
  async (recipe) => {
    const planted = plantPatients({ count: 41, visits: 5 });
    expect(secretsIn(fileOf(await fitOnMost(recipe, planted.records, 'who')), planted)).toEqual([]);
  },
);

test.each([
  [
    'chosen by dataset',
    (records) =>
      dx.dataset(
        records.map(({ chain, ...rest }) => rest),
        { outcome: 'outcome' },
      ),
  ],
  ['all named', (records) => dataOf(records, [...NUMBERS, 'sparse', ...LABELS, 'remark'])],
])('nothing that a default study hands over holds a patient, with the features %s', async (_, makeData) => {
  const planted = plantPatients({ count: 75 });
  const study = await dx.runStudy(makeData(planted.records), { folds: 3, repeats: 1 });
  const outputs = {
    model: dx.saveModel(study.model),
    study: dx.saveStudy(study),
    report: await renderReport(study),
    calculator: renderCalculator(study),
    json: toJson(study),
    csv: toCsv(study),
    stringified: JSON.stringify(study),
    printed: [String(study), ...viewsOf(study.model)].join('\n'),
  };
  const found = Object.entries(outputs).flatMap(([name, text]) =>
    secretsIn(text, planted).map((secret) => `${name}: ${secret}`),
  );
  expect(found).toEqual([]);
});

test('a view of a table, and a data set, write out nothing that they leave out', () => {
  const { records } = plantPatients();
  const table = dx.tableFromRows(records);
  const hidden = { numbers: records.slice(10).flatMap(({ x0, x1 }) => [x0, x1]), texts: records.map(({ who }) => who) };
  const view = table.filter((_, row) => row < 10).select(['x0', 'drug']);
  const data = dx.dataset(table, { outcome: 'outcome', features: ['x0'] }).take([0, 1, 2]);
  expect(JSON.parse(JSON.stringify(view))).toEqual(view.toRows());
  const deep = { depth: null, maxArrayLength: null, customInspect: false };
  for (const text of [JSON.stringify([view, data]), inspect([view, data, structuredClone(view), { ...view }], deep)])
    expect(secretsIn(text, hidden)).toEqual([]);
});

test('a GRNN is saved only on request, wherever it hides', async () => {
  const data = simulate();
  const hiding = dx.defineStep({
    kind: 'acme/hiding',
    usesOutcome: true,
    inner: () => [],
    fit: async (rows, _, context) => ({ deep: [{ model: await context.fit(dx.grnn(), rows) }] }),
    predict: ({ deep }, table, context) => dx.predictFitted(deep[0].model, table, context),
  });
  for (const recipe of [dx.grnn(), dx.recalibrate(dx.pipeline(dx.impute(), dx.grnn())), hiding()]) {
    const model = await dx.fit(recipe, data);
    expectRefusal(() => dx.saveModel(model), 'HOLDS_PATIENTS', 'grnn', 'allowTrainingRows');
    expect(JSON.stringify(model).length).toBeLessThan(1500);
    const loaded = dx.loadModel(dx.saveModel(model, { allowTrainingRows: true }), { steps: [hiding] });
    expect(loaded.predict(data)).toEqual(model.predict(data));
    expectRefusal(() => dx.saveModel(loaded), 'HOLDS_PATIENTS');
  }
});

test('a repeated identifier of a sequence file is named by its row, as the warning reaches the model', async () => {
  const { warnings } = await dx.readFasta(new TextEncoder().encode('>Ann\nMKVL\n>Bo\nMKIL\n>Ann\nMRVL\n'));
  expect(warnings).toMatchObject([{ code: 'REPEATED_ID', rows: [2] }]);
  expect(JSON.stringify(warnings)).not.toContain('Ann');
});
