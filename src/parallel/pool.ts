import { DxError } from '../core/errors.js';
import type { TaskHooks } from '../recipe/executor.js';
import { Call } from './call.js';
import type { FromWorker, OfferMessage, Outcome } from './messages.js';
import type { Parcel } from './pack-data.js';
import { attach, type PlatformWorker, spawnScript } from './platform.js';
import { type Assignment, PooledWorker } from './pooled-worker.js';
import { decodeError, encodeError, type WireResult, type WireTask } from './wire.js';

const MOST_DEATHS = 2;
// A step that never yields cannot hear a cancellation, so its thread is ended after this long.
const GRACE_MILLISECONDS = 400;

// The script holds every step's training code, so a page loads it only when it first has work.
async function defaultSpawn(): Promise<() => PlatformWorker> {
  const { default: script } = await import('./worker-main.ts?script');
  return () => spawnScript(script);
}

/** Threads that run tasks in their wire form. They start as work arrives. */
export class Pool {
  private readonly workers = new Set<PooledWorker>();
  private calls: Call[] = [];
  private started = 0;
  private closed = false;

  constructor(
    private readonly size: number,
    private readonly steps: string | undefined,
    private spawn?: () => PlatformWorker,
  ) {}

  /** Runs tasks on a data set, and gives their results in order. */
  async run(parcel: Parcel, tasks: readonly WireTask[], { signal, progress }: TaskHooks): Promise<WireResult[]> {
    this.spawn ??= await defaultSpawn();
    signal?.throwIfAborted();
    if (this.closed) throw new DxError('CLOSED', 'These workers have been closed. Call workers() again.');
    if (tasks.length === 0) return [];
    const call = new Call(parcel, tasks, progress);
    const abort = (): void => call.fail(signal?.reason);
    signal?.addEventListener('abort', abort);
    this.calls.push(call);
    this.dispatch();
    try {
      return await call.promise;
    } finally {
      signal?.removeEventListener('abort', abort);
      this.dispatch();
    }
  }

  /** Ends the threads, and fails any work in progress. */
  async close(): Promise<void> {
    this.closed = true;
    for (const call of this.calls) call.fail(new DxError('CLOSED', 'The workers were closed before the work ended.'));
    await Promise.all([...this.workers].map((worker) => this.remove(worker)));
  }

  /** Brings the workers into line with the calls. It follows every change. */
  private dispatch(): void {
    for (const worker of this.workers) {
      if (worker.cancelEnded()) setTimeout(() => this.enforce(worker), GRACE_MILLISECONDS).unref?.();
    }
    this.calls = this.calls.filter(({ ended }) => !ended);
    for (const call of this.calls) {
      try {
        while (call.hasWork() && this.hasRoom()) this.assign(call);
      } catch (error) {
        call.fail(error);
      }
    }
    const spare = this.hasRoom();
    for (const worker of this.workers) worker.update(spare);
  }

  private hasRoom(): boolean {
    return this.workers.size < this.size || [...this.workers].some((worker) => worker.isFree());
  }

  private assign(call: Call): void {
    const free = [...this.workers].filter((worker) => worker.isFree());
    const worker = free.find(({ assignments }) => assignments.size === 0) ?? free[0] ?? this.start();
    const inUse = this.calls.map(({ parcel }) => parcel.id);
    worker.assign(call.nextBatch(this.size), inUse, this.steps);
  }

  private start(): PooledWorker {
    const thread = attach(
      (this.spawn as () => PlatformWorker)(),
      (message) => this.receive(worker, message),
      (reason) => this.handleDeath(worker, reason),
    );
    const worker: PooledWorker = new PooledWorker(this.started++, thread);
    this.workers.add(worker);
    return worker;
  }

  private remove(worker: PooledWorker): Promise<void> {
    this.workers.delete(worker);
    return worker.thread.stop();
  }

  private enforce(worker: PooledWorker): void {
    if (this.workers.has(worker) && worker.isOverdue()) this.handleDeath(worker, 'it was cancelled');
  }

  private handleDeath(worker: PooledWorker, reason: string): void {
    if (!this.workers.has(worker)) return;
    void this.remove(worker);
    for (const { batch, offers } of worker.assignments.values()) {
      const remedy = 'If memory ran out, lower "count". To see a fault in a step, run it with no executor.';
      const error = new DxError('WORKER_DIED', `A worker died twice on the same task (${reason}). ${remedy}`);
      for (const offered of offers) offered.fail(error);
      if (++batch.deaths < MOST_DEATHS) batch.call.repeat(batch);
      else batch.call.fail(error);
    }
    this.dispatch();
  }

  private receive(worker: PooledWorker, message: FromWorker): void {
    if (!this.workers.has(worker)) return;
    if (message.type === 'idle') {
      if (worker.assignments.size === 0) void this.remove(worker);
      return;
    }
    const assignment = worker.assignments.get(message.id);
    if (!assignment) return;
    const { batch } = assignment;
    if (message.type === 'progress') {
      batch.call.advance(batch, message.fits);
      return;
    }
    if (message.type === 'offer') void this.share(worker, assignment, message);
    else {
      worker.assignments.delete(message.id);
      for (const offered of assignment.offers) offered.fail(new Error('The task has ended.'));
      if ('error' in message.outcome) batch.call.fail(decodeError(message.outcome.error));
      else batch.call.finish(batch, message.outcome.results, message.milliseconds);
    }
    this.dispatch();
  }

  /** Runs what a worker offers, ahead of other calls, as a task that is under way waits for it. */
  private async share(
    worker: PooledWorker,
    assignment: Assignment,
    { offer, parcel, tasks }: OfferMessage,
  ): Promise<void> {
    const { thread } = worker;
    const named = { ...parcel, id: `${worker.number}/${parcel.id}` };
    const call = new Call(named, tasks, (fits) => thread.send({ type: 'advance', offer, fits }));
    assignment.offers.add(call);
    this.calls.unshift(call);
    if (assignment.cancelled) call.fail(new Error('The task was cancelled.'));
    const outcome: Outcome = await call.promise.then(
      (results) => ({ results }),
      (error) => ({ error: encodeError(error) }),
    );
    assignment.offers.delete(call);
    if (this.workers.has(worker)) thread.send({ type: 'answer', offer, outcome });
    this.dispatch();
  }
}
