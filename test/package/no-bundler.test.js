// dist/browser, copied out of the packed package and served as plain files.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { dataset, readTable, runStudy } from 'dxlearn';
import { densityPlot } from 'dxlearn/plot';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openPage, testWithBrowser } from '../support/browser.js';
import { createProject } from '../support/project.js';
import { simulatePatients } from '../support/simulate.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript' };
const VALUES = [1, 2, 2, 3, 5, 8];

const { table, outcome } = simulatePatients({ rows: 60 });
const lines = table.toRows().map((row, i) => [...Object.values(row), outcome[i] ? 'ill' : 'well']);
const project = createProject({ 'patients.csv': [[...table.names, 'diagnosis'], ...lines].join('\n') });
const patients = join(project.folder, 'patients.csv');
const site = join(project.folder, 'site');
cpSync(join(project.folder, 'node_modules/dxlearn/examples/no-bundler'), site, { recursive: true });
cpSync(join(project.folder, 'node_modules/dxlearn/dist/browser'), join(site, 'dxlearn'), { recursive: true });

const server = createServer(({ url }, response) => {
  const path = join(site, url);
  if (existsSync(path)) response.writeHead(200, { 'content-type': TYPES[extname(path)] }).end(readFileSync(path));
  else response.writeHead(404).end();
});
beforeAll(() => new Promise((listening) => server.listen(0, '127.0.0.1', listening)));
afterAll(() => server.close());
afterAll(project.remove);

async function openSite(prepare) {
  const { page, errors } = await openPage();
  if (prepare) await page.addInitScript(prepare);
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  // As text, because vitest rewrites `import` in a function.
  await page.evaluate('globalThis.load = (name) => import("./dxlearn/" + name + ".js"); undefined');
  return { page, errors };
}

// A hidden tab runs timers late. These never run, so any work that waits for one never ends.
function stopTimers() {
  globalThis.setTimeout = globalThis.setInterval = globalThis.requestAnimationFrame = () => 0;
}

testWithBrowser('the example reads a file, studies it on workers, draws and predicts, with no timers', async () => {
  const { page, errors } = await openSite(stopTimers);
  await page.setInputFiles('[name=file]', patients);
  await page.fill('[name=outcome]', 'diagnosis');
  await page.fill('[name=positive]', 'ill');
  await page.click('[name=start]');
  const read = await readTable(patients);
  const study = await runStudy(dataset(read, { outcome: 'diagnosis', positive: 'ill' }));
  await page.waitForSelector('[name=start]:enabled', { timeout: 90_000 });

  expect(await page.textContent('#status')).toContain(`AUC ${study.validation.metrics.auc.estimate.toFixed(3)}`);
  expect(await page.textContent('#prediction')).toContain(study.model.predict(read).probability[0].toFixed(6));
  expect(await page.locator('#figure svg path').count()).toBeGreaterThan(0);
  expect(page.workers().length).toBeGreaterThan(0);
  expect(errors).toEqual([]);
});

testWithBrowser('training in the page gives way to other events, and waits for no timer', async () => {
  const { page } = await openSite(stopTimers);
  const turns = await page.evaluate(
    async (text) => {
      const { dataset, fit, mlp, parseCsv } = await load('index');
      const data = dataset(parseCsv(text), {
        outcome: 'diagnosis',
        positive: 'ill',
        features: ['platelets', 'age'],
      });
      // Only a turn of the event loop delivers a message, and only the tenth ends the training.
      const stop = new AbortController();
      const { port1, port2 } = new MessageChannel();
      let count = 0;
      port1.onmessage = () => (++count < 10 ? port2.postMessage(null) : stop.abort());
      port2.postMessage(null);
      const endless = mlp({ decay: 1, trainer: 'gd', tolerance: 0, epochs: 1e9 });
      return fit(endless, data, { signal: stop.signal }).catch((error) => [error.name, count]);
    },
    readFileSync(patients, 'utf8'),
  );
  expect(turns).toEqual(['AbortError', 10]);
});

testWithBrowser('a page draws the figure that Node draws, as well-formed XML', async () => {
  // On a coarse screen, Plot moves lines by half a pixel to keep them sharp.
  const { page } = await openSite(() => Object.assign(globalThis, { devicePixelRatio: 2 }));
  const options = { label: 'IL 6 <b>"high"</b> & rising' };
  const [own, fromNode] = await page.evaluate(
    async ([values, options, svg]) => {
      const { densityPlot } = await load('plot');
      const describe = (text) =>
        Array.from(new DOMParser().parseFromString(text, 'image/svg+xml').querySelectorAll('*'), (element) => [
          element.tagName,
          Object.fromEntries(Array.from(element.attributes, ({ name, value }) => [name, value])),
          element.textContent,
        ]);
      return [densityPlot(values, options).svg, svg].map(describe);
    },
    [VALUES, options, densityPlot(VALUES, options).svg],
  );
  expect(own).toEqual(fromNode);
  expect(own.map(([tag, , text]) => [tag, text])).toContainEqual(['text', options.label]);
});

testWithBrowser('a Web Worker is told why it cannot draw, and draws when bundled as it is told', async () => {
  const draw = (path) =>
    `import { densityPlot } from '${path}';
     try { postMessage(densityPlot([${VALUES}]).svg); } catch (error) { postMessage(error.code); }`;
  project.write('site/plain.js', draw('./dxlearn/plot.js'));
  await build({
    stdin: { contents: draw('dxlearn/plot'), resolveDir: project.folder },
    outfile: join(site, 'bundled.js'),
    bundle: true,
    format: 'esm',
    conditions: ['worker'],
    logLevel: 'error',
  });
  const { page } = await openSite();
  const answerOf = (script) =>
    new Promise((resolve, reject) => {
      Object.assign(new Worker(script, { type: 'module' }), {
        onmessage: ({ data }) => resolve(data),
        onerror: reject,
      });
    });
  expect(await page.evaluate(answerOf, 'plain.js')).toBe('NO_DOCUMENT');
  expect(await page.evaluate(answerOf, 'bundled.js')).toBe(densityPlot(VALUES).svg);
});

test('the folder carries the notices of what it bundles, however deep', () => {
  const notices = readFileSync(join(site, 'dxlearn/THIRD-PARTY-NOTICES.txt'), 'utf8').split('\n');
  const direct = Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies);
  const expected = [
    ...direct,
    'd3-scale',
    'is-any-array',
    'sav-reader',
    '@stdlib/math-base-special-ln',
    'assemblyscript',
  ];
  expect(expected.filter((name) => !notices.includes(name))).toEqual(['linkedom']);
  expect(existsSync(join(site, 'dxlearn/LICENSE'))).toBe(true);
});
