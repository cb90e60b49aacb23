import type { TaskHooks } from '../recipe/executor.js';
import type { Parcel } from './pack-data.js';
import type { WireResult, WireTask } from './wire.js';

/** Some neighbouring tasks of a call, which go to one worker in one message. */
export interface Batch {
  readonly call: Call;
  readonly from: number;
  readonly to: number;
  /** How many workers have died under it. */
  deaths: number;
  /** The fits that this attempt has reported, and the most that any has. A second attempt counts none twice. */
  fits: number;
  counted: number;
}

// Tasks go in batches of about this long, so that messages cost little, and the last worker is not left far behind.
const BATCH_MILLISECONDS = 10;
const BATCHES_PER_WORKER = 2;

/** One list of tasks on its way through a pool. It ends once, with all the results or with the first failure. */
export class Call {
  private readonly ending = Promise.withResolvers<WireResult[]>();
  readonly promise: Promise<WireResult[]> = this.ending.promise;
  ended = false;
  private readonly results: WireResult[] = [];
  private readonly again: Batch[] = [];
  private handedOut = 0;
  private finished = 0;
  private milliseconds = 0;

  constructor(
    readonly parcel: Parcel,
    readonly tasks: readonly WireTask[],
    private readonly progress: TaskHooks['progress'],
  ) {}

  /** Whether any task waits for a worker. */
  hasWork(): boolean {
    return !this.ended && (this.again.length > 0 || this.handedOut < this.tasks.length);
  }

  /** The next tasks to run. Batches shrink as the end comes near. */
  nextBatch(workerCount: number): Batch {
    const repeated = this.again.shift();
    if (repeated) return repeated;
    const from = this.handedOut;
    const byTime = this.finished > 0 ? (BATCH_MILLISECONDS * this.finished) / this.milliseconds : 1;
    const byShare = (this.tasks.length - from) / (BATCHES_PER_WORKER * workerCount);
    this.handedOut += Math.max(1, Math.floor(Math.min(byTime, byShare)));
    return { call: this, from, to: this.handedOut, deaths: 0, fits: 0, counted: 0 };
  }

  /** Takes back a batch whose worker has gone. */
  repeat(batch: Batch): void {
    this.again.push({ ...batch, fits: 0 });
  }

  /** Passes on a batch's progress. A listener that throws fails the call, as it does without workers. */
  advance(batch: Batch, fits: number): void {
    batch.fits += fits;
    if (this.ended || batch.fits <= batch.counted) return;
    try {
      this.progress(batch.fits - batch.counted);
      batch.counted = batch.fits;
    } catch (error) {
      this.fail(error);
    }
  }

  /** Records a batch's results. */
  finish({ from }: Batch, results: readonly WireResult[], milliseconds: number): void {
    results.forEach((result, index) => {
      this.results[from + index] = result;
    });
    this.finished += results.length;
    this.milliseconds += milliseconds;
    if (this.finished < this.tasks.length) return;
    this.ended = true;
    this.ending.resolve(this.results);
  }

  /** Ends the call with a failure, unless it has ended. */
  fail(reason: unknown): void {
    this.ended = true;
    this.ending.reject(reason);
  }
}
