// The built package in users' projects: on Node, on Deno, bundled, and in a browser.
import { resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { build, createServer, preview } from 'vite';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { openPage, testWithBrowser } from '../support/browser.js';
import { createProject } from '../support/project.js';

const project = createProject({
  'compare.js': `
    import { crossValidate, dataset, mlp, pipeline } from 'dxlearn';
    const rows = Array.from({ length: 60 }, (_, i) => [Math.sin(i), Math.cos(3 * i), i % 7]);
    const data = dataset(rows, { outcome: rows.map(([a, b]) => a + b * b > 0.5) });
    export async function isSame(executor, ...steps) {
      const recipe = pipeline(...steps, mlp({ hidden: 2, decay: 0.1 }));
      const [here, there] = [await crossValidate(recipe, data), await crossValidate(recipe, data, { executor })];
      return JSON.stringify(here.predictions.toRows()) === JSON.stringify(there.predictions.toRows());
    }`,
  'steps.js': `
    import { defineStep, tableFromColumns } from 'dxlearn';
    export const square = defineStep({
      kind: 'acme/square',
      usesOutcome: false,
      fit: () => ({}),
      apply: (_, table) => tableFromColumns({ x0: table.numbers('x0'), x1: table.numbers('x1').map((x) => x * x) }),
    });`,
  'plain.js': `
    import { workers } from 'dxlearn/parallel';
    import { isSame } from './compare.js';
    isSame(workers({ count: 2 })).then((same) => console.log(same));`,
  'own.js': `
    import { workers } from 'dxlearn/parallel';
    import { isSame } from './compare.js';
    import { square } from './steps.js';
    const executor = workers({ count: 2, steps: new URL('./steps.js', import.meta.url) });
    console.log(await isSame(executor, square()) && await isSame(executor));`,
  'worker.js': `
    import { serveTasks } from 'dxlearn/parallel';
    import { square } from './steps.js';
    serveTasks({ steps: [square] });`,
  'page.js': `
    import { workers } from 'dxlearn/parallel';
    import { isSame } from './compare.js';
    import { square } from './steps.js';
    const spawn = () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    globalThis.check = async () => ({
      isolated: crossOriginIsolated,
      builtIn: await isSame(workers({ count: 2 })),
      own: await isSame(workers({ count: 1, spawn }), square()),
    });`,
  'index.html': '<link rel="icon" href="data:,"><script type="module" src="./page.js"></script>',
  'bare.html': '<link rel="icon" href="data:,"><script type="module" src="./plain.js"></script>',
});
afterAll(project.remove);

const PRINTED_TRUE = { stdout: 'true\n', stderr: '' };
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
const vite = { root: project.folder, configFile: false, logLevel: 'silent' };
const loopback = { host: '127.0.0.1', port: 0 };

async function visit(server) {
  onTestFinished(() => server.close());
  return { url: server.resolvedUrls.local[0], ...(await openPage()) };
}

async function check({ url, page }) {
  await page.goto(url);
  await page.waitForFunction(() => globalThis.check);
  return page.evaluate(() => globalThis.check());
}

test('Node runs own steps on workers, and exits though the pool was never closed', async () => {
  expect(await project.run(process.execPath, 'own.js')).toEqual(PRINTED_TRUE);
});

test('so does Deno', async () => {
  const deno = resolve('node_modules/.bin/deno');
  expect(await project.run(deno, 'run', '--allow-read', '--cached-only', 'own.js')).toEqual(PRINTED_TRUE);
});

test('a program given on the command line can use workers', async () => {
  expect(await project.run(process.execPath, '--input-type=module', '-e', "import './own.js'")).toEqual(PRINTED_TRUE);
});

test('a program bundled into one file needs no other', async () => {
  const options = { entryPoints: ['plain.js'], outfile: 'one.cjs', bundle: true, minify: true, platform: 'node' };
  buildSync({ ...options, absWorkingDir: project.folder });
  expect(await project.run(process.execPath, 'one.cjs')).toEqual(PRINTED_TRUE);
});

testWithBrowser("workers run under Vite's dev server, without shared memory", async () => {
  const server = await createServer({ ...vite, server: { ...loopback, watch: null } });
  const visited = await visit(await server.listen());
  expect(await check(visited)).toEqual({ isolated: false, builtIn: true, own: true });
  expect(visited.errors).toEqual([]);
});

testWithBrowser("workers run in Vite's build, with shared memory", async () => {
  await build({ ...vite, worker: { format: 'es' } });
  const visited = await visit(await preview({ ...vite, preview: { ...loopback, headers: ISOLATION } }));
  expect(await check(visited)).toEqual({ isolated: true, builtIn: true, own: true });
  expect(visited.errors).toEqual([]);
});

testWithBrowser(
  'a build needs no settings, and a policy that forbids workers gives an error that says so',
  async () => {
    const built = { ...vite, build: { outDir: 'bare', rollupOptions: { input: `${project.folder}/bare.html` } } };
    await build(built);
    const headers = { 'Content-Security-Policy': "worker-src 'self'" };
    const { url, page } = await visit(await preview({ ...built, preview: { ...loopback, headers } }));
    const [error] = await Promise.all([page.waitForEvent('pageerror'), page.goto(`${url}bare.html`)]);
    expect(error.message).toMatch('worker-src blob:');
  },
);
