import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { loadModel } from 'dxlearn';
import { afterAll, expect, test } from 'vitest';
import { createProject } from '../support/project.js';

const deno = resolve('node_modules/.bin/deno');
const job = `
  const rows = Array.from({ length: 60 }, (_, i) => [i % 7, (i * 37) % 60, +((i * 37) % 60 > 25)]);
  dx.runStudy(dx.dataset(dx.parseCsv(['a,b,y', ...rows].join('\\n')), { outcome: 'y' }), { repeats: 1 }).then((study) => {
    console.log(JSON.stringify(dx.loadModel(dx.saveModel(study.model)).predictOne({ a: 1, b: 50 }).label));
  });`;
const project = createProject({
  'job.mjs': `import * as dx from 'dxlearn';${job}`,
  'job.cjs': `const dx = require('dxlearn');${job}`,
  ...Object.fromEntries(
    ['demo.js', 'obesity.js', 'save-results.js', 'data/wdbc.csv', 'data/alzheimer-csf.csv'].map((file) => [
      file,
      readFileSync(join('examples', file)),
    ]),
  ),
});
afterAll(project.remove);
const node = (...args) => project.run('env', '-u', 'INIT_CWD', process.execPath, ...args);

test.each([
  ['import', process.execPath, ['job.mjs']],
  ['require', process.execPath, ['job.cjs']],
  ['Deno, with no permissions', deno, ['run', '--no-prompt', 'job.mjs']],
])('the package runs the main job by %s', async (_, program, args) => {
  expect((await project.run(program, ...args)).stdout).toBe('1\n');
});

test("the demo shows progress and results, and saves a model and a report; a user's mistake is one line", async () => {
  const { stdout, stderr } = await node('demo.js');
  expect([stdout, stderr].join()).toMatch(/AUC +0\.[89].*100% of/s);
  const folder = join(project.folder, 'out', readdirSync(join(project.folder, 'out'))[0]);
  expect([
    loadModel(readFileSync(join(folder, 'model.json'), 'utf8')).labels.positive,
    existsSync(join(folder, 'report.html')),
  ]).toEqual(['Impaired', true]);
  expect((await node('demo.js', 'data/wdbc.csv', 'diagnosis', 'malignant')).stdout).toMatch(/AUC +0\.99/);
  await expect(node('demo.js', 'data/wdbc.csv', 'diagnosis', 'ill')).rejects.toMatchObject({
    stderr: expect.stringMatching(/^dxlearn: No row has the outcome.*\n$/),
  });
});

test("the obesity example prints both protocols, and writes the paper's figures and its table of factors", async () => {
  expect((await node('obesity.js')).stdout).toMatch(/'PDM, published'.*'GA, honest'.*'majority'[^\n]* 0.727/s);
  expect(readdirSync(join(project.folder, 'out/obesity'))).toEqual([
    'comparison.svg',
    'elimination.svg',
    'factors.csv',
    'fitness.svg',
    'results.csv',
  ]);
});

test("the notebook's cells run in Deno, and their results show themselves", async () => {
  const cells = JSON.parse(readFileSync('examples/study.ipynb', 'utf8')).cells.filter(
    (cell) => cell.cell_type === 'code',
  );
  const shown = cells.map(({ source }) => `${source.slice(0, -1).join('')}\nshow(${source.at(-1)});`);
  project.write(
    'cells.ts',
    `const show = (value) => console.log(Object.keys(value[Symbol.for('Jupyter.display')]?.() ?? value).sort()[0]);\n${shown.join('\n')}`,
  );
  const { stdout } = await project.run(deno, 'run', '--allow-read', '--allow-write', '--no-prompt', 'cells.ts');
  expect(stdout.trim().split('\n')).toEqual([
    'text/html',
    'image/svg+xml',
    'text/html',
    'text/html',
    'image/svg+xml',
    'image/svg+xml',
    'image/svg+xml',
    'image/svg+xml',
    'filled',
  ]);
});
