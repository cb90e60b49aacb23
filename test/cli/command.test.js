// The command, run from the packed package as a user runs it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { dataset, loadModel, parseCsv, runStudy, saveModel } from 'dxlearn';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createRandom } from '../../src/core/random.js';
import { createProject } from '../support/project.js';

const random = createRandom(3);
const lines = Array.from({ length: 120 }, (_, i) => {
  const stage = i % 3;
  const marker = (stage + 3 * random()).toFixed(3);
  return [
    String(i).padStart(4, '0'),
    marker,
    ['250.10', 'V45.1'][Number(random() < 0.3 + 0.2 * stage)],
    stage === 2 ? 'ill' : 'well',
    ['I', 'II', 'III'][stage],
  ].join();
});
const HEADER = 'patient_id,marker,icd,diagnosis,stage';
const patients = [HEADER, ...lines].join('\n');
const project = createProject({
  'patients.csv': patients,
  'new.csv': 'patient_id,icd,marker\n007,250.10,4.2\n=1+1,250.10,\n',
  'titled.csv': 'Simulated\nHosp No,icd,marker\n007,250.10,4.2\n',
  'zeros.csv': patients
    .replace('marker,icd', 'bmi,"code, main"')
    .replace(/^(\d+),[\d.]+/gm, (_, id) => `${id},${id % 9 ? 20 + (id % 13) : 0}`),
  'stages.csv': [
    HEADER,
    ...lines
      .slice(0, 60)
      .map((line, i) => line.replace(/,(\d)\.\d+/, ',$1.5').replace('well', i % 4 ? 'well' : 'unsure')),
  ].join('\n'),
  'other.csv': [HEADER, ...lines.slice(0, 60).map((line) => line.replace(/,(\d)\.\d+/, ',$1.5'))].join('\n'),
  'early.csv': [HEADER, ...lines.filter((line) => line.includes('well'))].join('\n').replace(/,(\d)\.\d+/g, ',$1.5'),
  'stray.csv': patients.replace(/\n0005,[\d.]+/, '\n0005,haemolysed'),
  'latin.csv': Buffer.from(patients.replace('marker', 'Größe'), 'latin1'),
  'long.csv': `patient_id,icd,marker\n${'1,V45.1,2\n'.repeat(25_000)}2,V45.1,9000\n`,
});
afterAll(project.remove);

const COMMAND = 'node_modules/dxlearn/dist/command.js';
const dxlearn = (line, ...more) =>
  project.run(process.execPath, COMMAND, ...line.split(' ').filter(Boolean), ...more).then(
    (result) => ({ ...result, code: 0 }),
    (error) => error,
  );
const read = (path) => readFileSync(join(project.folder, path), 'utf8');
const QUESTION = '--outcome diagnosis --positive ill --exclude stage';

let study;
beforeAll(async () => {
  study = await dxlearn(`study patients.csv ${QUESTION} --repeats 1 --prevalence 0.1 --workers 2 --out results`);
}, 120_000);

test("study writes four files, prints the result, and gives the library's model", async () => {
  expect(study).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/AUC +0\.\d+/),
    stderr: expect.stringContaining('100% of'),
  });
  expect(readdirSync(join(project.folder, 'results'))).toEqual([
    'calculator.html',
    'model.json',
    'report.html',
    'study.json',
  ]);
  const data = dataset(parseCsv(patients), { outcome: 'diagnosis', positive: 'ill', exclude: ['stage'] });
  expect(read('results/model.json')).toBe(saveModel((await runStudy(data, { repeats: 1, prevalence: 0.1 })).model));
});

test('report writes the same pages from the saved study', async () => {
  expect((await dxlearn('report results/study.json')).stdout).toBe(read('results/report.html'));
  await dxlearn('report results/study.json --calculator --out again.html');
  expect(read('again.html')).toBe(read('results/calculator.html'));
});

test('predict carries the identifier, reads cells as the model knows them, and says what it filled in', async () => {
  const model = loadModel(read('results/model.json'));
  const [first, second] = ['4.2', null].map((marker) => model.predictOne({ marker, icd: '250.10' }));
  const { stdout } = await dxlearn('predict results/model.json new.csv');
  expect(stdout.split('\r\n')).toEqual([
    'patient_id,probability,label,risk,filled,warnings',
    `007,${first.probability},${first.label},${first.risk},,`,
    expect.stringContaining(`'=1+1,${second.probability},${second.label},${second.risk},marker,`),
    '',
  ]);
  const piped = await project.run(
    'sh',
    '-c',
    `"${process.execPath}" ${COMMAND} predict results/model.json - --json --id icd < new.csv`,
  );
  expect(JSON.parse(piped.stdout)[0]).toMatchObject({ icd: '250.10', probability: first.probability });
});

test('predict carries a hospital number, and words its warnings as flags', async () => {
  expect(await dxlearn('predict results/model.json titled.csv')).toMatchObject({
    stdout: expect.stringMatching(/^Hosp No,probability.*\r\n007,/),
    stderr: expect.stringContaining('--skip'),
  });
});

test('the remedy for true zeros works as it is printed, and a listed name may hold a comma', async () => {
  const describe = (...more) => dxlearn(`describe zeros.csv ${QUESTION} --features`, 'bmi,code, main', ...more);
  const [, remedy] = /--missing '(.*)'/.exec((await describe()).stdout);
  expect((await describe('--missing', remedy)).stdout).toMatch(/bmi +feature +numbers\n/);
});

test('validate leaves out a class that the model does not know', async () => {
  expect((await dxlearn('validate results/model.json stages.csv --outcome diagnosis')).stdout).toMatch(
    /AUC.*Left out 10/s,
  );
});

test('a wrong unit in a later batch is named by its row, and leaves no file', async () => {
  expect(await dxlearn('predict results/model.json long.csv --out scores.csv')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/data row 25001.*--extrapolate/),
  });
  expect(readdirSync(project.folder).filter((name) => name.startsWith('scores'))).toEqual([]);
  const { stderr } = await dxlearn('predict results/model.json long.csv --out scores.csv --extrapolate');
  const scored = read('scores.csv').trim().split('\r\n');
  expect([scored.length, scored.at(-1), stderr]).toEqual([
    25_002,
    expect.stringContaining('FAR_OUTSIDE_RANGE(marker)'),
    expect.stringContaining('25001'),
  ]);
});

test('validate scores other patients, and refuses those that the model learnt from', async () => {
  const { stdout } = await dxlearn('validate results/model.json other.csv --outcome diagnosis --json --out other.html');
  expect(JSON.parse(stdout).metrics.auc.estimate).toBeGreaterThan(0.6);
  expect(read('other.html')).toContain('<h1>');
  expect(await dxlearn('validate results/model.json patients.csv --outcome diagnosis')).toMatchObject({
    code: 1,
    stdout: '',
  });
});

test.each([
  ['--outcome stage --classes all --exclude diagnosis', 'III', true],
  [QUESTION, 'ill', false],
])('study %s, and validate after it, take external patients who lack a class', async (question, absent, hasCurves) => {
  const result = await dxlearn(
    `study patients.csv ${question} --folds 2 --repeats 1 --external early.csv --out ${absent}`,
  );
  expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining(`has the outcome "${absent}"`) });
  expect(read(`${absent}/report.html`).includes('ROC in the external patients')).toBe(hasCurves);
  const outcome = question.split(' ')[1];
  expect(
    await dxlearn(`validate ${absent}/model.json early.csv --outcome ${outcome} --out ${absent}.html`),
  ).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`has the outcome "${absent}"`),
  });
});

test('describe shows how columns are read, in a workbook too, and Table 1 of ordered classes', async () => {
  expect((await dxlearn('describe --sheet Patients', resolve('test/fixtures/inputs/clinic.xlsx'))).stdout).toMatch(
    /Read \d+ rows.*numbers/s,
  );
  const { columns, summary } = JSON.parse(
    (await dxlearn('describe patients.csv --outcome stage --classes I,II,III --ordered --missing marker=-9 --json'))
      .stdout,
  );
  expect(columns.map(({ role }) => role)).toEqual(['left out', 'feature', 'feature', 'feature', 'outcome']);
  expect(Object.keys(summary[0]).join()).toMatch(/I.*II.*III/);
});

test.each([
  ['', 2, /^Usage: dxlearn/],
  ['studdy', 2, /no command "studdy"/],
  ['study', 2, /FILE is missing/],
  ['study patients.csv', 2, /--outcome is missing/],
  ['study patients.csv --outcome --positive ill', 2, /--outcome needs a value/],
  [`study patients.csv ${QUESTION} --fold 3`, 2, /no flag --fold/],
  [`study patients.csv ${QUESTION} --folds 1`, 2, /--folds must be/],
  [`study patients.csv ${QUESTION} --prevalence ten`, 2, /must be a number/],
  [`study absent.csv ${QUESTION}`, 1, /absent\.csv/],
  ['study patients.csv --outcome diagnosis', 1, /set --positive to/],
  ['study patients.csv --outcome stage', 1, /--classes all.*--against-rest/],
  [`study stray.csv ${QUESTION}`, 1, /line 7.*--type marker=numeric.*--exclude/],
  [`study latin.csv ${QUESTION}`, 1, /--encoding windows-1252/],
  [`study patients.csv ${QUESTION} --out results`, 1, /already there.*--force/],
  [`study patients.csv ${QUESTION} --out patients.csv`, 1, /--out/],
  ['predict patients.csv new.csv', 1, /model file/],
  ['predict results/model.json new.csv --out new.csv --force', 1, /one of the files to read/],
])('"dxlearn %s" ends with code %i, a remedy and no stack', async (line, code, words) => {
  const result = await dxlearn(line);
  expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringMatching(words) });
  expect(result.stderr).not.toMatch(/\n +at /);
  expect(existsSync(join(project.folder, 'out'))).toBe(false);
});

test('it has help with an example, a version, and errors as JSON', async () => {
  expect((await dxlearn('--help')).stdout).toMatch(/study.*describe.*predict.*validate.*report.*worker.*Example/s);
  expect((await dxlearn('predict --help')).stdout).toMatch(/--extrapolate.*Example/s);
  expect((await dxlearn('--version')).stdout.trim()).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version);
  const { error } = JSON.parse((await dxlearn('describe patients.csv --outcome ill --json')).stderr);
  expect(error).toMatchObject({ code: 'MISSING_COLUMN', column: 'ill' });
});

test('Ctrl-C stops a study, and nothing is written', async () => {
  const child = spawn(
    process.execPath,
    [COMMAND, ...`study patients.csv ${QUESTION} --repeats 500 --out stopped`.split(' ')],
    { cwd: project.folder },
  );
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect([(await once(child, 'exit'))[0], existsSync(join(project.folder, 'stopped'))]).toEqual([130, false]);
});
