import type { Batch, Call } from './call.js';
import type { Thread } from './platform.js';

/** A batch that a worker has been given. */
export interface Assignment {
  readonly batch: Batch;
  /** The calls that it has offered to the pool, and waits for. */
  readonly offers: Set<Call>;
  cancelled: boolean;
}

/** One worker, as its pool sees it. */
export class PooledWorker {
  readonly assignments = new Map<number, Assignment>();
  private dataIds = new Set<string>();
  private batchCount = 0;
  private spare = false;

  constructor(
    readonly number: number,
    readonly thread: Thread,
  ) {}

  /** Whether it can take a batch. A worker that only waits for others can, which is why nesting never deadlocks. */
  isFree(): boolean {
    return [...this.assignments.values()].every(({ offers }) => offers.size > 0);
  }

  /** Whether all that it is running has been cancelled. */
  isOverdue(): boolean {
    return this.assignments.size > 0 && [...this.assignments.values()].every(({ cancelled }) => cancelled);
  }

  /** Sends a batch, with its data if the worker lacks it. The worker keeps only the data sets that are in use. */
  assign(batch: Batch, inUse: readonly string[], steps: string | undefined): void {
    const { parcel, tasks } = batch.call;
    const id = this.batchCount++;
    const forget = [...this.dataIds].filter((dataId) => !inUse.includes(dataId));
    const data = this.dataIds.has(parcel.id) ? undefined : parcel.data;
    const slice = tasks.slice(batch.from, batch.to);
    this.thread.send({ type: 'batch', id, tasks: slice, dataId: parcel.id, data, forget, steps });
    for (const dataId of forget) this.dataIds.delete(dataId);
    this.dataIds.add(parcel.id);
    this.assignments.set(id, { batch, offers: new Set(), cancelled: false });
  }

  /** Cancels its batches of calls that have ended, and says whether there were any. */
  cancelEnded(): boolean {
    const ended = [...this.assignments].filter(([, { batch, cancelled }]) => batch.call.ended && !cancelled);
    for (const [id, assignment] of ended) {
      assignment.cancelled = true;
      this.thread.send({ type: 'cancel', id });
      for (const offered of assignment.offers) offered.fail(new Error('The task was cancelled.'));
    }
    return ended.length > 0;
  }

  /** Tells a working worker whether others are idle, and lets an idle one not keep the process alive. */
  update(spare: boolean): void {
    this.thread.hold(this.assignments.size > 0);
    if (this.assignments.size === 0 || spare === this.spare) return;
    this.spare = spare;
    this.thread.send({ type: 'spare', spare });
  }
}
