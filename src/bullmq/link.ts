import type { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { DxError } from '../core/errors.js';
import { answered, connect, importPeers, type Settings, unreachable } from './connection.js';
import { execute, heartbeatKey, type JobData, keysOf, LEASE_SECONDS, PREFIX } from './protocol.js';
import { type StoredData, uploadData } from './stored-data.js';

/** One who waits for jobs. It hears of every job in the queue, whoever added it. */
export interface Listener {
  advanced(id: string, fits: number): void;
  completed(id: string): void;
  failed(id: string, reason: string): void;
  /** Called now and then, to mend what events cannot tell of, such as a server that restarted empty. */
  review(): Promise<void>;
  fail(reason: unknown): void;
}

const LONGEST_TICK_MS = 1000;
const EVENTS_KEPT = 20_000;

/** A client's open connections. It keeps the client's keys alive, and watches for a lost server or lost workers. */
export class Link {
  readonly listeners = new Set<Listener>();
  /** Whether the server has stopped answering, so that the link is of no more use. */
  isLost = false;
  private readonly uploads = new Map<string, Promise<void>>();
  private readonly timer: ReturnType<typeof setInterval>;
  private isChecking = false;
  // Counted in ticks and not by the clock, so that a laptop's sleep is not taken for silence.
  private silentTicks = 0;
  private lonelyTicks = 0;

  private constructor(
    readonly settings: Settings,
    readonly redis: Redis,
    readonly queue: Queue<JobData>,
    private readonly events: QueueEvents,
    private readonly keep: number,
    private readonly dataHashes: () => Iterable<string>,
  ) {
    const tell = (news: (listener: Listener) => void): void => this.listeners.forEach(news);
    events.on('progress', ({ jobId, data }) => tell((listener) => listener.advanced(jobId, Number(data))));
    events.on('completed', ({ jobId }) => tell((listener) => listener.completed(jobId)));
    events.on('failed', ({ jobId, failedReason }) => tell((listener) => listener.failed(jobId, failedReason)));
    const tickMs = Math.min(LONGEST_TICK_MS, settings.timeoutMs / 4);
    this.timer = setInterval(() => this.tick(settings.timeoutMs / tickMs), tickMs);
  }

  /** Connects. The outcomes under `dataHashes` are kept for `keep` seconds past the link's end. */
  static async open(settings: Settings, keep: number, dataHashes: () => Iterable<string>): Promise<Link> {
    const [{ bullmq }, redis] = await Promise.all([importPeers(), connect(settings)]);
    const options = { connection: redis, prefix: PREFIX };
    // The connections mend themselves, and the ticks notice when they do not.
    const ignore = (): void => {};
    const queue = new bullmq.Queue<JobData>(settings.name, {
      ...options,
      streams: { events: { maxLen: EVENTS_KEPT } },
    });
    queue.on('error', ignore);
    try {
      const [last] = await answered(settings, redis.xrevrange(queue.keys.events, '+', '-', 'COUNT', 1));
      const events = new bullmq.QueueEvents(settings.name, { ...options, lastEventId: last?.[0] ?? '0' });
      return new Link(settings, redis, queue, events.on('error', ignore), keep, dataHashes);
    } catch (error) {
      redis.disconnect();
      throw error;
    }
  }

  /** Makes sure that a data set is stored. Calls that come together share one upload. */
  store(data: StoredData): Promise<void> {
    const { hash } = data;
    if (!this.uploads.has(hash)) {
      const upload = uploadData(this.redis, keysOf(this.settings.name, hash).data, data);
      this.uploads.set(
        hash,
        upload.finally(() => this.uploads.delete(hash)),
      );
    }
    return this.uploads.get(hash) as Promise<void>;
  }

  /** Runs some last commands if the server answers, and disconnects. */
  async close(finish: (redis: Redis) => Promise<unknown>): Promise<void> {
    clearInterval(this.timer);
    if (!this.isLost) {
      const finished = Promise.allSettled(this.uploads.values()).then(() => finish(this.redis));
      // If the server has gone, the keys' expiry does the same job.
      await answered(this.settings, finished).catch(() => {});
    }
    void Promise.allSettled([this.events.close(), this.queue.close()]);
    this.redis.disconnect();
  }

  private tick(patience: number): void {
    if (++this.silentTicks > patience) {
      this.isLost = true;
      this.failAll(unreachable(this.settings, 'it has stopped answering'));
    }
    if (this.listeners.size === 0) this.lonelyTicks = 0;
    if (++this.lonelyTicks > patience && !this.isChecking && this.listeners.size > 0) {
      const { name, address } = this.settings;
      const remedy = 'Start one with "npx dxlearn worker", under the same queue name.';
      this.failAll(new DxError('NO_WORKERS', `No worker serves the queue "${name}" at ${address}. ${remedy}`));
    }
    if (!this.isChecking) this.check().catch((error) => this.failAll(error));
  }

  private async check(): Promise<void> {
    const commands = this.redis.pipeline().exists(heartbeatKey(this.settings.name));
    for (const hash of this.dataHashes()) {
      const { data, tasks, outcomes } = keysOf(this.settings.name, hash);
      commands.expire(data, LEASE_SECONDS).expire(tasks, LEASE_SECONDS).expire(outcomes, this.keep);
    }
    this.isChecking = true;
    const [hasWorkers] = await execute(commands).finally(() => {
      this.isChecking = false;
    });
    this.silentTicks = 0;
    if (hasWorkers) this.lonelyTicks = 0;
    for (const listener of this.listeners) listener.review().catch((error) => listener.fail(error));
  }

  private failAll(reason: unknown): void {
    for (const listener of this.listeners) listener.fail(reason);
  }
}
