import type { Job } from 'bullmq';
import type { Redis } from 'ioredis';
import { DxError } from '../core/errors.js';
import type { Outcome } from '../parallel/messages.js';
import { type Parcel, parcelOf } from '../parallel/pack-data.js';
import type { Pool } from '../parallel/pool.js';
import { encodeError, type WireTask } from '../parallel/wire.js';
import { ATTEMPTS, fromText, type JobData, keysOf, toText } from './protocol.js';
import { downloadData } from './stored-data.js';

interface Cached {
  readonly parcel: Promise<Parcel | undefined>;
  users: number;
  timer?: ReturnType<typeof setTimeout>;
}

const POLL_MS = 250;
const FORGET_AFTER_MS = 30_000;
// So that a task that the client has withdrawn, and a study that it has removed, leave nothing behind.
const STORE_IF_WANTED = `
  if redis.call('hdel', KEYS[1], ARGV[1]) == 1 then
    redis.call('hset', KEYS[2], ARGV[1], ARGV[2])
    redis.call('expire', KEYS[2], ARGV[3])
  end`;

/** Does jobs on a pool of threads. A job whose task or data has gone ends with no outcome; its client sends it again. */
export class JobRunner {
  private readonly cache = new Map<string, Cached>();

  constructor(
    private readonly redis: Redis,
    private readonly name: string,
    private readonly pool: Pool,
  ) {}

  /** Does one job. It throws only to have BullMQ try the job again. */
  async run(job: Job<JobData>): Promise<void> {
    const { dataHash, keep } = job.data;
    const { tasks, outcomes } = keysOf(this.name, dataHash);
    const id = job.id as string;
    const [text, isDone] = await Promise.all([this.redis.hget(tasks, id), this.redis.hexists(outcomes, id)]);
    // A task may be finished just as a restarted client sends it again.
    if (isDone) await this.redis.hdel(tasks, id);
    if (isDone || text === null) return;
    const outcome = await this.withData(dataHash, (parcel) => this.watch(job, parcel, fromText(text))).catch((error) =>
      judge(job, error),
    );
    if (outcome) await this.redis.eval(STORE_IF_WANTED, 2, tasks, outcomes, id, toText(outcome), keep);
  }

  /** Lends a data set, which is fetched once and forgotten when no job has wanted it for a while. */
  private async withData<Value>(hash: string, use: (parcel: Parcel) => Promise<Value>): Promise<Value | undefined> {
    const fetch = async (): Promise<Parcel | undefined> => {
      const data = await downloadData(this.redis, keysOf(this.name, hash).data, hash);
      return data && parcelOf(hash, data);
    };
    const cached = this.cache.get(hash) ?? { parcel: fetch(), users: 0 };
    this.cache.set(hash, cached);
    clearTimeout(cached.timer);
    cached.users++;
    let parcel: Parcel | undefined;
    try {
      parcel = await cached.parcel;
      return parcel && (await use(parcel));
    } finally {
      cached.users--;
      if (!parcel) this.cache.delete(hash);
      else if (cached.users === 0) cached.timer = setTimeout(() => this.cache.delete(hash), FORGET_AFTER_MS).unref();
    }
  }

  /** Runs a task, telling of its progress, and stops it if it is withdrawn. */
  private async watch(job: Job<JobData>, parcel: Parcel, task: WireTask): Promise<Outcome | undefined> {
    const withdrawn = new AbortController();
    let fits = 0;
    let told = 0;
    const poll = async (): Promise<void> => {
      if (this.redis.status !== 'ready') return;
      if (!(await this.redis.hexists(keysOf(this.name, parcel.id).tasks, job.id as string))) withdrawn.abort();
      if (fits === told) return;
      told = fits;
      await job.updateProgress(fits);
    };
    // A poll that fails is made good by the next.
    const timer = setInterval(() => poll().catch(() => {}), POLL_MS);
    const progress = (more: number): void => {
      fits += more;
    };
    try {
      return { results: await this.pool.run(parcel, [task], { signal: withdrawn.signal, progress }) };
    } catch (error) {
      if (withdrawn.signal.aborted) return undefined;
      throw error;
    } finally {
      clearInterval(timer);
    }
  }
}

/** A refusal would only be repeated, so it goes to the client at once. Any other failure may be this machine's. */
function judge(job: Job<JobData>, error: Error): Outcome {
  const isRefusal = error instanceof DxError && error.code !== 'WORKER_DIED' && error.code !== 'CLOSED';
  if (isRefusal) return { error: encodeError(error) };
  // The error's own words may quote data, and BullMQ would keep them.
  if (job.attemptsMade + 1 < ATTEMPTS) throw new Error('The task failed.');
  const host = process.getBuiltinModule('node:os').hostname();
  const message = `A task failed ${ATTEMPTS} times, last on ${host}: ${error}. To trace it, run it with no executor.`;
  return { error: encodeError(new DxError('TASK_FAILED', message)) };
}
