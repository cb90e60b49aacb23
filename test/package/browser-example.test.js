import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { loadModel } from 'dxlearn';
import { build, createServer, preview } from 'vite';
import { afterAll, expect, onTestFinished } from 'vitest';
import { openPage, testWithBrowser } from '../support/browser.js';
import { createProject } from '../support/project.js';
import { simulatePatients } from '../support/simulate.js';

const sources = readdirSync('examples/browser').filter((name) => /\.(js|html|css|svg)$/.test(name));
const { table, outcome } = simulatePatients({ rows: 60 });
const lines = table.toRows().map((row, i) => [...Object.values(row), outcome[i] ? '<b>ill</b>' : 'well']);
const project = createProject({
  ...Object.fromEntries(sources.map((name) => [name, readFileSync(join('examples/browser', name))])),
  'patients.csv': [['<img src=x>', ...table.names.slice(1), 'diagnosis'], ...lines].join('\n'),
  'stages.csv': [
    [...table.names, 'diagnosis', 'stage', 'visit', 'family'],
    ...lines.map((line, i) => [...line, ['I', 'II', 'III'][i % 3], i % 2, `F${i >> 2}`]),
  ].join('\n'),
});
afterAll(project.remove);
const config = {
  root: project.folder,
  logLevel: 'error',
  server: { host: '127.0.0.1', port: 0 },
  preview: { host: '127.0.0.1', port: 0 },
};
const patient = ['4.2', '210000', '51', 'AG'];

async function score(page) {
  for (const [i, value] of patient.slice(0, 3).entries()) await page.locator('#patient input').nth(i).fill(value);
  await page.selectOption('#patient select', patient[3]);
  await page.click('#patient [type=submit]');
  return Number(await page.getAttribute('#patient output', 'data-probability'));
}

async function openExample(server) {
  onTestFinished(() => server.close());
  const [url] = server.resolvedUrls.local;
  const { page, errors } = await openPage();
  const [outgoing, started] = [[], []];
  page.on(
    'request',
    (request) => (request.method() !== 'GET' || !request.url().includes(url)) && outgoing.push(request.url()),
  );
  page.on('worker', (worker) => started.push(worker));
  await page.goto(url, { waitUntil: 'networkidle' });
  return { page, url, errors, outgoing, started };
}

async function choose(page, file, outcome, positive) {
  await page.setInputFiles('#file', file);
  await page.getByText(`${basename(file)}: `).waitFor();
  await page.selectOption('#outcome', outcome);
  if (positive) await page.selectOption('#positive', { label: positive });
}

async function runStudy(page) {
  await page.click('#start');
  await page.waitForSelector('#results', { timeout: 90_000 });
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'model.json' }).click(),
  ]);
  const modelFile = await download.path();
  return { modelFile, model: loadModel(readFileSync(modelFile, 'utf8')) };
}

async function driveStudy({ page, errors, outgoing, started }) {
  await choose(page, 'examples/data/alzheimer-csf.csv', 'Class', 'Impaired');
  await page.click('#start');
  await page.click('#cancel');
  await page.getByText('Cancelled.').waitFor();

  await choose(page, join(project.folder, 'patients.csv'), 'diagnosis', '<b>ill</b>');
  const { modelFile, model } = await runStudy(page);
  expect(await page.frameLocator('#report iframe').locator('h1').textContent()).toContain('<b>ill</b>');
  const expected = model.predict([patient]).probability[0];
  expect(await score(page)).toBeCloseTo(expected, 10);
  await page.locator('#patient input').first().fill('5');
  expect(await page.locator('#patient output').count()).toBe(0);
  expect([errors, outgoing, started.length > 0, await page.locator('img, b').count()]).toEqual([[], [], true, 0]);
  return { modelFile, expected };
}

testWithBrowser("the example studies a file in workers under Vite's dev server", async () => {
  await driveStudy(await openExample(await (await createServer(config)).listen()));
});

let built;
const serveBuilt = async () => {
  built ??= build(config);
  await built;
  return openExample(await preview(config));
};

testWithBrowser("it does so when built, and its second page predicts under script-src 'self'", async () => {
  const example = await serveBuilt();
  const { modelFile, expected } = await driveStudy(example);
  const { page, url, errors } = example;
  await page.goto(`${url}predict.html`);
  await page.setInputFiles('#file', modelFile);
  expect(await score(page)).toBeCloseTo(expected, 10);
  errors.length = 0;
  await page.setInputFiles('#file', []);
  expect([errors, await page.locator('#patient form').count()]).toEqual([[], 1]);
});

testWithBrowser(
  'it guesses no outcome, takes corrections and three classes, and shows the report on every rerun',
  async () => {
    const { page, errors } = await serveBuilt();
    const file = join(project.folder, 'stages.csv');
    await choose(page, file, 'stage');
    await page.click('#start');
    expect([await page.inputValue('#positive'), await page.isVisible('#results')]).toEqual(['', false]);
    await page.selectOption('#positive', { label: 'All the classes' });
    await page.getByLabel('Use diagnosis').uncheck();
    await page.getByLabel('Type of visit').selectOption('categorical');
    await page.getByRole('row', { name: /visit categories/ }).waitFor();
    await page.selectOption('#group', 'family');
    const { model } = await runStudy(page);
    expect([model.classes, model.inputs.includes('diagnosis'), model.inputs.includes('family')]).toEqual([
      ['I', 'II', 'III'],
      false,
      false,
    ]);
    expect(model.schema.properties.visit.enum).toEqual(expect.arrayContaining(['0', '1']));

    await page.selectOption('#positive', { label: 'III, against the rest' });
    await page.fill('#prevalence', '0.05');
    for (const threshold of [0.2, 0.3, 0.4, 0.5]) {
      await page.fill('#threshold', String(threshold));
      await page.locator('#threshold').blur();
      expect(await page.isVisible('#results')).toBe(false);
      expect((await runStudy(page)).model).toMatchObject({ threshold, prevalence: 0.05 });
      expect((await page.frameLocator('#report iframe').locator('h1').boundingBox()).height).toBeGreaterThan(0);
    }

    await page.setInputFiles('#file', file);
    await page.waitForSelector('#results', { state: 'hidden' });
    expect([await page.inputValue('#outcome'), errors]).toEqual(['', []]);
  },
);

testWithBrowser('it reads a workbook, and offers the option that an ambiguous file needs', async () => {
  const { page } = await serveBuilt();
  await page.setInputFiles('#file', 'test/fixtures/inputs/clinic.xlsx');
  await page.getByText('clinic.xlsx: 4 rows').waitFor();
  await page.setInputFiles('#file', 'test/fixtures/inputs/windows-1252.csv');
  await page.getByRole('status').getByText('encoding').waitFor();
  await page.fill('#encoding', 'windows-1252');
  await page.locator('#encoding').blur();
  await page.getByText('windows-1252.csv: ').waitFor();
  expect(await page.locator('#columns').innerText()).toContain('Größe');
});
