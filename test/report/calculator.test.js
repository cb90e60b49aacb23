import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { dataset, defineStep, fit, grnn, logisticRegression, runStudy, standardize } from 'dxlearn';
import { renderCalculator } from 'dxlearn/report';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/random.js';
import { openPage, testWithBrowser } from '../support/browser.js';
import { expectRefusal } from '../support/refusal.js';
import { scratchPath } from '../support/scratch.js';
import { simulate } from '../support/simulate.js';

const HOSTILE = '</script><img src=x onerror="document.title=1">';
const random = createRandom(1);
const records = Array.from({ length: 150 }, (_, i) => ({
  [HOSTILE]: 5 + (i % 3) + 3 * random(),
  // These names would hide a form's own members.
  submit: ['<b>never</b>', 'former', 'current'][Math.floor(3 * random())],
  elements: Number(random() < 0.3 + 0.2 * (i % 3)),
  stage: ['<i>I</i>', 'II', 'III'][i % 3],
}));
const patient = { [HOSTILE]: 8.25, submit: '<b>never</b>', elements: 1 };

async function openCalculator(source) {
  const path = `${scratchPath()}.html`;
  writeFileSync(path, renderCalculator(source));
  const { page, errors } = await openPage();
  await page.context().setOffline(true);
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(pathToFileURL(path).href);
  return { page, errors, shown: (name) => page.locator('output').getAttribute(`data-${name}`).then(Number) };
}

testWithBrowser("from disk, by keyboard and at a phone's width, it gives the library's probability", async () => {
  const data = dataset(records, { outcome: 'stage', positive: 'III', againstRest: true });
  const study = await runStudy(data, { repeats: 1, prevalence: 0.05 });
  const { page, errors, shown } = await openCalculator(study);
  for (const text of ['8.25', '<b', '1']) {
    await page.keyboard.press('Tab');
    await page.keyboard.type(text);
  }
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  const { probability, risk } = study.model.predictOne(patient);
  expect(Math.abs((await shown('probability')) - probability)).toBeLessThan(1e-9);
  expect(Math.abs((await shown('risk')) - risk)).toBeLessThan(1e-9);
  const text = await page.locator('main').innerText();
  for (const part of [
    `${HOSTILE}: 8.25`,
    'What pushed it',
    'where 5.0% of all patients',
    // The default threshold is the training prevalence, which on the scale of risk is the stated one.
    'threshold of 5.0%',
    `AUC is ${study.validation.metrics.auc.estimate.toFixed(2)}`,
  ])
    expect(text).toContain(part);
  expect(await page.locator('main :is(img, b, i)').count()).toBe(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);

  // A result never outlives its inputs, a blank is owned up to, and a wrong unit gets no answer.
  const marker = page.getByLabel(HOSTILE);
  await marker.fill('');
  expect(await page.locator('output').count()).toBe(0);
  await marker.press('Enter');
  expect(await page.locator('.answer').innerText()).toContain('1 of 3 inputs had no value');
  await marker.fill('8250');
  await marker.press('Enter');
  expect([await page.locator('output').count(), await marker.getAttribute('aria-invalid')]).toEqual([0, 'true']);
  expect(errors).toEqual([]);
});

testWithBrowser('three classes each get a probability, and inputs that cannot be filled in are required', async () => {
  const model = await fit(
    logisticRegression(),
    dataset(records, { outcome: 'stage', classes: 'all', exclude: ['submit'] }),
  );
  const { page, errors, shown } = await openCalculator(model);
  await page.getByLabel(HOSTILE).fill('8.25');
  await page.getByText('Calculate', { exact: true }).click();
  expect(await page.locator('output').count()).toBe(0);
  await page.getByLabel('elements').selectOption('1');
  expect(await shown('probability')).toBeCloseTo(model.predictOne(patient).probability, 10);
  expect(await page.locator('.answer').innerText()).toMatch(/<i>I<\/i>: \d.*II: \d.*III: \d/s);
  expect(errors).toEqual([]);
});

test('a model that holds patients, a step of your own and a transformer are refused', async () => {
  const own = defineStep({ kind: 'acme/half', usesOutcome: false, fit: () => ({}), predict: () => [] });
  const [remembering, foreign, transformer] = await Promise.all(
    [grnn(), own(), standardize()].map((recipe) => fit(recipe, simulate())),
  );
  expectRefusal(() => renderCalculator(remembering), 'HOLDS_PATIENTS');
  expectRefusal(() => renderCalculator(foreign), 'UNKNOWN_STEP', 'acme/half');
  expectRefusal(() => renderCalculator(transformer), 'BAD_RECIPE');
});

testWithBrowser('a field names the unit of its column, and a date is typed as a date', async () => {
  const rows = records.map(({ stage }, i) => ({
    alt: `${20 + (i % 31)} U/L`,
    seen: `2021-03-${10 + (i % 17)}`,
    stage,
  }));
  const data = dataset(rows, { outcome: 'stage', positive: 'III', againstRest: true, features: ['alt', 'seen'] });
  const model = await fit(logisticRegression(), data);
  const { page, shown } = await openCalculator(model);
  expect(await page.locator('form').innerText()).toContain('A date, such as');
  await page.getByLabel('alt (U/L)').fill('30');
  await page.getByLabel('seen').fill('2021-03-12');
  await page.keyboard.press('Enter');
  expect(await shown('probability')).toBeCloseTo(model.predictOne({ alt: 30, seen: '2021-03-12' }).probability, 9);
});
