import type { Job } from 'bullmq';
import { aFunction, checkOptions, wholeNumber } from '../core/options.js';
import { coreCount } from '../parallel/core-count.js';
import { importSteps } from '../parallel/known-steps.js';
import { Pool } from '../parallel/pool.js';
import {
  answered,
  connect,
  importPeers,
  protectUrl,
  type QueueOptions,
  settingsOf,
  sharedRules,
} from './connection.js';
import { JobRunner } from './job-runner.js';
import { ATTEMPTS, BULLMQ_OPTIONS, hashSteps, type JobData, MISMATCH, queueName, thisBuild } from './protocol.js';

/** Options of `serveQueue`. */
export interface ServeQueueOptions extends QueueOptions {
  /** How many tasks to run at once, each on a thread. Default: one for each core. */
  count?: number;
  /** Hears of trouble that the worker outlives, such as a lost connection. */
  onError?: (error: Error) => void;
}

/** A machine's service of a queue. */
export interface QueueWorker {
  /** How many tasks it runs at once. */
  readonly count: number;
  /** Takes no more tasks, finishes those that it has, and disconnects. */
  close(): Promise<void>;
}

const RETRY_MS = 1000;
// Clients take a check for stalled jobs as a sign of life, which must not long outlast its worker.
const MOST_MS_BETWEEN_CHECKS = 2000;

/** Why this worker's results could differ from the client's own, if they could. */
function mismatchOf({ build, stepsHash }: JobData, ownStepsHash: string | undefined): string | undefined {
  const start = `${MISMATCH}: the one on ${process.getBuiltinModule('node:os').hostname()}`;
  if (build !== thisBuild()) {
    return `${start} runs ${thisBuild()}, and the client ${build}. Install the same dxlearn and Node on both.`;
  }
  if (stepsHash === undefined || stepsHash === ownStepsHash) return undefined;
  return `${start} has ${ownStepsHash ? 'another' : 'no'} module of steps. Start it with a copy of the client's.`;
}

/** Makes this machine a worker for `redisQueue`, as the command `dxlearn worker` does. It resolves once connected. */
export async function serveQueue(options: ServeQueueOptions): Promise<QueueWorker> {
  const checked = checkOptions('serveQueue', protectUrl(options), {
    ...sharedRules(),
    count: wholeNumber(1),
    onError: aFunction(),
  });
  const { count = coreCount(), onError = () => {} } = checked;
  const settings = settingsOf('serveQueue', checked);
  const { name, steps, timeoutMs } = settings;
  await importSteps(steps);
  const stepsHash = steps && hashSteps(steps);
  const [{ bullmq }, redis] = await Promise.all([importPeers(), connect(settings)]);

  const pool = new Pool(count, steps);
  const runner = new JobRunner(redis, name, pool);
  const work = async (job: Job<JobData>): Promise<void> => {
    const mismatch = mismatchOf(job.data, stepsHash);
    if (mismatch) throw new bullmq.UnrecoverableError(mismatch);
    await runner.run(job);
  };
  const worker = new bullmq.Worker(queueName(name), work, {
    ...BULLMQ_OPTIONS,
    connection: redis,
    concurrency: count,
    // This thread only talks to Redis, so it renews its locks however long a task takes.
    lockDuration: Math.ceil(timeoutMs),
    stalledInterval: Math.ceil(Math.min(timeoutMs / 4, MOST_MS_BETWEEN_CHECKS)),
    maxStalledCount: ATTEMPTS - 1,
    runRetryDelay: RETRY_MS,
  });
  worker.on('error', onError);

  await answered(settings, worker.waitUntilReady());
  return {
    count,
    async close() {
      const isReachable = await answered(settings, redis.ping()).catch(() => false);
      await worker.close(!isReachable);
      await pool.close();
      redis.disconnect();
    },
  };
}
