import type { Redis } from 'ioredis';
import { DxError } from '../core/errors.js';
import type { Dataset } from '../data/dataset.js';
import { untilAborted } from '../parallel/until-aborted.js';
import { receiveResults } from '../parallel/wire.js';
import type { TaskHooks } from '../recipe/executor.js';
import type { Task, TaskResult } from '../recipe/step.js';
import type { Settings } from './connection.js';
import { Link } from './link.js';
import { type Order, ordersOf, stepsHashOf } from './orders.js';
import { execute, keysOf } from './protocol.js';
import { prepareData, type StoredData } from './stored-data.js';
import { Submission } from './submission.js';

// A search pauses between its batches, and must not have to send its data again after each.
const LINGER_MS = 1000;
const IDS_PER_COMMAND = 1000;

/** What a client has in Redis for one data set. */
interface Footprint {
  /** The tasks that it has set. */
  readonly ids: Set<string>;
  /** How many calls are using the data. */
  users: number;
  linger?: ReturnType<typeof setTimeout>;
}

/** The caller's side of a queue. It is connected only while it has work, so it never keeps a process alive. */
export class Client {
  private readonly prepared = new WeakMap<Dataset, Promise<StoredData>>();
  private readonly footprints = new Map<string, Footprint>();
  private readonly closing = new AbortController();
  private readonly closeAtExit = (): void => void this.release(true);
  private link?: Promise<Link>;
  private released: Promise<void> = Promise.resolve();
  private linger?: ReturnType<typeof setTimeout>;
  private active = 0;
  private wasCutShort = false;
  /** An abort may also come between two calls. */
  private lastSignal?: AbortSignal;

  constructor(
    private readonly settings: Settings,
    private readonly keep: number,
  ) {}

  async run(data: Dataset, tasks: readonly Task[], hooks: TaskHooks): Promise<TaskResult[]> {
    const signal = AbortSignal.any([this.closing.signal, ...(hooks.signal ? [hooks.signal] : [])]);
    this.lastSignal = hooks.signal;
    signal.throwIfAborted();
    if (tasks.length === 0) return [];
    clearTimeout(this.linger);
    this.active++;
    let succeeded = false;
    try {
      const results = await this.submit(data, tasks, hooks.progress, signal);
      succeeded = true;
      return results;
    } finally {
      this.wasCutShort = !succeeded;
      if (--this.active === 0 && !this.closing.signal.aborted) {
        if (succeeded) this.linger = setTimeout(() => this.release(false), LINGER_MS);
        else void this.release(false);
      }
    }
  }

  close(): Promise<void> {
    this.wasCutShort ||= this.active > 0;
    this.closing.abort(new DxError('CLOSED', 'This queue has been closed. Call redisQueue() again.'));
    return this.release(true);
  }

  private async submit(
    data: Dataset,
    tasks: readonly Task[],
    progress: TaskHooks['progress'],
    signal: AbortSignal,
  ): Promise<TaskResult[]> {
    const { steps } = this.settings;
    const stepsHash = await stepsHashOf(tasks, steps);
    if (!this.prepared.has(data)) this.prepared.set(data, prepareData(data));
    const stored = await untilAborted(this.prepared.get(data) as Promise<StoredData>, signal);
    const link = await untilAborted(this.connect(), signal);
    signal.throwIfAborted();

    const footprint = this.footprints.get(stored.hash) ?? { ids: new Set<string>(), users: 0 };
    this.footprints.set(stored.hash, footprint);
    const orderAt = ordersOf(data, tasks, { dataHash: stored.hash, stepsHash, keep: this.keep });
    const remember = (place: number): Order => {
      const order = orderAt(place);
      footprint.ids.add(order.id);
      return order;
    };
    clearTimeout(footprint.linger);
    footprint.users++;
    const submission = new Submission(link, stored, tasks.length, remember, progress);
    try {
      return await receiveResults(await untilAborted(submission.promise, signal), tasks, steps);
    } catch (error) {
      submission.fail(error);
      if ((error as Error)?.name !== 'ReplyError') throw error;
      const { message } = error as Error;
      throw new DxError('QUEUE_FAILED', `The Redis server at ${this.settings.address} refused a command: ${message}`);
    } finally {
      // Other studies may keep this client busy for days. If the link has closed by then, it took the data with it.
      const remove = (): unknown => link.redis.unlink(keysOf(this.settings.name, stored.hash).data).catch(() => {});
      if (--footprint.users === 0) footprint.linger = setTimeout(remove, LINGER_MS).unref();
    }
  }

  private connect(): Promise<Link> {
    this.link ??= this.released.then(() => Link.open(this.settings, this.keep, () => this.footprints.keys()));
    process.off('beforeExit', this.closeAtExit).once('beforeExit', this.closeAtExit);
    return this.link;
  }

  /** Removes the data and disconnects. The results stay until the whole run has ended well. */
  private release(isFinal: boolean): Promise<void> {
    clearTimeout(this.linger);
    const dropsResults = isFinal && !this.wasCutShort && !this.lastSignal?.aborted && this.footprints.size > 0;
    const link = dropsResults ? this.connect() : this.link;
    if (isFinal) process.off('beforeExit', this.closeAtExit);
    this.link = undefined;
    if (link) {
      const close = (open: Link): Promise<void> => open.close((redis) => this.remove(redis, dropsResults));
      // A link that never opened has failed its calls already.
      this.released = link.then(close, () => {});
    }
    return this.released;
  }

  private async remove(redis: Redis, dropsResults: boolean): Promise<void> {
    const commands = redis.pipeline();
    for (const [hash, { ids }] of this.footprints) {
      const { data, tasks, outcomes } = keysOf(this.settings.name, hash);
      // Another client that uses the same data sends it again. Its tasks and results are left alone.
      commands.unlink(data);
      const all = dropsResults ? [...ids] : [];
      for (let from = 0; from < all.length; from += IDS_PER_COMMAND) {
        const some = all.slice(from, from + IDS_PER_COMMAND);
        commands.hdel(tasks, ...some).hdel(outcomes, ...some);
      }
    }
    if (dropsResults) this.footprints.clear();
    await execute(commands);
  }
}
