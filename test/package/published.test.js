import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

import { publint } from 'publint';
import { afterAll, expect, inject, test } from 'vitest';
import { createProject } from '../support/project.js';

const project = createProject({
  'tsconfig.json': JSON.stringify({
    compilerOptions: { strict: true, noEmit: true, module: 'nodenext', target: 'es2022', types: [] },
  }),
  'user.ts': `
    import { dataset, fit, impute, mlp, pdmSelector, pipeline, readCsv, runStudy, standardize, tune } from 'dxlearn';
    import { workers } from 'dxlearn/parallel';
    import { loadModel } from 'dxlearn/predict';
    import { renderReport } from 'dxlearn/report';

    const data = dataset(await readCsv('patients.csv'), { outcome: 'diagnosis', positive: 'AgP' });
    const model = await fit(pipeline(impute(), pdmSelector(), tune([0.1, 1].map((decay) => mlp({ decay })))), data);
    export const learnt: [number, number, readonly string[]] = [model.step('mlp').decay, model.step('tune').chosen, model.step('pdmSelector').selected];
    export const rows: number = (await fit(standardize(), data)).transform(data).outcome.length;
    export const page: string = renderReport(await runStudy(data, { executor: workers() }));
    export const risk: number = loadModel('').predictOne({ crp: '4.2' }).probability;
    // @ts-expect-error A transformer does not predict.
    (await fit(standardize(), data)).predict(data);
    // @ts-expect-error The option is misspelt.
    mlp({ hiden: 3 });`,
});
afterAll(project.remove);

test("a user's TypeScript compiles against the shipped types", async () => {
  expect(await project.run(resolve('node_modules/.bin/tsc')).catch((error) => error)).toMatchObject({ stdout: '' });
});

test('publint and attw find nothing in the packed package', async () => {
  const folder = join(project.folder, 'node_modules/dxlearn');
  expect((await publint({ pkgDir: folder, pack: false, level: 'warning' })).messages).toEqual([]);

  await project.run(resolve('node_modules/.bin/attw'), inject('tarball'), '--profile', 'esm-only');
  expect(readFileSync(join(folder, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8')).toContain(
    '@stdlib/math-base-special-erfc',
  );
});

test('docs/errors.md lists exactly the codes that the source uses', () => {
  const source = readdirSync('src', { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => readFileSync(join('src', file), 'utf8'));
  const codes = (text, pattern) => [...new Set(Array.from(text.matchAll(pattern), ([, code]) => code))].sort();
  expect(codes(readFileSync('docs/errors.md', 'utf8'), /^\| `([A-Z_]+)`/gm)).toEqual(
    codes(source.join(), /(?:DxError\(|warn\(|code: )\s*'([A-Z_]+)'/g),
  );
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
