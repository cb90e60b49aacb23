import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

import { publint } from 'publint';
import { afterAll, expect, inject, test } from 'vitest';
import { createProject } from '../support/project.js';

const project = createProject({
  'tsconfig.json': JSON.stringify({
    compilerOptions: { strict: true, noEmit: true, module: 'nodenext', target: 'es2024', types: [] },
  }),
  ...Object.fromEntries(
    readdirSync('test/types').map((file) => [file, readFileSync(join('test/types', file), 'utf8')]),
  ),
});
afterAll(project.remove);

test('the type tests compile against the shipped types, and the wrong calls in them do not', async () => {
  expect(await project.run(resolve('node_modules/@typescript/native/bin/tsc')).catch((error) => error)).toMatchObject({
    stdout: '',
  });
});

test('publint and attw find nothing in the packed package', async () => {
  const folder = join(project.folder, 'node_modules/dxlearn');
  expect((await publint({ pkgDir: folder, pack: false, level: 'warning' })).messages).toEqual([]);

  const attw = (path) =>
    project.run(resolve('node_modules/.bin/attw'), path, '--profile', 'esm-only', '--format', 'json');
  const { analysis } = JSON.parse((await attw(inject('tarball'))).stdout);
  // It passes a package that has no types at all, so that is checked too.
  expect(analysis.types).toEqual({ kind: 'included' });

  expect(readFileSync(join(folder, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8')).toContain(
    '@stdlib/math-base-special-erfc',
  );
});

test('docs/errors.md, the unions of codes and the source all have the same codes', () => {
  const codes = (text, pattern) => [...new Set(Array.from(text.matchAll(pattern), ([, code]) => code))].sort();
  const declared = codes(readFileSync('src/core/codes.ts', 'utf8'), /'([A-Z_]+)'/g);
  expect(codes(readFileSync('docs/errors.md', 'utf8'), /^\| `([A-Z_]+)`/gm)).toEqual(declared);

  const source = readdirSync('src', { recursive: true })
    .filter((file) => file.endsWith('.ts') && !file.endsWith('codes.ts'))
    .map((file) => readFileSync(join('src', file), 'utf8'))
    .join();
  expect(declared.filter((code) => !source.includes(`'${code}'`))).toEqual([]);
  // A step may warn with any code, so the compiler does not check these.
  expect(declared).toEqual(expect.arrayContaining(codes(source, /warn\(\s*'([A-Z_]+)'/g)));
});

test('a source file that a page shows is shown as it is', () => {
  const shown = [...readFileSync('docs/architecture.md', 'utf8').matchAll(/^```ts\n\/\/ (src\S+)\n(.*?)^```/gms)];
  expect(shown).toHaveLength(2);
  for (const [, path, text] of shown) expect(text).toBe(readFileSync(path, 'utf8'));
});

test('every link between pages leads somewhere', () => {
  const pages = [
    'README.md',
    ...readdirSync('docs')
      .filter((file) => file.endsWith('.md'))
      .map((file) => join('docs', file)),
  ];
  const links = pages.flatMap((page) =>
    Array.from(readFileSync(page, 'utf8').matchAll(/\]\(([\w./-]+)(#[\w-]*)?\)/g), ([, path]) =>
      join(dirname(page), path),
    ),
  );
  expect(links.filter((path) => !existsSync(path))).toEqual([]);
});

test('the lock file agrees with package.json, and names no registry', () => {
  const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  for (const key of ['version', 'engines', 'dependencies', 'devDependencies', 'peerDependencies'])
    expect(packages[''][key]).toEqual(manifest[key]);
  expect(Object.keys(packages).filter((path) => packages[path].resolved)).toEqual([]);
});

test('no page or example fetches dxlearn from a registry, where it is not published', () => {
  const tracked = execFileSync('git', ['ls-files', 'README.md', 'docs', 'examples'], { encoding: 'utf8' }).trim();
  const fetching =
    /\b(npm (install|i|add)|pnpm (add|dlx)|yarn add)( [\w-]+)* dxlearn(?![\w-])|(npm|jsr):dxlearn|(esm\.sh|unpkg\.com|jsdelivr\.net\/npm)\/dxlearn/;
  expect(tracked.split('\n').filter((file) => fetching.test(readFileSync(file, 'utf8')))).toEqual([]);
});
