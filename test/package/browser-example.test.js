import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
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
  for (const [i, value] of patient.entries()) await page.locator('#patient input').nth(i).fill(value);
  await page.click('#patient button');
  return page.textContent('#patient output');
}

async function driveStudy(server) {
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
  await page.setInputFiles('#file', 'examples/data/alzheimer-csf.csv');
  expect(errors).toEqual([]);
  await page.click('#start');
  await page.click('#cancel');
  await page.getByText('Cancelled.').waitFor();

  await page.setInputFiles('#file', join(project.folder, 'patients.csv'));
  await page.getByText('60 rows').waitFor();
  await page.selectOption('#positive', '<b>ill</b>');
  await page.click('#start');
  await page.waitForSelector('#results', { timeout: 90_000 });
  expect(await page.frameLocator('#report').locator('h1').textContent()).toBe(
    'A diagnostic model for diagnosis = <b>ill</b>',
  );
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#model')]);
  const modelFile = await download.path();
  const expected = loadModel(readFileSync(modelFile, 'utf8')).predict([patient]).probability[0].toFixed(3);
  expect(await score(page)).toContain(expected);
  expect([errors, outgoing, started.length > 0, await page.locator('img, b').count()]).toEqual([[], [], true, 0]);
  return { page, url, modelFile, expected };
}

testWithBrowser("the example studies a file in workers under Vite's dev server", async () => {
  await driveStudy(await (await createServer(config)).listen());
});

testWithBrowser("it does so when built, and its second page predicts under script-src 'self'", async () => {
  await build(config);
  const { page, url, modelFile, expected } = await driveStudy(await preview(config));
  await page.goto(`${url}predict.html`);
  await page.evaluate(() =>
    addEventListener('securitypolicyviolation', ({ blockedURI }) => Object.assign(globalThis, { blockedURI })),
  );
  await page.setInputFiles('#file', modelFile);
  expect(await score(page)).toContain(expected);
  expect(await (await page.waitForFunction(() => globalThis.blockedURI)).jsonValue()).toBe('wasm-eval');
});
