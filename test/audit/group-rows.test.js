import { dataset, readCsv, runStudy } from 'dxlearn';
import { expect, test } from 'vitest';
import { groupRows } from '../../src/audit/group-rows.js';
import { collectWarnings } from '../../src/core/errors.js';
import { createRandom } from '../../src/core/random.js';
import { warningCodes } from '../support/refusal.js';
import { simulateClones } from '../support/simulate.js';

const random = createRandom('copies');
const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
const draw = (rows, width, value) => Array.from({ length: rows }, () => Array.from({ length: width }, value));
const wdbc = (await readCsv('examples/data/wdbc.csv')).drop(['diagnosis']).toRows().map(Object.values);

/** Each patient entered once for each visit, with a coin flip for an outcome. */
function entered(patients, visits, change, options) {
  const rows = patients.flatMap((values) => Array.from({ length: visits }, (_, visit) => change(values, visit)));
  const outcome = patients.flatMap(() => new Array(visits).fill(Number(random() < 0.5)));
  return dataset(rows, { outcome, ...options });
}
const withVisit = (values, visit) => [...values, visit];
const jittered = (values) => values.map((value) => value * (1 + 0.05 * normal()));

async function grouped(data) {
  const { warnings, warn } = collectWarnings();
  return { group: (await groupRows(data, warn)).group, warnings };
}

test.each([
  ['wdbc with a visit column', () => entered(wdbc.slice(0, 150), 2, withVisit), 2],
  ['wdbc with 5% jitter', () => entered(wdbc.slice(0, 150), 2, jittered), 2],
  ['wdbc four times', () => entered(wdbc.slice(0, 80), 4, jittered), 4],
  [
    'coarse symptoms',
    () =>
      entered(
        draw(100, 8, () => Math.floor(3 * random())),
        2,
        withVisit,
      ),
    2,
  ],
  [
    'genotypes',
    () =>
      entered(
        draw(60, 300, () => Math.floor(3 * random())),
        2,
        withVisit,
      ),
    2,
  ],
  [
    'a table too long to compare every pair',
    () =>
      entered(
        draw(2000, 12, () => 1 + random()),
        2,
        (values) => values.map((x) => x + 0.02 * normal()),
      ),
    2,
  ],
])('%s: each patient’s rows share a fold', async (_, make, visits) => {
  const { group, warnings } = await grouped(make());
  const parted = group.filter((id, row) => id !== group[row - (row % visits)]).length;
  expect(parted / group.length).toBeLessThan(0.02);
  expect(new Set(group).size).toBeGreaterThan((0.9 * group.length) / visits);
  expect(warningCodes({ warnings })).toEqual(['NEAR_COPIES']);
});

test.each([
  ['wdbc', () => wdbc],
  ['a few symptoms', () => draw(400, 6, () => Number(random() < 0.3))],
  ['rounded measurements', () => draw(600, 3, () => Math.round(50 + 5 * normal()))],
  ['two measurements with gaps', () => draw(200, 2, () => (random() < 0.15 ? null : normal()))],
  ['many rows', () => draw(4000, 5, normal)],
])('%s: rows that are close by chance are left alone', async (_, make) => {
  expect(await grouped(entered(make(), 1, (values) => values))).toEqual({ group: undefined, warnings: [] });
});

test('patients who are grouped already, and rows said to stand alone, are left alone', async () => {
  const patients = wdbc.slice(0, 100);
  for (const group of [false, patients.flatMap((_, id) => [id, id])])
    expect((await grouped(entered(patients, 2, jittered, { group }))).warnings).toEqual([]);
});

test('a study of noise entered twice finds nothing, and says why it grouped', async () => {
  const study = await runStudy(entered(wdbc.slice(0, 100), 2, jittered), { repeats: 1, folds: 3 });
  expect(study.validation.metrics.auc.estimate).toBeLessThan(0.68);
  expect(warningCodes(study)).toContain('NEAR_COPIES');
});

test('grouping sequences gives the event loop a turn, and heeds the signal', async () => {
  const data = simulateClones({ families: 3000, size: 1 });
  const controller = new AbortController();
  const work = groupRows(data, () => {}, controller.signal);
  setImmediate(() => controller.abort(new Error('stopped')));
  await expect(work).rejects.toThrow('stopped');
});

test('copies too noisy to stand out are found by the outcome that they share', async () => {
  const blurred = (values) => values.map((value) => value + 0.1 * normal());
  const { group, warnings } = await grouped(entered(draw(400, 3, normal), 2, blurred));
  expect(warnings.map(({ code }) => code)).toEqual(['NEAR_COPIES']);
  const together = group.filter((each, row) => row % 2 === 0 && each === group[row + 1]);
  expect(together.length).toBeGreaterThan(200);
});

test('a sharp signal in few columns is not taken for copies', async () => {
  const rows = draw(1200, 2, normal);
  const outcome = rows.map(([a, b]) => Number(Math.sin(3 * a) * Math.sin(3 * b) > 0));
  expect((await grouped(dataset(rows, { outcome }))).warnings).toEqual([]);
});
