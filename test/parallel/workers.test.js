import { Worker } from 'node:worker_threads';
import {
  crossValidate,
  dataset,
  defineStep,
  fit,
  impute,
  logisticRegression,
  mlp,
  oneHot,
  pipeline,
  runStudy,
  saveModel,
  stack,
  tune,
} from 'dxlearn';
import { serveTasks, workers } from 'dxlearn/parallel';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { fanOut, probe, wrapper } from '../support/probe-steps.js';
import { expectRefusal, expectRejection } from '../support/refusal.js';
import { readProbeLog, scratchPath } from '../support/scratch.js';
import { simulate, simulatePatients } from '../support/simulate.js';

const steps = new URL('../support/probe-steps.js', import.meta.url);
const [one, two] = [1, 2].map((count) => workers({ count, steps }));
afterAll(() => Promise.all([one.close(), two.close()]));

const data = simulate();
const hooks = { signal: undefined, progress() {} };
const holdOut = { folds: { holdOut: 0.3 } };
const PATIENTLY = { timeout: 30_000 };

function ownPool(options) {
  const pool = workers(options);
  onTestFinished(() => pool.close());
  return pool;
}

async function stateOn(executor, recipe, rows = data) {
  const [{ fitted }] = await executor.run(rows, [{ recipe, seed: 1, keepFitted: true }], hooks);
  return fitted.state;
}

describe('no workers, one and two give the same bits', () => {
  const patients = simulatePatients();
  const network = mlp({ hidden: 2, starts: 3, decay: [0.3, 3], epochs: 30 });
  const recipe = pipeline(impute(), oneHot(), stack([tune([network, logisticRegression()]), network], { folds: 2 }));
  test.each([
    ['a fit', async (run) => saveModel(await fit(recipe, patients, run))],
    ['a validation', (run) => crossValidate(recipe, patients, { folds: 3, ...run })],
    ['a study', async (run) => (await runStudy(patients, { folds: 3, repeats: 1, ...run })).validation.metrics],
  ])('in %s', async (_, work) => {
    const here = await work({});
    expect(await work({ executor: one })).toEqual(here);
    expect(await work({ executor: two })).toEqual(here);
  });

  test('in calls that share a pool', async () => {
    const sets = [1, 2, 3, 4].map((seed) => simulate({ seed }));
    const all = (run) => Promise.all(sets.map((each) => crossValidate(network, each, run)));
    expect(await all({ executor: two })).toEqual(await all({}));
  });
});

describe('nested work', () => {
  test('one outer task spreads over all the workers, with the same result and progress', async () => {
    const log = scratchPath();
    const recipe = fanOut({ count: 2, recipe: fanOut({ count: 6, recipe: probe({ wait: 20, log }) }) });
    const events = [];
    const spread = await crossValidate(recipe, data, { ...holdOut, executor: two, onProgress: (e) => events.push(e) });
    expect(new Set(readProbeLog(log).map(({ thread }) => thread)).size).toBe(2);
    expect(readProbeLog(log)).toHaveLength(12);
    expect(events.at(-1)).toEqual({ done: 12, total: 12 });
    expect(events.length).toBeGreaterThan(2);
    expect(spread).toEqual(await crossValidate(recipe, data, holdOut));
  });

  test.each([1, 2, 3])('three levels end on %i workers', async (count) => {
    const recipe = [3, 2, 3].reduce((inner, width) => fanOut({ count: width, recipe: inner }), probe({ wait: 6 }));
    const executor = ownPool({ count, steps });
    const [here, there] = await Promise.all(
      [{}, { executor }].map((run) => crossValidate(recipe, data, { folds: 2, ...run })),
    );
    expect(there).toEqual(here);
  });

  test('a step can catch the refusal of a task that ran on another worker', async () => {
    const options = { count: 5, recipe: probe({ wait: 20 }), last: mlp(), forgive: true };
    expect(await stateOn(two, fanOut(options), simulatePatients())).toEqual({ value: 0.25 });
  });

  test('a death among shared tasks changes nothing', async () => {
    const options = { count: 5, recipe: probe({ wait: 20 }) };
    const dying = fanOut({ ...options, last: probe({ dieOnce: scratchPath() }) });
    expect(await stateOn(two, dying)).toEqual(await stateOn(one, fanOut(options)));
  });
});

describe('data', () => {
  test('reaches a worker once, however many batches use it', async () => {
    const fresh = simulate({ seed: 9 });
    const news = [];
    for (let batch = 0; batch < 3; batch++) news.push((await stateOn(one, probe(), fresh)).isNewTable);
    expect(news).toEqual([true, false, false]);
  });

  test('keeps its rows without an outcome', async () => {
    const partly = dataset([[1], [2], [3]], { outcome: [0, null, 1] });
    expect((await stateOn(one, probe(), partly)).unlabelled).toEqual([{ x0: 2 }]);
  });
});

describe('failures', () => {
  test('a refusal comes back as the same DxError', async () => {
    const refusal = (run) => crossValidate(mlp(), simulatePatients(), run).catch((error) => error);
    const [here, there] = [await refusal({}), await refusal({ executor: two })];
    expect(Object.getPrototypeOf(there)).toBe(Object.getPrototypeOf(here));
    expect([there.code, there.message]).toEqual([here.code, here.message]);
  });

  test("a step's own error keeps its type and its place", async () => {
    const error = await crossValidate(probe({ fault: true }), data, { executor: two }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(RangeError);
    expect(error.stack).toMatch(/the probe broke[\s\S]*probe-steps\.js/);
  });

  test("a dead worker's task runs again, and its progress counts once", async () => {
    const tasks = [{ recipe: probe({ early: true, wait: 60, dieOnce: scratchPath() }), seed: 1 }];
    const progress = vi.fn();
    expect(await two.run(data, tasks, { progress })).toHaveLength(1);
    expect(progress.mock.calls).toEqual([[1]]);
  });

  test('a task that always kills its worker fails the call, and the pool lives on', async () => {
    await expectRejection(crossValidate(probe({ die: true }), data, { executor: two }), 'WORKER_DIED', 'code 7');
    expect(await crossValidate(probe(), data, { executor: two })).toEqual(await crossValidate(probe(), data));
  });

  test('a progress listener that throws fails the call', async () => {
    const onProgress = ({ done }) => expect(done).toBe(0);
    await expect(crossValidate(probe(), data, { executor: two, onProgress })).rejects.toThrow('to be +0');
  });

  test.each([
    ['a network', () => mlp({ decay: 1, epochs: 1e9, tolerance: 0, trainer: 'gd' })],
    ['a step that never yields', () => probe({ spin: scratchPath() })],
  ])('an abort ends %s, and frees its worker', async (_, endless) => {
    const [controller, log] = [new AbortController(), scratchPath()];
    const recipe = fanOut({ count: 2, recipe: probe({ log }), last: endless() });
    const running = crossValidate(recipe, data, { executor: one, signal: controller.signal });
    await vi.waitUntil(() => readProbeLog(log).length > 0, PATIENTLY);
    controller.abort('enough');
    await expect(running).rejects.toBe('enough');
    expect(await stateOn(one, probe())).toHaveProperty('value');
    expect(readProbeLog(log)).toHaveLength(1);
  });

  test('closing fails the work in progress, and any after it', async () => {
    const [executor, log] = [workers({ count: 1, steps }), scratchPath()];
    const failed = expectRejection(crossValidate(probe({ log, wait: 60_000 }), data, { executor }), 'CLOSED', 'before');
    await vi.waitUntil(() => readProbeLog(log).length > 0, PATIENTLY);
    await Promise.all([executor.close(), failed]);
    await expectRejection(crossValidate(probe(), data, { executor }), 'CLOSED', 'again');
  });

  test('a worker that cannot start fails the call', async () => {
    const executor = ownPool({ spawn: () => new Worker('throw new Error("no start")', { eval: true }) });
    await expectRejection(crossValidate(mlp(), data, { executor }), 'WORKER_DIED', 'no start');
  });
});

describe('own steps', () => {
  test('come back fitted, with the steps inside them', async () => {
    const { own, builtIn } = await stateOn(two, wrapper());
    expect([own, builtIn].map(({ applier }) => applier.kind)).toEqual(['test/probe', 'logisticRegression']);
  });

  test('are refused, with the remedy, if the workers lack them', async () => {
    const stranger = defineStep({ kind: 'acme/new', usesOutcome: false, fit: () => ({}), predict: () => [] });
    await expectRejection(crossValidate(stranger(), data, { executor: two }), 'UNKNOWN_STEP', 'acme/new', '"steps"');
  });

  test.each([
    [new URL('absent.js', import.meta.url), 'could not be loaded'],
    ['node:os', 'exports no result of defineStep'],
  ])('a bad module is named: %s', async (url, words) => {
    const executor = ownPool({ count: 1, steps: url });
    await expectRejection(crossValidate(mlp(), data, { executor }), 'BAD_OPTION', String(url), words);
  });
});

test('bad options are refused', () => {
  expectRefusal(() => workers({ count: 0 }), 'BAD_OPTION', '"count"');
  expectRefusal(() => workers({ threads: 2 }), 'BAD_OPTION', 'no option "threads"');
  expectRefusal(() => workers({ steps: './steps.js' }), 'BAD_OPTION', 'import.meta.url');
  expectRefusal(() => serveTasks({ steps: [probe()] }), 'BAD_OPTION', 'defineStep');
  expectRefusal(() => serveTasks(), 'NO_WORKERS', 'spawn');
});
