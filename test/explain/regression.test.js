import * as dx from 'dxlearn';
import { oddsRatioPlot } from 'dxlearn/plot';
import { expect, test } from 'vitest';
import { expectClose } from '../support/reference.js';
import { expectRefusal } from '../support/refusal.js';
import { patients, R, records } from '../support/regression.js';

const { fit, interactions, likelihoodRatioTest, logisticRegression, oddsRatios, oneHot, pipeline, splines } = dx;
const features = ['age', 'crp', 'sex', 'smoking'];
const data = patients('sick', { features });
const behind = (steps, rows = data, options = {}) => fit(pipeline(...steps, logisticRegression(options)), rows);
const numbers = (rows) => rows.map(({ name, ...rest }) => rest);
const GLM = { rel: 1e-6 };
const pairs = [
  ['age', 'smoking'],
  ['age', 'crp'],
  ['sex', 'smoking'],
];

test.each([
  ['oneHot', [oneHot()]],
  ['dropFirst', [oneHot({ dropFirst: true })]],
  ['impute and standardize', [dx.impute(), oneHot(), dx.standardize()]],
  [
    'rangeScale and filters',
    [dx.rangeScale({ range: [0, 5] }), dx.missingFilter(), oneHot(), dx.varianceFilter({ count: 7 })],
  ],
])("behind %s, odds ratios are glm's, also once saved", async (_, steps) => {
  const model = dx.loadModel(dx.saveModel(await behind(steps)));
  const ratios = oddsRatios(model);
  const levels = ['sex=M vs F', 'smoking=former vs current', 'smoking=never vs current'];
  expect(ratios.map(({ term }) => term)).toEqual(['age', 'crp', ...levels]);
  expectClose(ratios, numbers(R.oddsRatios.main), GLM);
  const chosen = oddsRatios(model, { reference: { smoking: 'never' } });
  expect(chosen[3].term).toBe('smoking=current vs never');
  expectClose(chosen, numbers(R.oddsRatios.never), GLM);
});

test.each([
  ['alone', [interactions({ pairs })]],
  ['after oneHot and standardize', [oneHot(), dx.standardize(), interactions({ pairs })]],
])("interactions %s are glm's", async (_, steps) => {
  const ratios = oddsRatios(await behind(steps));
  const inR = (term) =>
    term
      .replace(/=| vs \w+/g, '')
      .split(' × ')
      .sort()
      .join();
  expect(ratios).toHaveLength(R.oddsRatios.products.length);
  for (const { name, ...expected } of R.oddsRatios.products)
    expectClose(
      ratios.find(({ term }) => inR(term) === name.split(':').sort().join()),
      expected,
      GLM,
      name,
    );
});

test("a spline's knots are compared with its first, in the column's own units", async () => {
  const rows = patients('sick', { features: ['age', 'sex'] });
  const ratios = oddsRatios(await behind([splines({ knots: R.splines.knots }), oneHot()], rows));
  expect(ratios.map(({ term }) => term)).toEqual(['age 50 vs 35', 'age 60 vs 35', 'age 75 vs 35', 'sex=M vs F']);
  expectClose(
    ratios.slice(0, 3).map(({ estimate }) => estimate),
    R.splines.ratios,
    GLM,
  );
});

test('more classes give a set for each, and ordered ones a single set', async () => {
  const unordered = oddsRatios(await behind([], patients('type')));
  expect(unordered.map(({ label }) => label)).toEqual([1, 1, 1, 2, 2, 2]);
  const expected = { logOddsRatio: R.multinomial.coefficients[7], standardError: R.multinomial.standardErrors[7] };
  expectClose(unordered[5], expected, { rel: 1e-5 });
  const graded = R.ordinal.slopes.map((logOddsRatio, j) => ({
    logOddsRatio,
    standardError: R.ordinal.standardErrors[j],
  }));
  expectClose(oddsRatios(await behind([], patients('grade'))), graded, { rel: 1e-5 });
});

test('a separated or repeated column has no ratio, and the others keep theirs', async () => {
  const table = patients('sick', { features: ['age', 'sex', 'marker'] }).table;
  const ratios = oddsRatios(
    await behind([oneHot()], { ...data, table: table.withColumn('copy', table.numbers('age')) }),
  );
  expect(ratios.filter(({ pValue }) => pValue > 0).map(({ term }) => term)).toEqual(['age', 'sex=M vs F']);
  expect(ratios.filter(({ estimate }) => Number.isNaN(estimate)).map(({ term }) => term)).toEqual(['marker', 'copy']);
});

test('a separated column has no ratio either where there are no p-values', async () => {
  const rows = patients('sick', { features: ['age', 'marker'] });
  const [age, marker] = oddsRatios(await behind([dx.pValueFilter({ count: 2 })], rows));
  expect([age.estimate > 0, marker.estimate]).toEqual([true, NaN]);
});

test('what cannot be read in own units is refused', async () => {
  const ranked = await behind([dx.rankTransform(), oneHot()]);
  expectRefusal(() => oddsRatios(ranked), 'BAD_RECIPE', '"age"', 'rankTransform');
  for (const recipe of [dx.lda(), dx.recalibrate(logisticRegression())]) {
    const model = await fit(recipe, patients());
    expectRefusal(() => oddsRatios(model), 'BAD_RECIPE', recipe.kind);
  }
  const model = await behind([oneHot()]);
  expectRefusal(() => oddsRatios(model, { reference: { sex: 'X' } }), 'BAD_OPTION', '"F", "M"');
  expectRefusal(() => oddsRatios(model, { reference: { age: 50 } }), 'BAD_OPTION', 'no such category');
});

const filter = dx.pValueFilter({ count: 2 });
const rebuild = dx.defineStep({
  kind: 'test/rebuild',
  usesOutcome: false,
  fit: () => ({}),
  apply: (_, table) => dx.tableFromRows(table.toRows()),
});

test.each([
  ['pValueFilter', pipeline(filter, logisticRegression())],
  ['pValueFilter', pipeline(pipeline(filter, dx.standardize()), rebuild(), dx.classWeights(logisticRegression()))],
  ['tune', dx.tune([logisticRegression(), logisticRegression({ decay: 1e6 })])],
  ['stack', dx.stack([logisticRegression(), logisticRegression({ decay: 1e6 })])],
])('after %s has read the outcome there is no p-value, and the reason is given', async (kind, recipe) => {
  const { pValues, noPValues } = (await fit(recipe, patients())).step('logisticRegression');
  expect(pValues.every(Number.isNaN)).toBe(true);
  expect(noPValues).toContain(`${kind} read the outcome`);
});

test('so too after a transformer fitted beforehand, unless it was fitted on other rows', async () => {
  const all = patients();
  const [first, second] = [0, 90].map((from) => all.take(Array.from({ length: 90 }, (_, i) => from + i)));
  const chooser = await fit(filter, first);
  const [own] = oddsRatios(await behind([], chooser.transform(first)));
  expect(own).toMatchObject({ lower: NaN, upper: NaN, pValue: NaN, reason: expect.stringContaining('pValueFilter') });
  expect(own.estimate).toBeGreaterThan(0);
  expect(oddsRatios(await behind([], chooser.transform(second)))[0].pValue).toBeGreaterThan(0);
});

test('wrappers that choose nothing keep the p-values', async () => {
  const recipe = pipeline(oneHot(), logisticRegression());
  expectClose(oddsRatios(await fit(dx.decisionThreshold(recipe), data)), numbers(R.oddsRatios.main), GLM);
  const weighted = await fit(dx.classWeights(recipe), data);
  expect(weighted.step('logisticRegression').errors).toBe('sandwich');
  expect(oddsRatios(weighted).every(({ pValue }) => pValue > 0)).toBe(true);
});

test('the equation, worked out as written, gives the probability', async () => {
  const model = await behind([dx.standardize(), splines({ columns: ['age'] }), oneHot(), interactions({ pairs })]);
  const [equation, ...curves] = dx.regressionEquation(model, { digits: 15, reference: { sex: 'M' } }).split('\n');
  for (const record of records.slice(0, 5)) {
    const values = { ...record };
    const factor = (text) => {
      const [, column, level] = text.match(/^\[(\w+) = (\w+)\]$/) ?? [];
      const [, knot] = text.match(/^max\(0, age - (.*)\)\^3$/) ?? [];
      return column ? values[column] === level : knot ? Math.max(0, values.age - knot) ** 3 : (values[text] ?? text);
    };
    const sum = (line) =>
      line
        .slice(line.indexOf('=') + 2)
        .replace(/ ([+-]) (?=[\d.e-]+ ×)/g, '|$1')
        .split('|')
        .reduce((total, term) => total + term.split(' × ').reduce((product, text) => product * factor(text), 1), 0);
    for (const line of curves) values[line.split(' ')[0]] = sum(line);
    expect(1 / (1 + Math.exp(-sum(equation)))).toBeCloseTo(model.predictOne(record).probability, 9);
  }
});

test("the likelihood ratio test is anova's", async () => {
  const smaller = await behind([oneHot()], patients('sick', { features: ['age', 'sex'] }));
  const larger = dx.loadModel(dx.saveModel(await behind([dx.standardize(), oneHot({ dropFirst: true })])));
  expectClose(likelihoodRatioTest(smaller, larger), R.anova, { rel: 1e-8 });
  const byAge = await behind([], patients('type', { features: ['age'] }));
  expectClose(likelihoodRatioTest(byAge, await behind([], patients('type'))), R.multinomial.test, { rel: 1e-6 });
});

test('it refuses models that are not nested, plain and on the same independent rows', async () => {
  const smaller = await behind([], patients('sick', { features: ['age'] }));
  const cases = [
    [smaller, 'BAD_RECIPE', 'adds nothing'],
    [await behind([], patients('sick', { features: ['crp', 'bmi'] })), 'BAD_RECIPE', 'term "age"'],
    [await behind([], patients(), { decay: 1 }), 'BAD_RECIPE', 'penalty'],
    [await behind([], patients(), { firth: true }), 'BAD_RECIPE', 'Firth'],
    [await behind([], patients('sick', { group: 'family' })), 'BAD_RECIPE', 'grouped'],
    [await behind([filter], patients()), 'BAD_RECIPE', 'read the outcome'],
    [await behind([], patients().take([...records.keys()].slice(1))), 'BAD_DATA', 'same rows'],
  ];
  for (const [larger, ...refusal] of cases) expectRefusal(() => likelihoodRatioTest(smaller, larger), ...refusal);
});

test('the table and the forest plot show each term with its interval', async () => {
  const model = await behind([oneHot()]);
  const { estimate, lower, upper } = R.oddsRatios.main[4];
  const shown = `${estimate.toPrecision(3)} (${lower.toPrecision(3)} to ${upper.toPrecision(3)})`;
  for (const text of [String(model), String(oddsRatios(model)), oddsRatioPlot(model).svg]) {
    expect(text).toContain('smoking=never vs current');
    expect(text).toContain(shown);
  }
  expect(oddsRatioPlot(await behind([oneHot()], data, { decay: 1 })).svg).not.toContain('NaN');
  expectRefusal(() => oddsRatioPlot([]), 'BAD_OPTION', 'oddsRatios');
});

test("a user's own step is read as a regression if it declares its estimates", async () => {
  const published = dx.defineStep({
    kind: 'acme/published',
    usesOutcome: false,
    fit: () => ({ slope: Math.log(1.05) }),
    predict: ({ slope }, table) => table.numbers('age').map((age) => 1 / (1 + Math.exp(3 - slope * age))),
    regression: ({ slope }) => ({
      columns: ['age'],
      factor: Float64Array.of(1),
      weights: Float64Array.of(slope),
      bias: -3,
      coefficients: Float64Array.of(-3, slope),
      logLik: NaN,
      separated: false,
      noPValues: 'the coefficients come from a paper',
    }),
  });
  const model = await fit(published(), data);
  expect(oddsRatios(model)).toMatchObject([{ term: 'age', estimate: expect.closeTo(1.05, 12) }]);
  expect(dx.regressionEquation(model, { digits: 3 })).toContain('-3 + 0.0488 × age');
});
