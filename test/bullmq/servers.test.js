// Servers as they are really set up: with a restricted user, an odd password, or as a cluster.
import { crossValidate } from 'dxlearn';
import { redisQueue, serveQueue } from 'dxlearn/bullmq';
import { Cluster, Redis } from 'ioredis';
import { expect, onTestFinished } from 'vitest';
import { probe } from '../support/probe-steps.js';
import { closedPort, startRedis, startWorker } from '../support/redis.js';
import { expectRejection } from '../support/refusal.js';
import { scratchPath } from '../support/scratch.js';
import { simulate } from '../support/simulate.js';
import { owned, setUp, steps, testWithRedis as test, until } from './support.js';

const data = simulate();
const validate = (executor, recipe = probe()) => crossValidate(recipe, data, { executor, folds: 2 });

test('a user who may not call INFO or list clients is served, and the worker stops on SIGTERM', async () => {
  const { server, redis, client } = await setUp();
  await redis.acl('SETUSER', 'limited', 'on', '>word', '~dxlearn:*', '&*', '+@all', '-@dangerous');
  const connection = `redis://limited:word@127.0.0.1:${server.port}`;
  await expectRejection(validate(client({ connection, timeout: 0.5 })), 'NO_WORKERS');
  const worker = owned(await startWorker(connection, ['--steps', steps.pathname]));
  expect(await validate(client({ connection }))).toEqual(await validate());
  expect(await worker.stop('SIGTERM')).toBe(0);
});

for (const signal of ['SIGKILL', 'SIGSTOP'])
  test(`such a user learns that the last worker was lost to ${signal} in a task`, async () => {
    const { server, redis, client, spawn, log, begun } = await setUp();
    await redis.acl('SETUSER', 'limited', 'on', '>word', '~dxlearn:*', '&*', '+@all', '-@dangerous');
    const connection = `redis://limited:word@127.0.0.1:${server.port}`;
    const worker = await spawn();
    const running = validate(client({ connection, timeout: 1 }), probe({ wait: 60_000, log }));
    await until(() => begun().length > 0);
    process.kill(worker.pid, signal);
    await expectRejection(running, 'NO_WORKERS');
  });

test('a password may hold a "%", as it is or escaped', async () => {
  const { server, redis, client, serve } = await setUp();
  await redis.config('SET', 'requirepass', '100%sure%ff');
  await serve({ connection: `redis://:100%sure%ff@127.0.0.1:${server.port}` });
  const connection = `redis://:100%25sure%25ff@127.0.0.1:${server.port}`;
  expect(await validate(client({ connection }))).toEqual(await validate());
});

test('a timeout of years does not fire at once', async () => {
  const { client, serve } = await setUp();
  await serve({ timeout: 1e9 });
  expect(await validate(client({ timeout: 1e9 }), probe({ wait: 50 }))).toEqual(await validate());
});

test('a cluster serves through any of its nodes', async () => {
  const nodes = [];
  for (const slots of [
    [0, 8191],
    [8192, 16383],
  ]) {
    const bus = await closedPort();
    const settings = ['--cluster-enabled', 'yes', '--cluster-config-file', scratchPath(), '--cluster-port', bus];
    const server = owned(await startRedis(undefined, ...settings));
    const redis = new Redis(server.url).on('error', () => {});
    onTestFinished(() => redis.disconnect());
    await redis.cluster('ADDSLOTSRANGE', ...slots);
    nodes.push({ ...server, redis, bus });
  }
  await nodes[0].redis.cluster('MEET', '127.0.0.1', nodes[1].port, nodes[1].bus);
  for (const { redis } of nodes) await until(async () => (await redis.cluster('INFO')).includes('cluster_state:ok'));

  const [{ port, password }] = nodes;
  const cluster = new Cluster([{ host: '127.0.0.1', port }], { redisOptions: { password }, lazyConnect: true });
  for (const [ofWorker, ofClient] of [
    [nodes[0].url, nodes[1].url],
    [nodes[1].url, cluster],
  ]) {
    const worker = await serveQueue({ connection: ofWorker, steps, count: 1 });
    const executor = redisQueue({ connection: ofClient, steps });
    expect(await validate(executor)).toEqual(await validate());
    await Promise.all([executor.close(), worker.close()]);
  }
});
