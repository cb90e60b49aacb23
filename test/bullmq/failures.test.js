import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { crossValidate, mlp } from 'dxlearn';
import { redisQueue, serveQueue } from 'dxlearn/bullmq';
import { expect, onTestFinished, test } from 'vitest';
import { probe } from '../support/probe-steps.js';
import { createProject } from '../support/project.js';
import { COMMAND, closedPort, startRedis, startWorker } from '../support/redis.js';
import { expectRefusal, expectRejection } from '../support/refusal.js';
import { scratchPath } from '../support/scratch.js';
import { simulate, simulatePatients } from '../support/simulate.js';
import { owned, setUp, steps, testWithRedis, until } from './support.js';

const data = simulate();
const validate = (executor, recipe = mlp({ decay: 1 })) => crossValidate(recipe, data, { executor, folds: 2 });
const runOne = (executor, recipe) => executor.run(data, [{ recipe, seed: 1 }], { progress() {} });

function project(files, extras) {
  const made = createProject(files, extras);
  onTestFinished(made.remove);
  return made;
}

test('there is no default server, and no message quotes a password', () => {
  for (const connection of [undefined, '', {}, { port: 1 }, 'redis://', 'http://:secret@127.0.0.1']) {
    expectRefusal(() => redisQueue({ connection }), 'BAD_OPTION', 'must name the Redis server', /^(?!.*secret)/);
  }
  expectRefusal(() => redisQueue('redis://:secret@127.0.0.1'), 'BAD_OPTION', /^(?!.*secret).*connection: url/);
  expectRefusal(() => redisQueue({ name: 'a:b' }), 'BAD_OPTION', '"name"');
});

test('an unreachable server is named, by a client and by a worker', async () => {
  const connection = { host: '127.0.0.1', port: await closedPort() };
  const parts = ['QUEUE_UNREACHABLE', `127.0.0.1:${connection.port}`, 'ECONNREFUSED'];
  await expectRejection(validate(owned(redisQueue({ connection }))), ...parts);
  await expectRejection(serveQueue({ connection }), ...parts);
});

test('so is a server that never answers', async () => {
  const server = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const executor = owned(redisQueue({ connection: `redis://127.0.0.1:${server.address().port}`, timeout: 0.3 }));
  await expectRejection(validate(executor), 'QUEUE_UNREACHABLE', 'does not answer');
});

test('the command explains a missing server and missing packages', async () => {
  const { run } = project({});
  const command = (...args) => run(process.execPath, 'node_modules/dxlearn/dist/command.js', ...args);
  await expect(command('worker', '')).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/DXLEARN_REDIS_URL/),
  });
  await expect(command('worker', `redis://127.0.0.1:${await closedPort()}`)).rejects.toThrow('install bullmq ioredis');
});

testWithRedis('a wrong password, a queue with no worker and a full server each have their error', async () => {
  const { server, client, redis } = await setUp();
  const wrong = client({ connection: server.url.replace(server.password, 'secret') });
  await expectRejection(validate(wrong), 'QUEUE_UNREACHABLE', 'WRONGPASS', /^(?!.*secret)/);
  await expectRejection(validate(client({ connection: redis, timeout: 0.5 })), 'NO_WORKERS', 'dxlearn worker');
  await redis.config('SET', 'maxmemory', '1');
  await expectRejection(validate(client()), 'QUEUE_FAILED', 'OOM');
});

testWithRedis('a server that dies midway fails the call', async () => {
  const { server, client, spawn, log, begun } = await setUp();
  await spawn();
  const running = validate(client({ timeout: 1 }), probe({ wait: 600_000, log }));
  await until(() => begun().length > 0);
  await server.stop();
  await expectRejection(running, 'QUEUE_UNREACHABLE', 'stopped answering');
});

testWithRedis('a server that comes back empty only costs time', async () => {
  const { server, client, spawn, log, begun } = await setUp();
  await spawn();
  const executor = client();
  const running = validate(executor, probe({ wait: 300, log }));
  await until(() => begun().length > 0);
  await server.stop();
  owned(await startRedis(server.port));
  expect(await running).toEqual(await validate(undefined, probe()));
  await executor.close();
});

testWithRedis('a refusal comes back as it is, a flaky task is tried again, and a broken one is given up', async () => {
  const { client, serve, log, begun } = await setUp();
  await serve();
  const executor = client();
  const { code, message } = await crossValidate(mlp(), simulatePatients()).catch((error) => error);
  await expectRejection(crossValidate(mlp(), simulatePatients(), { executor }), code, message);
  expect(await validate(executor, probe({ flakyOnce: scratchPath() }))).toEqual(await validate(undefined, probe()));
  for (const attempts of [3, 6]) {
    await expectRejection(runOne(executor, probe({ fault: true, log })), 'TASK_FAILED', '3 times', 'the probe broke');
    expect(begun()).toHaveLength(attempts);
  }
  await expectRejection(runOne(executor, probe({ die: true })), 'TASK_FAILED', 'code 7');
});

testWithRedis('a task that keeps losing its worker is given up', async () => {
  const { client, spawn, log, begun } = await setUp();
  const fleet = await Promise.all([spawn(), spawn(), spawn(), spawn()]);
  const failed = expectRejection(runOne(client(), probe({ wait: 600_000, log })), 'TASK_FAILED', 'losing its worker');
  for (const attempt of [0, 1, 2]) {
    const { pid } = await until(() => begun()[attempt]);
    await fleet.find((worker) => worker.pid === pid).stop();
  }
  await failed;
});

testWithRedis('a worker of another engine or library version is named', async () => {
  const { server, client } = await setUp();
  const { folder } = project({ 'engine.js': "Object.defineProperty(process.versions, 'v8', { value: '1.2.3' })" }, [
    'bullmq',
    'ioredis',
  ]);
  const dist = join(folder, 'node_modules/dxlearn/dist');
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const path of readdirSync(dist)
    .filter((file) => file.endsWith('.js'))
    .map((file) => join(dist, file))) {
    writeFileSync(path, readFileSync(path, 'utf8').replaceAll(`"${version}"`, '"0.0.0"'));
  }
  for (const [name, command, words] of [
    ['engine', ['--import', pathToFileURL(join(folder, 'engine.js')).href, COMMAND], 'V8 1.2,'],
    ['library', [join(dist, 'command.js')], 'dxlearn 0.0.0'],
  ]) {
    const worker = owned(await startWorker(server.url, ['--name', name], command));
    await expectRejection(validate(client({ name })), 'VERSION_MISMATCH', words, `client dxlearn ${version}`);
    expect(await worker.stop('SIGTERM')).toBe(0);
  }
});

testWithRedis('own steps must be the same text on both sides', async () => {
  const { client, serve } = await setUp();
  const edited = `${scratchPath()}.mjs`;
  writeFileSync(edited, `export * from '${steps}';`);
  await serve({ steps: pathToFileURL(edited) });
  await expectRejection(validate(client(), probe()), 'VERSION_MISMATCH', 'another module of steps');
  await expectRejection(validate(client({ steps: undefined }), probe()), 'UNKNOWN_STEP', 'test/probe');
});
