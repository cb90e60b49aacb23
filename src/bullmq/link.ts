import type { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { DxError } from '../core/errors.js';
import { answered, connect, importPeers, type Settings } from './connection.js';
import { BULLMQ_OPTIONS, EXPIRY_SECONDS, execute, type JobData, keysOf, queueName } from './protocol.js';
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

const CHECK_EVERY_MS = 1000;
const EVENTS_KEPT = 20_000;

/** A client's open connections. It puts off the expiry of the client's keys, and watches for a lost server or lost workers. */
export class Link {
  readonly listeners = new Set<Listener>();
  /** Whether the server has stopped answering, so that the link is of no more use. */
  isLost = false;
  private readonly uploads = new Map<string, Promise<void>>();
  private timer?: ReturnType<typeof setTimeout>;
  private isClosed = false;
  /** When a worker was last seen, or last not needed. */
  private lastServed = performance.now();

  private constructor(
    readonly settings: Settings,
    readonly redis: Redis,
    readonly queue: Queue<JobData>,
    private readonly events: QueueEvents,
    private readonly keep: number,
    private readonly dataHashes: () => Iterable<string>,
  ) {
    const tell = (news: (listener: Listener) => void): void => {
      this.lastServed = performance.now();
      this.listeners.forEach(news);
    };
    events.on('progress', ({ jobId, data }) => tell((listener) => listener.advanced(jobId, Number(data))));
    events.on('completed', ({ jobId }) => tell((listener) => listener.completed(jobId)));
    events.on('failed', ({ jobId, failedReason }) => tell((listener) => listener.failed(jobId, failedReason)));
    this.checkSoon();
  }

  /** Connects. The outcomes under `dataHashes` are kept for `keep` seconds past the link's end. */
  static async open(settings: Settings, keep: number, dataHashes: () => Iterable<string>): Promise<Link> {
    const [{ bullmq }, redis] = await Promise.all([importPeers(), connect(settings)]);
    const options = { ...BULLMQ_OPTIONS, connection: redis };
    // The connections mend themselves, and the checks notice when they do not.
    const ignore = (): void => {};
    const queue = new bullmq.Queue<JobData>(queueName(settings.name), {
      ...options,
      streams: { events: { maxLen: EVENTS_KEPT } },
    });
    queue.on('error', ignore);
    try {
      const [last] = await answered(settings, redis.xrevrange(queue.keys.events, '+', '-', 'COUNT', 1));
      const events = new bullmq.QueueEvents(queueName(settings.name), { ...options, lastEventId: last?.[0] ?? '0' });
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
    this.isClosed = true;
    clearTimeout(this.timer);
    if (!this.isLost) {
      const finished = Promise.allSettled(this.uploads.values()).then(() => finish(this.redis));
      // If the server has gone, the keys' expiry does the same job.
      await answered(this.settings, finished).catch(() => {});
    }
    void Promise.allSettled([this.events.close(), this.queue.close()]);
    this.redis.disconnect();
  }

  private checkSoon(): void {
    const check = async (): Promise<void> => {
      await answered(this.settings, this.check(), 'it has stopped answering').catch((error) => {
        this.isLost ||= error?.code === 'QUEUE_UNREACHABLE';
        this.failAll(error);
      });
      if (!this.isClosed) this.checkSoon();
    };
    this.timer = setTimeout(check, Math.min(CHECK_EVERY_MS, this.settings.timeoutMs / 4));
  }

  private async check(): Promise<void> {
    const { name, address, timeoutMs } = this.settings;
    const commands = this.redis.pipeline();
    for (const hash of this.dataHashes()) {
      const { data, tasks, outcomes } = keysOf(name, hash);
      commands.expire(data, EXPIRY_SECONDS).expire(tasks, EXPIRY_SECONDS).expire(outcomes, this.keep);
    }
    await execute(commands);
    // Running workers keep this key of BullMQ's alive. A list of clients may be denied, and shows frozen workers too.
    const isServed = await this.redis.exists(this.queue.keys['stalled-check']);
    if (isServed || this.listeners.size === 0) this.lastServed = performance.now();
    if (performance.now() - this.lastServed > timeoutMs) {
      const remedy = 'Start one with "npx dxlearn worker", under the same queue name.';
      throw new DxError('NO_WORKERS', `No worker serves the queue "${name}" at ${address}. ${remedy}`);
    }
    for (const listener of this.listeners) listener.review().catch((error) => listener.fail(error));
  }

  private failAll(reason: unknown): void {
    for (const listener of this.listeners) listener.fail(reason);
  }
}
