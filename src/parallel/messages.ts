import type { PackedData, Parcel } from './pack-data.js';
import type { WireError, WireResult, WireTask } from './wire.js';

/** How some tasks ended. */
export type Outcome = { readonly results: readonly WireResult[] } | { readonly error: WireError };

/** Some tasks for one worker. */
export interface BatchMessage {
  readonly type: 'batch';
  readonly id: number;
  readonly tasks: readonly WireTask[];
  readonly dataId: string;
  /** Absent if the worker has it already. */
  readonly data?: PackedData;
  /** The data sets that the worker can let go. */
  readonly forget: readonly string[];
  /** The URL of the user's module of steps. */
  readonly steps?: string;
}

/** What a pool says to a worker. Each `id` is that of a batch, and each `offer` the worker's own number for one. */
export type ToWorker =
  | BatchMessage
  | { readonly type: 'cancel'; readonly id: number }
  /** Whether some worker has nothing to do. */
  | { readonly type: 'spare'; readonly spare: boolean }
  /** How the tasks that this worker offered are getting on, and how they have ended. */
  | { readonly type: 'advance'; readonly offer: number; readonly fits: number }
  | { readonly type: 'answer'; readonly offer: number; readonly outcome: Outcome };

/** What a worker says to its pool. */
export type FromWorker =
  | { readonly type: 'progress'; readonly id: number; readonly fits: number }
  | { readonly type: 'end'; readonly id: number; readonly outcome: Outcome; readonly milliseconds: number }
  | OfferMessage
  /** It has had no work for a long time. */
  | { readonly type: 'idle' };

/** Tasks that a batch fanned out, for the whole pool to share. */
export interface OfferMessage {
  readonly type: 'offer';
  readonly id: number;
  readonly offer: number;
  readonly parcel: Parcel;
  readonly tasks: readonly WireTask[];
}
