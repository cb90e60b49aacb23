import { DxError } from '../core/errors.js';
import type { Outcome } from '../parallel/messages.js';
import { decodeError, type WireResult } from '../parallel/wire.js';
import type { Link, Listener } from './link.js';
import type { Order } from './orders.js';
import { ATTEMPTS, EXPIRY_SECONDS, execute, fromText, keysOf, MISMATCH } from './protocol.js';
import type { StoredData } from './stored-data.js';

/** An order that has no result yet. */
interface Pending extends Order {
  /** The places in the list of results that it fills. */
  readonly places: number[];
  counted: number;
  /** How many times it has been put in the queue. */
  sent: number;
}

// Enough to keep thousands of cores busy, while Redis holds little and an abort has little to take back.
const MOST_PENDING = 4096;
const ORDERS_PER_SEND = 64;
const MOST_SENDS = 10;
const JOB_OPTIONS = { attempts: ATTEMPTS, removeOnComplete: true, removeOnFail: true, stackTraceLimit: 0 };

/** One list of tasks on its way through the queue. */
export class Submission implements Listener {
  private readonly ending = Promise.withResolvers<WireResult[]>();
  readonly promise: Promise<WireResult[]> = this.ending.promise;
  private readonly results: WireResult[] = [];
  private readonly pending = new Map<string, Pending>();
  private readonly keys: ReturnType<typeof keysOf>;
  private taken = 0;
  private finished = 0;
  private ended = false;
  private isSending = false;
  private isReviewing = false;

  constructor(
    private readonly link: Link,
    private readonly data: StoredData,
    private readonly count: number,
    private readonly orderAt: (place: number) => Order,
    private readonly progress: (fits: number) => void,
  ) {
    this.keys = keysOf(link.settings.name, data.hash);
    link.listeners.add(this);
    this.guard(() => this.fill());
  }

  advanced(id: string, fits: number): void {
    const order = this.pending.get(id);
    if (order) this.guard(() => this.report(order, fits));
  }

  completed(id: string): void {
    const order = this.pending.get(id);
    if (order?.sent) this.guard(() => this.collect([order]));
  }

  failed(id: string, reason: string): void {
    if (!this.pending.get(id)?.sent) return;
    if (reason.startsWith(MISMATCH)) this.fail(new DxError('VERSION_MISMATCH', reason));
    else
      this.fail(
        new DxError(
          'TASK_FAILED',
          `A task kept failing or losing its worker (${reason}). See the workers' logs, and their memory.`,
        ),
      );
  }

  /** Sends again the orders that are neither done nor in the queue. */
  async review(): Promise<void> {
    if (this.isReviewing) return;
    this.isReviewing = true;
    const { redis, queue } = this.link;
    const orders = [...this.pending.values()].filter(({ sent }) => sent > 0);
    const isQueued = await execute(redis.pipeline(orders.map(({ id }) => ['exists', queue.toKey(id)])));
    await this.send(await this.collect(orders.filter((_, index) => !isQueued[index])));
    this.isReviewing = false;
  }

  /** Ends with a failure, and withdraws the tasks. Workers stop a task when they see that it has gone. */
  fail(reason: unknown): void {
    if (this.ended) return;
    const ids = [...this.pending.keys()];
    this.end();
    this.ending.reject(reason);
    if (ids.length === 0) return;
    const { redis, queue } = this.link;
    void Promise.allSettled([redis.hdel(this.keys.tasks, ...ids), ...ids.map((id) => queue.remove(id))]);
  }

  private end(): void {
    this.ended = true;
    this.pending.clear();
    this.link.listeners.delete(this);
  }

  private async guard(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.fail(error);
    }
  }

  private report(order: Pending, fits: number): void {
    const reached = Math.min(fits, order.plannedFits) * order.places.length;
    if (reached <= order.counted) return;
    const more = reached - order.counted;
    order.counted = reached;
    this.progress(more);
  }

  /** Takes up more tasks while there is room. Those that an earlier client finished are not sent. */
  private async fill(): Promise<void> {
    if (this.isSending) return;
    this.isSending = true;
    while (!this.ended && this.taken < this.count && this.pending.size + ORDERS_PER_SEND <= MOST_PENDING) {
      const fresh: Pending[] = [];
      for (; this.taken < this.count && fresh.length < ORDERS_PER_SEND; this.taken++) {
        const order: Pending = { ...this.orderAt(this.taken), places: [], counted: 0, sent: 0 };
        if (!this.pending.has(order.id)) fresh.push(order);
        const entry = this.pending.get(order.id) ?? order;
        entry.places.push(this.taken);
        this.pending.set(order.id, entry);
      }
      await this.send(await this.collect(fresh));
    }
    this.isSending = false;
  }

  /** Takes the outcomes that are there, and gives the orders that have none. */
  private async collect(orders: readonly Pending[]): Promise<Pending[]> {
    if (orders.length === 0) return [];
    const texts = await this.link.redis.hmget(this.keys.outcomes, ...orders.map(({ id }) => id));
    return orders.filter((order, index) => {
      if (this.pending.get(order.id) !== order) return false;
      const outcome = texts[index] && fromText<Outcome>(texts[index]);
      if (!outcome) return true;
      if ('results' in outcome) {
        this.accept(order, outcome.results[0]);
        return false;
      }
      if (order.sent > 0) throw decodeError(outcome.error);
      // An earlier run's failure may have been mended since.
      this.guard(() => this.link.redis.hdel(this.keys.outcomes, order.id));
      return true;
    });
  }

  private accept(order: Pending, result: WireResult): void {
    this.report(order, Infinity);
    this.pending.delete(order.id);
    for (const place of order.places) this.results[place] = result;
    this.finished += order.places.length;
    if (this.finished < this.count) this.guard(() => this.fill());
    else {
      this.end();
      this.ending.resolve(this.results);
    }
  }

  private async send(orders: readonly Pending[]): Promise<void> {
    if (orders.length === 0 || this.ended) return;
    if (orders.some(({ sent }) => sent >= MOST_SENDS)) {
      const remedy = 'Give the server more memory, and set its maxmemory-policy to noeviction.';
      throw new DxError('QUEUE_FAILED', `Redis keeps losing this study's data or tasks. ${remedy}`);
    }
    const { redis, queue } = this.link;
    const { tasks } = this.keys;
    await this.link.store(this.data);
    if (this.ended) return;
    const texts = Object.fromEntries(orders.map(({ id, text }) => [id, text]));
    await execute(redis.multi().hset(tasks, texts).expire(tasks, EXPIRY_SECONDS));
    if (this.ended) return;
    for (const order of orders) order.sent++;
    await queue.addBulk(
      orders.map(({ id, job }) => ({ name: 'task', data: job, opts: { ...JOB_OPTIONS, jobId: id } })),
    );
  }
}
