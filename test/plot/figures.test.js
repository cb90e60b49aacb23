import * as dx from 'dxlearn';
import * as plot from 'dxlearn/plot';
import { renderReport, toCsv, toJson } from 'dxlearn/report';
import { expect, test } from 'vitest';
import { openPage, testWithBrowser } from '../support/browser.js';
import { expectRefusal } from '../support/refusal.js';
import { simulate } from '../support/simulate.js';
import { gallery, variantGallery } from './gallery.js';

const SCRIPT = '<script>a()</script>';
const names = [SCRIPT, '"><img src=x>&amp;\u0001', '=cmd()', '__proto__', "' onload='a()", ']]>'];
const { table, outcome } = simulate({ columns: 6 });
const hostile = dx.tableFromColumns(
  Object.fromEntries(names.map((name, j) => [name, table.numbers(`x${j}`).map(Math.exp)])),
);
const diagnosis = Array.from(outcome, (y) => (y ? '<b>ill</b>' : '@well'));
const data = dx.dataset(hostile, { outcome: diagnosis, positive: '<b>ill</b>' });
const { study, figures } = await gallery(data);
const variants = await variantGallery(data);

test('the gallery has every figure, and each shows itself in a notebook', () => {
  expect(Object.keys(figures).sort()).toEqual(Object.keys(plot).sort());
  for (const figure of Object.values({ ...figures, ...variants })) {
    expect(figure[Symbol.for('Jupyter.display')]()['image/svg+xml']).toBe(String(figure));
    expect(figure.svg).not.toMatch(/NaN|undefined|<script|<img|<b>/);
  }
});

testWithBrowser(
  'in a browser every figure is well-formed, keeps names as text, and has no label cut off or overlapping',
  async () => {
    const { page, errors } = await openPage();
    for (const [name, { svg }] of Object.entries({ ...figures, ...variants })) {
      const faults = await page.evaluate((markup) => {
        if (new DOMParser().parseFromString(markup, 'image/svg+xml').querySelector('parsererror')) return ['not XML'];
        document.body.innerHTML = markup;
        const frame = document.querySelector('svg').getBoundingClientRect();
        const labels = Array.from(document.querySelectorAll('text'), (label) => [
          label.textContent,
          label.getBoundingClientRect(),
        ]);
        const meet = (a, b) =>
          Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
          Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
        const isOutside = (box) =>
          box.left < frame.left - 1 ||
          box.right > frame.right + 1 ||
          box.top < frame.top - 2 ||
          box.bottom > frame.bottom + 2;
        return labels
          .filter(([, box], i) => isOutside(box) || labels.some(([, other], k) => k < i && meet(box, other)))
          .map(([label]) => label);
      }, svg);
      expect(faults, name).toEqual([]);
    }
    await page.setContent(renderReport(study, { title: SCRIPT }));
    expect([await page.textContent('h1'), await page.locator('script, img, b').count(), errors]).toEqual([
      SCRIPT,
      0,
      [],
    ]);
  },
);

test('the report leads with the result and the warnings, and fetches nothing', () => {
  const html = renderReport(study);
  expect(Array.from(html.matchAll(/<h2>(.*?)</g), ([, heading]) => heading).slice(0, 3)).toEqual([
    'Result',
    'Warnings',
    'Data',
  ]);
  for (const part of [
    study.validation.metrics.auc.estimate.toFixed(3),
    'not a medical device',
    'TRIPOD+AI',
    'rank transformation',
  ])
    expect(html).toContain(part);
  expect(html).not.toMatch(/ (src|href)="|url\(|<(b|img)\b/);
});

test.each([
  {},
  { folds: 'leaveOneOut', recipes: [dx.lda()] },
  {
    folds: { holdOut: 0.3 },
    prevalence: 0.05,
    recipes: [dx.pipeline(dx.pValueFilter({ count: 2, except: [SCRIPT] }), dx.decisionThreshold(dx.lda()))],
  },
])("the report's code repeats study %#", async (options) => {
  const original = await dx.runStudy(data, { repeats: 1, seed: 'x', ...options });
  const code = /<pre>(.*)<\/pre>/s
    .exec(renderReport(original))[1]
    .replace(/&#(\d+);/g, (_, number) => String.fromCharCode(number));
  const repeat = new (async () => {}).constructor(
    'table',
    'yourOutcomes',
    ...Object.keys(dx),
    `${code}\nreturn study;`,
  );
  expect((await repeat(hostile, diagnosis, ...Object.values(dx))).validation.metrics).toEqual(
    original.validation.metrics,
  );
});

test('CSV keeps text from running in a spreadsheet, and numbers to the last bit', () => {
  expect(toCsv(dx.tableFromColumns({ '=cmd()': ['+1+1', 'a,"b"', null], x: [-1.5, 0.1, NaN] }))).toBe(
    `'=cmd(),x\r\n'+1+1,-1.5\r\n"a,""b""",0.1\r\n,\r\n`,
  );
  const { predictions } = study.validation;
  expect(dx.parseCsv(toCsv(predictions)).toRows()).toEqual(predictions.toRows());
  expect(dx.parseCsv(toCsv(study)).toRows()[0]).toMatchObject({
    model: 'model',
    metric: 'auc',
    ...study.validation.metrics.auc,
  });
  expect(toCsv(study.model.predict(data))).toContain(",'@well,");
});

test('JSON holds the figures, the recipe and the predictions, but not the model', () => {
  const json = JSON.parse(toJson(study));
  expect([json.model, json.recipe.kind, json.validation.metrics.auc, json.validation.predictions.length]).toEqual([
    undefined,
    'decisionThreshold',
    study.validation.metrics.auc,
    160,
  ]);
});

test('tables and studies keep names as text in a notebook and a terminal', () => {
  for (const shown of [hostile, study]) {
    const { 'text/html': html, 'text/plain': text } = shown[Symbol.for('Jupyter.display')]();
    expect([html.includes('<table>'), /<script|<img|<b>/.test(html), text.includes('\u0001')]).toEqual([
      true,
      false,
      false,
    ]);
  }
});

test('a figure refuses what it cannot draw', () => {
  expectRefusal(() => plot.rocPlot(study.model), 'BAD_OPTION', 'validation');
  expectRefusal(() => plot.pdmPlot(study.model), 'NO_SUCH_STEP', 'pdmSelector');
  expectRefusal(() => plot.densityPlot([1, 2], { colour: 'red' }), 'BAD_OPTION', 'colour');
});

test("a report's figures are narrow enough for a phone to show their text at full size", () => {
  for (const name of ['roc', 'calibration', 'decisionCurve', 'confusion', 'comparison', 'importance', 'selection'])
    expect(figures[`${name}Plot`].width, name).toBe(340);
});

test('the confusion matrix of repeats is in whole patients, who add up to the data', () => {
  for (const { svg } of [figures.confusionPlot, variants.confusion]) {
    const counts = Array.from(svg.matchAll(/<tspan[^>]*>([\d.]+)</g), ([, count]) => Number(count));
    expect(counts.every(Number.isInteger)).toBe(true);
    expect(counts.reduce((a, b) => a + b)).toBe(data.rowCount);
  }
});

test('the key names each class, and gives the AUC of a plain curve and the error of a smooth one', () => {
  for (const name of ['roc', 'calibration', 'network', 'densities'])
    expect(variants[name].svg, name).toMatch(/mild.*severe/s);
  const auc = dx.rocAuc(data.outcome, hostile.numbers(SCRIPT)).estimate;
  expect(variants.plainRoc.svg).toContain(`AUC: ${auc.toFixed(3)}`);
  const { predictions } = study.validation;
  const { meanAbsoluteError } = dx.smoothCalibration(
    predictions.numbers('outcome'),
    predictions.numbers('probability'),
  );
  expect(figures.calibrationPlot.svg).toContain(`Model: mean error ${meanAbsoluteError.toFixed(3)}`);
});

test('a log axis that holds only one power of ten still has ticks to read it by', () => {
  const curve = { name: 'crp', label: 'ill', values: [0.2, 1, 6], probability: [0.1, 0.2, 0.4] };
  const { svg } = plot.effectPlot(curve, { logUnit: 0.1 });
  for (const tick of [2, 5]) expect(svg).toContain(`>${tick}</text>`);
});
