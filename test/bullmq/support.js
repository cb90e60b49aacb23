import { fileURLToPath } from 'node:url';
import { redisQueue, serveQueue } from 'dxlearn/bullmq';
import { Redis } from 'ioredis';
import { onTestFinished, vi } from 'vitest';
import { findProgram, testNeeding } from '../support/outside.js';
import { startRedis, startWorker } from '../support/redis.js';
import { readProbeLog, scratchPath } from '../support/scratch.js';

export const steps = new URL('../support/probe-steps.js', import.meta.url);
export const testWithRedis = testNeeding('redis-server', findProgram('redis-server'));
export const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 10 });

/** Has something stopped or closed when the test ends, before the things that were started earlier. */
export function owned(thing) {
  onTestFinished(() => (thing.close ?? thing.stop)());
  return thing;
}

/** A server for one test, and ways to use it. */
export async function setUp(...settings) {
  const log = scratchPath();
  const server = owned(await startRedis(undefined, ...settings));
  const redis = new Redis(server.url).on('error', () => {});
  onTestFinished(() => redis.disconnect());
  const connection = server.url;
  return {
    server,
    redis,
    log,
    begun: () => readProbeLog(log),
    studyKeys: () => redis.keys('dxlearn:*:study:*'),
    client: (options) => owned(redisQueue({ connection, steps, ...options })),
    serve: async (options) => owned(await serveQueue({ connection, steps, count: 1, ...options })),
    spawn: async (command) =>
      owned(await startWorker(connection, ['--steps', fileURLToPath(steps), '--timeout', '1'], command)),
  };
}
