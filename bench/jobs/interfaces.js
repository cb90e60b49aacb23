// One default study through the command and in a page, each from a cold start, and a million rows scored by the
// command. The patients are simulated.
import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { toCsv } from 'dxlearn/report';
import { chromium } from 'playwright-core';
import { bestTime, report, scratchFile } from '../support/measure.js';
import { simulated } from '../support/workload.js';

const built = (path) => fileURLToPath(new URL(`../../dist/${path}`, import.meta.url));
const command = (...words) => execFileSync('node', [built('command.js'), ...words], { stdio: 'ignore' });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });

async function studyInPage(text, count) {
  const context = await browser.newContext();
  await context.route('http://localhost/**', (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill(pathname === '/' ? { contentType: 'text/html' } : { path: built(`browser${pathname}`) });
  });
  const page = await context.newPage();
  await page.goto('http://localhost/');
  const seconds = await page.evaluate(
    async ([csv, workerCount]) => {
      const start = performance.now();
      const [dx, { workers }, { renderReport }] = await Promise.all(
        ['/index.js', '/parallel.js', '/report.js'].map((path) => import(path)),
      );
      const executor = workerCount > 1 ? workers({ count: workerCount }) : undefined;
      renderReport(await dx.runStudy(dx.dataset(dx.parseCsv(csv), { outcome: 'y' }), { executor }));
      return (performance.now() - start) / 1000;
    },
    [text, count],
  );
  await context.close();
  return seconds;
}

const out = scratchFile('results');
const timers = {
  'The command': async (file, count) =>
    (
      await bestTime(
        () => command('study', file, '--outcome', 'y', '--workers', `${count}`, '--out', out, '--force'),
        2,
      )
    ).seconds,
  'A page': (file, count) => studyInPage(readFileSync(file, 'utf8'), count),
};

let data;
for (const [rows, columns] of [
  [150, 8],
  [2000, 20],
]) {
  data = simulated(rows, columns);
  const file = scratchFile('patients.csv', toCsv(data.table.withColumn('y', data.outcome)));
  for (const [name, time] of Object.entries(timers)) {
    const one = await time(file, 1);
    report(`${name}: a study of ${rows} x ${columns}, two workers`, await time(file, 2), {
      peer: 'one thread',
      seconds: one,
    });
  }
}
await browser.close();

const million = scratchFile('million.csv', toCsv(data.table));
const body = toCsv(data.table, { header: false });
for (let rows = data.rowCount; rows < 1e6; rows += data.rowCount) appendFileSync(million, body);
const scoring = await bestTime(() => command('predict', `${out}/model.json`, million), 1);
report('The command: scoring a million rows of 20 columns', scoring.seconds);
