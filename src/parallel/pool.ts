import { DxError } from '../core/errors.js';
import type { TaskHooks } from '../recipe/executor.js';
import { Call } from './call.js';
import { type Assignment, Member } from './member.js';
import type { FromWorker, OfferMessage, Outcome } from './messages.js';
import type { Parcel } from './pack-data.js';
import { attach, type PlatformWorker, spawnScript } from './platform.js';
import { decodeError, encodeError, type WireResult, type WireTask } from './wire.js';
import script from './worker-main.ts?script';

const MOST_DEATHS = 2;
// A step that never yields cannot hear a cancellation, so its thread is ended after this long.
const GRACE_MILLISECONDS = 400;

/** Threads that run tasks in their wire form. They start as work arrives. */
export class Pool {
  private readonly members = new Set<Member>();
  private calls: Call[] = [];
  private started = 0;
  private closed = false;

  constructor(
    private readonly size: number,
    private readonly steps: string | undefined,
    private readonly spawn: () => PlatformWorker = () => spawnScript(script),
  ) {}

  /** Runs tasks on a data set, and gives their results in order. */
  async run(parcel: Parcel, tasks: readonly WireTask[], { signal, progress }: TaskHooks): Promise<WireResult[]> {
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
    await Promise.all([...this.members].map((member) => this.remove(member)));
  }

  /** Brings the workers into line with the calls. It follows every change. */
  private dispatch(): void {
    for (const member of this.members) {
      if (member.cancelEnded()) setTimeout(() => this.enforce(member), GRACE_MILLISECONDS).unref?.();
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
    for (const member of this.members) member.update(spare);
  }

  private hasRoom(): boolean {
    return this.members.size < this.size || [...this.members].some((member) => member.isFree());
  }

  private assign(call: Call): void {
    const free = [...this.members].filter((member) => member.isFree());
    const member = free.find(({ assignments }) => assignments.size === 0) ?? free[0] ?? this.start();
    const inUse = this.calls.map(({ parcel }) => parcel.id);
    member.assign(call.nextBatch(this.size), inUse, this.steps);
  }

  private start(): Member {
    const thread = attach(
      this.spawn(),
      (message) => this.receive(member, message),
      (reason) => this.bury(member, reason),
    );
    const member: Member = new Member(this.started++, thread);
    this.members.add(member);
    return member;
  }

  private remove(member: Member): Promise<void> {
    this.members.delete(member);
    return member.thread.stop();
  }

  private enforce(member: Member): void {
    if (this.members.has(member) && member.isOverdue()) this.bury(member, 'it was cancelled');
  }

  private bury(member: Member, reason: string): void {
    if (!this.members.has(member)) return;
    void this.remove(member);
    for (const { batch, offers } of member.assignments.values()) {
      const remedy = 'If memory ran out, lower "count". To see a fault in a step, run it with no executor.';
      const error = new DxError('WORKER_DIED', `A worker died twice on the same task (${reason}). ${remedy}`);
      for (const offered of offers) offered.fail(error);
      if (++batch.deaths < MOST_DEATHS) batch.call.repeat(batch);
      else batch.call.fail(error);
    }
    this.dispatch();
  }

  private receive(member: Member, message: FromWorker): void {
    if (!this.members.has(member)) return;
    if (message.type === 'idle') {
      if (member.assignments.size === 0) void this.remove(member);
      return;
    }
    const assignment = member.assignments.get(message.id);
    if (!assignment) return;
    const { batch } = assignment;
    if (message.type === 'progress') {
      batch.call.advance(batch, message.fits);
      return;
    }
    if (message.type === 'offer') void this.share(member, assignment, message);
    else {
      member.assignments.delete(message.id);
      for (const offered of assignment.offers) offered.fail(new Error('The task has ended.'));
      if ('error' in message.outcome) batch.call.fail(decodeError(message.outcome.error));
      else batch.call.finish(batch, message.outcome.results, message.milliseconds);
    }
    this.dispatch();
  }

  /** Runs what a worker offers, ahead of other calls, as a task that is under way waits for it. */
  private async share(member: Member, assignment: Assignment, { offer, parcel, tasks }: OfferMessage): Promise<void> {
    const { thread } = member;
    const named = { ...parcel, id: `${member.number}/${parcel.id}` };
    const call = new Call(named, tasks, (fits) => thread.send({ type: 'advance', offer, fits }));
    assignment.offers.add(call);
    this.calls.unshift(call);
    if (assignment.cancelled) call.fail(new Error('The task was cancelled.'));
    const outcome: Outcome = await call.promise.then(
      (results) => ({ results }),
      (error) => ({ error: encodeError(error) }),
    );
    assignment.offers.delete(call);
    if (this.members.has(member)) thread.send({ type: 'answer', offer, outcome });
    this.dispatch();
  }
}
