// Long work is written once, as a generator that yields wherever it may stop.
import { pause, pauseIsDue } from '../core/pause.js';

/** Work that yields now and then, and returns its result. */
export type Stages<Result> = Generator<void, Result, void>;

/** Does the work without stopping. */
export function runAtOnce<Result>(stages: Stages<Result>): Result {
  let stage = stages.next();
  while (!stage.done) stage = stages.next();
  return stage.value;
}

/** Does the work, giving the event loop its turns and heeding the signal. */
export async function runPausing<Result>(stages: Stages<Result>, signal?: AbortSignal): Promise<Result> {
  signal?.throwIfAborted();
  let stage = stages.next();
  for (; !stage.done; stage = stages.next()) if (pauseIsDue()) await pause(signal);
  return stage.value;
}
