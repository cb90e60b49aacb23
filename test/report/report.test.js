import * as dx from 'dxlearn';
import { workers } from 'dxlearn/parallel';
import { renderReport } from 'dxlearn/report';
import { expect, test } from 'vitest';
import { openPage, testWithBrowser } from '../support/browser.js';
import { expectRefusal, expectRejection } from '../support/refusal.js';
import { simulate } from '../support/simulate.js';

const decoded = (html) => html.replace(/&#(\d+);/g, (_, number) => String.fromCharCode(number));
const textOf = (html) =>
  decoded(html.replace(/<(style|svg).*?<\/\1>/gs, '').replace(/<[^>]+>/g, ' ')).replace(/\s+/g, ' ');
const headingsOf = (html) => Array.from(html.matchAll(/<h2>(.*?)</g), ([, heading]) => heading);

function simulateTable(seed) {
  const { table, outcome } = simulate({ rows: 150, seed });
  return dx.tableFromRows(
    table.toRows().map(({ x0, x1, x2, x3 }, row) => ({
      crp: 5 * Math.exp(x0),
      platelets: 250 + 40 * x1,
      age: Math.round(50 + 10 * x2),
      sex: x3 > 0 ? 'F' : 'M',
      ward: ['east', 'west'][row % 2],
      stage: ['mild', 'moderate', 'severe'][(x0 + x1 / 3 > -0.5) + (x0 + x1 / 3 > 0.5)],
      sepsis: row === 3 ? null : outcome[row],
    })),
  );
}

const table = simulateTable(1);
const chosen = { outcome: 'sepsis', exclude: ['ward', 'stage'] };
const data = dx.dataset(table, chosen);
const yourExternalData = dx.dataset(simulateTable(2), chosen);
const regression = dx.pipeline(dx.oneHot(), dx.logisticRegression());
const questions = { comparator: ['age'], subgroups: ['sex'], sites: 'ward', external: yourExternalData };
const study = await dx.runStudy(data, { recipes: [regression], repeats: 3, prevalence: 0.05, ...questions });
const html = renderReport(study);

test('the first screen has the result, the markers and the warnings', () => {
  expect(headingsOf(html).slice(0, 3)).toEqual(['Result', 'Warnings', 'Data']);
  const opening = textOf(html.slice(0, html.indexOf('<h2>Data')));
  for (const part of [
    study.validation.metrics.auc.estimate.toFixed(3),
    'crp',
    'platelets',
    '“sepsis = 1”',
    'not a medical device',
    'prevalence of 5% (as stated)',
  ])
    expect(opening).toContain(part);
  expect(html).not.toMatch(/NaN|undefined|<script|<link|src=|url\(/);
});

test('it answers each question that the study was asked', () => {
  expect(headingsOf(html)).toEqual(
    expect.arrayContaining(['Predictors', 'Comparisons', 'Subgroups', 'Sites', 'External validation']),
  );
  const text = textOf(html);
  const [ratio] = dx.oddsRatios(study.model);
  for (const part of [
    'Left out: no outcome 1',
    'Positive likelihood ratio',
    'factors are dxlearn’s own',
    `needs ${study.sampleSize.rows.toLocaleString('en')} patients`,
    'How each column was read',
    'TRIPOD+AI',
    `${ratio.term} ${ratio.estimate.toPrecision(3)}`,
  ])
    expect(text).toContain(part);
});

test('the 2 x 2 table holds whole patients, however often each was tested', () => {
  const [, tp, fp, fn, tn] = /Called positive (\d+) (\d+) \d+ Called negative (\d+) (\d+) /
    .exec(textOf(html))
    .map(Number);
  expect([tp + fn, fp + tn]).toEqual([study.data.positives, study.data.negatives]);
  expect(Math.abs(tp - study.validation.confusion.tp / 3)).toBeLessThan(1);
});

test('a study that allowed leakage is not described as clean', async () => {
  const screened = (await dx.fit(dx.pValueFilter({ count: 2 }), data)).transform(data);
  const leaked = textOf(
    renderReport(await dx.runStudy(screened, { recipes: [regression], allowLeakage: true, repeats: 1 })),
  );
  const claims = /had not seen|The whole procedure was repeated|They hold for patients/g;
  expect(textOf(html).match(claims)).toHaveLength(3);
  expect(leaked).not.toMatch(claims);
  expect(leaked).toMatch(/Result Leakage was allowed.*Apparent performance.*allowLeakage: true/);
});

test('candidates that differ in one option are described as one', async () => {
  const recipes = [1, 5].map((decay) => dx.pipeline(dx.oneHot(), dx.logisticRegression({ decay })));
  const text = textOf(renderReport(await dx.runStudy(data, { recipes, folds: 2, repeats: 1 })));
  expect(text).toContain(', then logistic regression (penalty: 1/5), with the best of those values on inner folds.');
});

async function repeatFrom(report) {
  const code = decoded(/<pre>(.*)<\/pre>/s.exec(report)[1]);
  const scope = { ...dx, table, yourExternalData };
  return new (async () => {}).constructor(...Object.keys(scope), `${code}\nreturn study;`)(...Object.values(scope));
}

test.each([
  ['with every question', async () => study],
  ['by default', () => dx.runStudy(data, { repeats: 1, folds: 2, seed: 'x' })],
  ['with an aim', () => dx.runStudy(data, { recipes: [regression], repeats: 1, threshold: { sensitivity: 0.9 } })],
  [
    'on a hold-out',
    () => dx.runStudy(data, { folds: { holdOut: 0.3 }, recipes: [regression, dx.decisionThreshold(regression)] }),
  ],
])('its code gives the identical report, %s', async (_, make) => {
  const report = renderReport(await make());
  expect(renderReport(await repeatFrom(report))).toBe(report);
});

test('it takes the results of crossValidate and validateModel, and nothing else', async () => {
  for (const result of [await dx.crossValidate(regression, data), study.external]) {
    const report = renderReport(result);
    expect(headingsOf(report)).toEqual(['Result', 'Warnings', 'Data', 'Performance', 'Methods']);
    expect(report).toContain(result.metrics.auc.estimate.toFixed(3));
  }
  expectRefusal(() => renderReport(study.model), 'BAD_OPTION', 'crossValidate');
});

test('folds that give no AUC still give a report', async () => {
  const few = data.take([...Array(30).keys()]);
  const report = renderReport(
    await dx.runStudy(few, { folds: 'leaveOneOut', recipes: [regression], subgroups: ['sex'] }),
  );
  expect(textOf(report)).toContain('No AUC could be worked out');
  expect(report).not.toContain('NaN');
});

test.each([false, true])(
  'three classes, with ordered %s, go through a study, workers, its file and its report',
  async (ordered) => {
    const staged = dx.dataset(table, {
      outcome: 'stage',
      classes: ['mild', 'moderate', 'severe'],
      ordered,
      exclude: ['sepsis', 'ward'],
    });
    const options = { repeats: 1, folds: 2, comparator: ['age'], subgroups: ['sex'], sites: 'ward' };
    const graded = await dx.runStudy(staged, options);
    for (const { metrics } of [graded.validation, graded.baseline]) expect(metrics.auc.lower).toBeGreaterThan(0.7);
    expect([graded.importance[0].name, graded.markers[0].effects.length]).toEqual(['crp', 3]);
    expect(String(graded)).toMatch(/mild: \d+, moderate: \d+, severe: \d+.*Each class against the rest/s);
    const report = renderReport(graded);
    expect(textOf(report).includes('Weighted kappa')).toBe(ordered);
    expect(textOf(report)).not.toMatch(/NaN|undefined|threshold|prevalence/);
    expect(renderReport(dx.loadStudy(dx.saveStudy(graded)))).toBe(report);
    await expectRejection(dx.runStudy(staged, { threshold: 0.3 }), 'BAD_OPTION', 'two classes');
    if (!ordered) return;
    const executor = workers({ count: 2 });
    try {
      expect(renderReport(await dx.runStudy(staged, { ...options, executor }))).toBe(report);
    } finally {
      await executor.close();
    }
  },
);

testWithBrowser('on a phone nothing overflows, and the text of figures is at least 11 pixels', async () => {
  const { page, errors } = await openPage();
  await page.setViewportSize({ width: 360, height: 740 });
  await page.setContent(html);
  const { width, smallest } = await page.evaluate(() => ({
    width: document.documentElement.scrollWidth,
    smallest: Math.min(
      ...Array.from(document.querySelectorAll('svg text'), (text) => {
        const { a, b } = text.getScreenCTM();
        return Number.parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
      }),
    ),
  }));
  expect([width, errors]).toEqual([360, []]);
  expect(smallest).toBeGreaterThanOrEqual(11);
});
