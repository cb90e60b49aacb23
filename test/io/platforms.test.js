// The built package's readers on Node, on Deno, in a browser, and in bundles.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { readTable } from 'dxlearn';
import { build } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import { openPage, testWithBrowser } from '../support/browser.js';
import { inputFile } from '../support/inputs.js';
import { createProject } from '../support/project.js';

const files = ['clinic.xlsx', 'clinic.sav', 'two-members.csv.gz'].map((name) => readFileSync(inputFile(name)));
const project = createProject({
  'read.js': `
    import { readTable } from 'dxlearn';
    const files = ${JSON.stringify(files.map((bytes) => [...bytes]))}.map((bytes) => Uint8Array.from(bytes));
    const read = (bytes) => readTable(new Blob([bytes])).then((table) => table.toRows(), (error) => error.code);
    Promise.all([...files, files[2].slice(0, -12)].map(read)).then((all) => console.log(JSON.stringify(all)));`,
});
afterAll(project.remove);

const expected = async () =>
  JSON.stringify([...(await Promise.all(files.map(async (bytes) => (await readTable(bytes)).toRows()))), 'UNREADABLE']);

async function bundle(contents) {
  const options = { bundle: true, format: 'esm', platform: 'browser', write: false, logLevel: 'error' };
  return (await build({ ...options, stdin: { contents, resolveDir: project.folder } })).outputFiles[0].text;
}

test.each([
  ['Node', process.execPath, []],
  ['Deno', resolve('node_modules/.bin/deno'), ['run', '--allow-read', '--cached-only']],
])('%s reads a workbook, an SPSS file and gzip of two members', async (_, program, flags) => {
  expect(await project.run(program, ...flags, 'read.js')).toEqual({ stdout: `${await expected()}\n`, stderr: '' });
});

testWithBrowser('so does a browser', async () => {
  const content = await bundle("import './read.js'");
  const { page, errors } = await openPage();
  const [message] = await Promise.all([page.waitForEvent('console'), page.addScriptTag({ content, type: 'module' })]);
  expect([message.text(), errors]).toEqual([await expected(), []]);
});

test('only a bundle that calls readTable holds the heavy readers', async () => {
  const holds = async (names) => {
    const code = await bundle(`export { ${names} } from 'dxlearn'`);
    return ['sharedStrings', 'SavMetaLoader', 'Gunzip'].map((mark) => code.includes(mark));
  };
  expect(await holds('readTable')).toEqual([true, true, true]);
  expect(await holds('readCsv, readSeriesMatrix')).toEqual([false, false, true]);
  expect(await holds('parseCsv, tableFromArrow, runStudy')).toEqual([false, false, false]);
});
