import {
  dataset,
  defineStep,
  effectCurve,
  explain,
  fit,
  hydrophilicityEncoder,
  impute,
  loadModel,
  logisticRegression,
  mlp,
  oneHot,
  pipeline,
  saveModel,
} from 'dxlearn';
import { effectPlot, explanationPlot } from 'dxlearn/plot';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/refusal.js';
import { simulate, simulatePatients } from '../support/simulate.js';

const logit = (p) => Math.log(p / (1 - p));
const total = (values) => values.reduce((a, b) => a + b, 0);
const effectsOf = ({ contributions }) => Object.fromEntries(contributions.map(({ name, effect }) => [name, effect]));
const ordersOf = (names) =>
  names.length === 0
    ? [[]]
    : names.flatMap((name) => ordersOf(names.filter((other) => other !== name)).map((rest) => [name, ...rest]));

// The definition: each input's added log odds, averaged over every order, by the public predictOne alone.
function bruteForce(model, patient, reference, label) {
  const orders = ordersOf([...model.inputs]);
  const effects = Object.fromEntries(model.inputs.map((name) => [name, 0]));
  const logOdds = (record) => logit(model.predictOne(record).probabilities[label]);
  for (const order of orders) {
    const current = { ...reference };
    for (const name of order) {
      const before = logOdds(current);
      current[name] = patient[name];
      effects[name] += (logOdds(current) - before) / orders.length;
    }
  }
  return effects;
}

/** A user's model with given log odds. */
const modelOf = (data, logOdds) =>
  fit(
    defineStep({
      kind: 'test/given',
      usesOutcome: false,
      fit: () => ({}),
      predict: (_, table) => table.toRows().map((row) => 1 / (1 + Math.exp(-logOdds(Object.values(row))))),
    })(),
    data,
  );

const patients = simulatePatients();
const rows = patients.table.toRows();
const network = await fit(pipeline(impute(), oneHot(), mlp({ decay: 0.3, hidden: 4 })), patients);

test('the effects are the Shapley values of the definition, with a category as one input', async () => {
  await fc.assert(
    fc.property(
      fc.constantFrom(...rows),
      fc.constantFrom(...rows),
      fc.constantFrom(...network.classes),
      (patient, reference, label) => {
        const found = effectsOf(explain(network, patient, { reference, label }));
        const expected = bruteForce(network, patient, reference, label);
        expect(Object.keys(found).sort()).toEqual([...network.inputs].sort());
        for (const name of network.inputs) expect(found[name]).toBeCloseTo(expected[name], 9);
      },
    ),
    { numRuns: 15 },
  );
});

test("a regression's effects are its coefficients times the distance from the median patient", async () => {
  const data = simulate();
  const model = await fit(logisticRegression(), data);
  const [patient] = data.table.toRows();
  const { contributions, probability } = explain(loadModel(saveModel(model)), patient);
  expect(probability).toBe(model.predictOne(patient).probability);
  const { coefficients, columns } = model.step('logisticRegression');
  for (const { name, value, reference, effect } of contributions) {
    expect(effect).toBeCloseTo(coefficients[1 + columns.indexOf(name)] * (value - reference), 9);
    expect(Math.abs(data.table.numbers(name).filter((x) => x < reference).length / data.rowCount - 0.5)).toBeLessThan(
      0.05,
    );
  }
  const sizes = contributions.map(({ effect }) => Math.abs(effect));
  expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
});

test('sampled effects add up, repeat, give an unused input 0, and are exact for pairs', async () => {
  const data = simulate({ columns: 30 });
  const names = data.table.names;
  const model = await modelOf(data, (x) => (x[0] * x[1]) / 4 + total(x.slice(2, 29)) / 20);
  const zeros = Object.fromEntries(names.map((name) => [name, 0]));
  const [patient] = data.table.toRows();
  const explanation = explain(model, patient, { reference: zeros });
  const effects = effectsOf(explanation);
  expect([explanation.exact, effects[names[29]]]).toEqual([false, 0]);
  expect(effects[names[0]]).toBeCloseTo((patient[names[0]] * patient[names[1]]) / 8, 10);
  expect(explain(model, patient, { reference: zeros })).toEqual(explanation);

  const curved = await modelOf(data, (x) => Math.tanh(total(x) / 5) + Math.max(...x));
  const { probability, referenceProbability, contributions } = explain(curved, patient);
  expect(total(contributions.map(({ effect }) => effect))).toBeCloseTo(
    logit(probability) - logit(referenceProbability),
    10,
  );
});

test('of three classes it explains the likeliest, or the one asked for', async () => {
  const { table } = simulate({ columns: 3 });
  const outcome = table.toRows().map(
    (row) =>
      ['low', 'middle', 'high'][
        Object.values(row)
          .slice(0, 2)
          .filter((x) => x > 0).length
      ],
  );
  const model = await fit(logisticRegression({ decay: 1 }), dataset(table, { outcome, classes: 'all' }));
  const [patient, reference] = table.toRows();
  expect(explain(model, patient).label).toBe(model.predictOne(patient).label);
  const found = effectsOf(explain(model, patient, { reference, label: 'middle' }));
  for (const [name, effect] of Object.entries(bruteForce(model, patient, reference, 'middle')))
    expect(found[name]).toBeCloseTo(effect, 9);
  expectRefusal(() => explain(model, patient, { label: 'top' }), 'BAD_OPTION', 'no class "top"');
});

test('a sequence is one input, and needs a reference where gaps are not filled in', async () => {
  const records = Array.from({ length: 40 }, (_, i) => ({
    chain: Array.from({ length: 12 }, (_, j) => 'ARNDCQEGHILKMFPSTWYV'[(i * j + (i >> 2) + j) % 20]).join(''),
    ill: i % 2,
  }));
  const model = await fit(
    pipeline(hydrophilicityEncoder(), logisticRegression({ decay: 1 })),
    dataset(records, { outcome: 'ill' }),
  );
  expectRefusal(() => explain(model, records[0]), 'MISSING_VALUE', '"reference"');
  expect(explain(model, records[0], { reference: records[1] }).contributions.map(({ name }) => name)).toEqual([
    'chain',
  ]);
});

test('an effect curve gives what predictOne gives, and both figures are drawn', () => {
  const reference = rows.find((row) => !Object.values(row).some((value) => value === null || Number.isNaN(value)));
  for (const name of network.inputs) {
    const effect = effectCurve(network, name, { reference });
    expect(effect.probability).toEqual(
      effect.values.map((value) => network.predictOne({ ...reference, [name]: value }).probability),
    );
    expect(effectPlot(effect).svg).toContain(name);
  }
  expectRefusal(() => effectCurve(network, 'height'), 'MISSING_COLUMN');
  const explanation = explain(network, rows[0]);
  expect(explanationPlot(explanation).svg).toContain(`${explanation.contributions[0].name} = `);
  expect(String(explanation)).toContain('Effect on the log odds');
});

test('a misspelt name or level in the reference is refused, and a patient with a new level is warned of', async () => {
  const { table, outcome } = simulate({ columns: 2 });
  const records = table.toRows().map((row, i) => ({ ...row, smoking: ['never', 'former', 'current'][i % 3] }));
  const model = await fit(pipeline(oneHot(), logisticRegression({ decay: 1 })), dataset(records, { outcome }));
  const against = (reference) => () => explain(model, records[0], { reference });
  expectRefusal(against({ x0: 0, Smoking: 'never' }), 'MISSING_COLUMN', 'Did you mean "smoking"');
  expectRefusal(against({ smoking: 'nevr' }), 'BAD_OPTION', '"nevr"');
  expect(against({ smoking: 'Never', ward: 3 })().warnings).toEqual([]);
  expect(explain(model, { ...records[0], smoking: 'nevr' }).warnings.map(({ code }) => code)).toEqual(['NEW_LEVEL']);
});
