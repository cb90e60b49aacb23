import { basename, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import { createProject } from '../support/project.js';

const project = createProject({});
afterAll(project.remove);

function bundleWith(contents, more) {
  const options = { bundle: true, minify: true, format: 'esm', platform: 'browser', write: false, logLevel: 'error' };
  return build({ ...options, stdin: { contents, resolveDir: project.folder }, ...more });
}

const bundle = async (contents, more) => (await bundleWith(contents, more)).outputFiles[0].text;
const kilobytes = (text) => gzipSync(text).length / 1000;

test.each([
  ["export { kde } from 'dxlearn'", 12],
  ["export { fitDistribution } from 'dxlearn'", 45],
  ["export { fit, mlp } from 'dxlearn'", 45],
  ["export * from 'dxlearn/predict'", 60],
  ["export { densityPlot } from 'dxlearn/plot'", 107],
  ["export { workers } from 'dxlearn/parallel'", 160],
])('%s bundles to at most %i kB gzipped', async (contents, limit) => {
  const size = kilobytes(await bundle(contents));
  console.log(`${contents}: ${size.toFixed(1)} kB`);
  expect(size).toBeLessThanOrEqual(limit);
});

test('a page loads at most 20 kB for workers() before they have work', async () => {
  const splitting = { splitting: true, outdir: 'out', metafile: true };
  const { outputFiles, metafile } = await bundleWith("export { workers } from 'dxlearn/parallel'", splitting);
  const initial = new Set(['out/stdin.js']);
  for (const file of initial) {
    for (const { path, kind } of metafile.outputs[file].imports) if (kind === 'import-statement') initial.add(path);
  }
  const size = outputFiles
    .filter(({ path }) => initial.has(`out/${basename(path)}`))
    .reduce((total, { text }) => total + kilobytes(text), 0);
  console.log(`workers, at first: ${size.toFixed(1)} kB`);
  expect(size).toBeGreaterThan(0);
  expect(size).toBeLessThanOrEqual(20);
});

test('the root holds no figures, and dxlearn/predict no training', async () => {
  const [root, plot, predict] = await Promise.all(
    ['', '/plot', '/predict'].map((path) => bundle(`export * from 'dxlearn${path}'`)),
  );
  expect([root, plot].map((code) => code.includes('www.w3.org/2000/svg'))).toEqual([false, true]);
  expect([root, predict].map((code) => /ran out of epochs|cannot each hold both classes/.test(code))).toEqual([
    true,
    false,
  ]);
});

test('a bundle for an edge runtime keeps linkedom, and draws the SVG that Node and Deno draw', async () => {
  const program = "import { densityPlot } from 'dxlearn/plot';\nconsole.log(densityPlot([1, 2, 2, 3, 5, 8]).svg);";
  project.write('draw.js', program);
  // Wrangler's conditions.
  project.write('edge.js', await bundle(program, { conditions: ['workerd', 'worker', 'browser'] }));
  const { stdout } = await project.run(process.execPath, 'draw.js');
  expect(stdout).toContain('<path');
  expect((await project.run(process.execPath, 'edge.js')).stdout).toBe(stdout);
  expect((await project.run(resolve('node_modules/.bin/deno'), 'run', 'draw.js')).stdout).toBe(stdout);
});
