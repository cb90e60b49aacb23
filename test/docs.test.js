// Runs the `js` blocks of each page, in order, as one module against the built package.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';

const pages = ['README.md', ...readdirSync('docs', { recursive: true }).map((file) => join('docs', file))]
  .filter((page) => page.endsWith('.md'))
  .map((page) => [page, Array.from(readFileSync(page, 'utf8').matchAll(/^```js\n(.*?)^```/gms), ([, code]) => code)])
  .filter(([, blocks]) => blocks.length > 0);

test.each(pages)('the code of %s runs', async (_, blocks) => {
  const folder = mkdtempSync(join(tmpdir(), 'dxlearn-docs-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(resolve('.'), join(folder, 'node_modules/dxlearn'));
  symlinkSync(resolve('examples'), join(folder, 'examples'));
  writeFileSync(join(folder, 'page.mjs'), blocks.join('\n'));
  const { stderr } = await promisify(execFile)(process.execPath, ['page.mjs'], { cwd: folder });
  expect(stderr).toBe('');
});
