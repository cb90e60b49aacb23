import { crossValidate, dataset, fit, impute, mlp, oneHot, pipeline, saveModel, tableFromMatrix, tune } from 'dxlearn';
import { expect } from 'vitest';
import { fanOut, probe } from '../support/probe-steps.js';
import { startProcess } from '../support/redis.js';
import { simulate, simulatePatients } from '../support/simulate.js';
import { owned, setUp, steps, testWithRedis as test, until } from './support.js';

const data = simulate();
const hooks = { progress() {} };

test('two worker processes give the same bits as a local run, and nothing is left behind', async () => {
  const { client, spawn, studyKeys } = await setUp();
  await Promise.all([spawn(), spawn()]);
  const [executor, patients] = [client(), simulatePatients()];
  const recipe = pipeline(impute(), oneHot(), tune([2, 3].map((hidden) => mlp({ hidden, decay: 1, starts: 2 }))));
  const events = [];
  const validation = await crossValidate(recipe, patients, { executor, onProgress: (event) => events.push(event) });
  expect(validation).toEqual(await crossValidate(recipe, patients));
  expect(events.at(-1)).toEqual({ done: 110, total: 110 });
  expect(saveModel(await fit(recipe, patients, { executor }))).toBe(saveModel(await fit(recipe, patients)));
  await executor.close();
  expect(await studyKeys()).toEqual([]);
});

test("a killed worker's task runs on the other", async () => {
  const { client, spawn, log, begun } = await setUp();
  const [victim] = await Promise.all([spawn(), spawn()]);
  const running = crossValidate(probe({ wait: 300, log }), data, { executor: client() });
  const { seed } = await until(() => begun().find(({ pid }) => pid === victim.pid));
  await victim.stop();
  expect(await running).toEqual(await crossValidate(probe(), data));
  expect(begun().filter((fit) => fit.seed === seed)).toHaveLength(2);
});

test('a client that was killed and started again repeats no task', async () => {
  const { server, spawn, log, begun, studyKeys, redis } = await setUp();
  await Promise.all([spawn(), spawn()]);
  const program = `
    import { crossValidate, dataset } from 'dxlearn';
    import { redisQueue } from 'dxlearn/bullmq';
    import { probe } from '${steps}';
    const data = dataset(Array.from({ length: 40 }, (_, i) => [i]), { outcome: Array.from({ length: 40 }, (_, i) => i % 2) });
    const executor = redisQueue({ connection: '${server.url}', steps: '${steps}' });
    const predict = async (recipe, run) => String((await crossValidate(recipe, data, { folds: 12, ...run })).predictions.numbers('probability'));
    const onProgress = ({ done }) => console.log('done', done);
    const there = await predict(probe({ wait: 100, log: '${log}' }), { executor, onProgress });
    console.log('same', there === await predict(probe()));`;
  const start = async (words) =>
    owned(await startProcess(process.execPath, ['--input-type=module', '-e', program], words));
  await (await start('done 3')).stop();
  for (const key of await studyKeys()) expect(await redis.ttl(key)).toBeGreaterThan(0);
  const second = await start('same true');
  expect(begun()).toHaveLength(12);
  // Signal 0 only waits: the program never closes its executor, yet it ends and tidies up.
  expect(await second.stop(0)).toBe(0);
  expect(await studyKeys()).toEqual([]);
});

test('an abort stops the workers and removes the data, and the finished tasks are picked up later', async () => {
  const { client, serve, log, begun, studyKeys } = await setUp();
  await serve();
  const [controller, executor] = [new AbortController(), client()];
  const tasks = [0, 600_000, 0].map((wait, seed) => ({ recipe: probe({ wait, log }), seed }));
  const running = executor.run(data, tasks, { ...hooks, signal: controller.signal });
  await until(() => begun().length === 2);
  controller.abort('enough');
  await expect(running).rejects.toBe('enough');
  await executor.close();
  expect((await studyKeys()).map((key) => key.split(':').at(-1))).toEqual(['outcomes']);
  expect(await client().run(data, [tasks[0], tasks[2], tasks[2]], hooks)).toHaveLength(3);
  expect(begun().map(({ seed }) => seed)).toEqual(['0', '1', '2']);
});

test("a long task tells of its progress, and spreads over its machine's threads", async () => {
  const { client, serve, log, begun } = await setUp();
  await serve({ count: 2 });
  const counts = [];
  const recipe = fanOut({ count: 12, recipe: probe({ wait: 100, log }) });
  await client().run(data, [{ recipe, seed: 1 }], { progress: (fits) => counts.push(fits) });
  expect(counts.length).toBeGreaterThan(1);
  expect(counts.reduce((a, b) => a + b)).toBe(12);
  expect(new Set(begun().map(({ thread }) => thread)).size).toBe(2);
});

test('a data set is stored once, in chunks, and each worker fetches it once', async () => {
  const { client, serve, redis, studyKeys } = await setUp();
  await serve({ count: 2 });
  const flat = Float64Array.from({ length: 300_000 }, (_, i) => Math.sin(i));
  const outcome = Array.from({ length: 1000 }, (_, row) => row % 2);
  const large = dataset(tableFromMatrix(flat, { rowCount: 1000, order: 'columns' }), { outcome });
  const [executor, recipe] = [client(), mlp({ hidden: 1, decay: 1, epochs: 2 })];
  const traffic = async () =>
    (await redis.info('stats')).match(/total_net_(in|out)put_bytes:\d+/g).map((line) => Number(line.split(':')[1]));
  await crossValidate(recipe, large, { executor, folds: 2, seed: 2 });
  const there = await crossValidate(recipe, large, { executor, folds: 2 });
  expect(await redis.hlen((await studyKeys()).find((key) => key.endsWith(':data')))).toBe(4);
  for (const bytes of await traffic()) expect(bytes / flat.byteLength).toBeLessThan(1.5);
  expect(there).toEqual(await crossValidate(recipe, large, { folds: 2 }));
});

test('Redis never holds a column or a row that the data set does not show', async () => {
  const { client, serve, redis, studyKeys } = await setUp();
  await serve();
  const records = ['shown', 'shown', 'shown', 'hidden-level'].map((site, i) => ({
    site,
    id: `hidden-${i}`,
    age: i + 0.123,
    ill: i % 2,
  }));
  const view = dataset(records, { outcome: 'ill', exclude: ['id'] }).take([0, 1, 2]);
  await client().run(view, [{ recipe: probe(), seed: 1 }], hooks);
  const held = Buffer.concat((await Promise.all((await studyKeys()).map((key) => redis.hvalsBuffer(key)))).flat());
  const holdsNumber = (value) => held.includes(Buffer.from(Float64Array.of(value).buffer));
  expect([held.includes('shown'), holdsNumber(2.123)]).toEqual([true, true]);
  expect([held.includes('hidden'), holdsNumber(3.123)]).toEqual([false, false]);
  // The data goes soon after the last task, with no call of close.
  await until(async () => !(await studyKeys()).some((key) => key.endsWith(':data')));
});

test('a client finishes though another removes the data that they share', async () => {
  const { client, serve, studyKeys } = await setUp();
  const [first, second] = [client(), client()];
  const waiting = [first, second].map((executor) =>
    crossValidate(probe(), data, { executor }).catch(({ code }) => code),
  );
  await until(async () => (await studyKeys()).length === 2);
  await first.close();
  await serve();
  expect(await Promise.all(waiting)).toEqual(['CLOSED', await crossValidate(probe(), data)]);
});

test("a finished study's data goes while another keeps the client busy", async () => {
  const { client, serve, studyKeys, log, begun } = await setUp();
  await serve({ count: 2 });
  const executor = client();
  const busy = executor
    .run(data, [{ recipe: probe({ wait: 600_000, log }), seed: 1 }], hooks)
    .catch(({ code }) => code);
  await until(() => begun().length > 0);
  await crossValidate(probe(), simulate({ seed: 2 }), { executor });
  await until(async () => (await studyKeys()).filter((key) => key.endsWith(':data')).length === 1);
  await executor.close();
  expect(await busy).toBe('CLOSED');
});

test('the example runs', async () => {
  const { server, spawn } = await setUp();
  await spawn();
  const env = { DXLEARN_REDIS_URL: server.url };
  const example = owned(await startProcess(process.execPath, ['examples/queue-study.js'], 'ROC area 0.99', env));
  expect(await example.stop(0)).toBe(0);
});
