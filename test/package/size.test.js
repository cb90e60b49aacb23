import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import { createProject } from '../support/project.js';

const project = createProject({});
afterAll(project.remove);

async function bundle(contents) {
  const options = { bundle: true, minify: true, format: 'esm', platform: 'browser', write: false, logLevel: 'error' };
  return (await build({ ...options, stdin: { contents, resolveDir: project.folder } })).outputFiles[0].text;
}

test.each([
  ["export { kde } from 'dxlearn'", 12],
  ["export { fitDistribution } from 'dxlearn'", 45],
  ["export { fit, mlp } from 'dxlearn'", 45],
  ["export * from 'dxlearn/predict'", 60],
])('%s bundles to at most %i kB gzipped', async (contents, limit) => {
  const size = gzipSync(await bundle(contents)).length / 1000;
  console.log(`${contents}: ${size.toFixed(1)} kB`);
  expect(size).toBeLessThanOrEqual(limit);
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
