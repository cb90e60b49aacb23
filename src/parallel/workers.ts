import { aFunction, checkOptions, wholeNumber } from '../core/options.js';
import type { Executor } from '../recipe/executor.js';
import { coreCount } from './core-count.js';
import { aStepsModule } from './known-steps.js';
import { createPacker } from './pack-data.js';
import type { PlatformWorker } from './platform.js';
import { Pool } from './pool.js';
import { untilAborted } from './until-aborted.js';
import { encodeTasks, receiveResults } from './wire.js';

/** Options of `workers`. */
export interface WorkersOptions {
  /** The most threads to run at once. Default: one for each core, within a container's CPU limit. */
  count?: number;
  /** The URL of a module that exports your own steps, such as `new URL('./steps.js', import.meta.url)`. */
  steps?: URL | string;
  /** Starts a worker on a script of your own, which calls `serveTasks`. It is how a bundler gets to see your steps. */
  spawn?: () => PlatformWorker;
}

/** An executor that runs tasks on other threads. */
export interface WorkerPool extends Executor {
  /** The most threads that it runs at once. */
  readonly count: number;
  /** Ends the threads now, and fails any work in progress. An idle pool does not need it for the process to exit. */
  close(): Promise<void>;
}

/** A pool of threads, for the option `executor` of anything that trains. Results are identical to those without it. */
export function workers(options: WorkersOptions = {}): WorkerPool {
  const checked = checkOptions('workers', options, {
    count: wholeNumber(1),
    steps: aStepsModule(),
    spawn: aFunction(),
  });
  const { count = coreCount() } = checked;
  const steps = checked.steps?.toString();
  const pool = new Pool(count, steps, checked.spawn);
  let pack = createPacker();
  return {
    count,
    async run(data, tasks, hooks) {
      const parcel = await untilAborted(pack(data), hooks.signal);
      return receiveResults(await pool.run(parcel, encodeTasks(tasks), hooks), tasks, steps);
    },
    close() {
      // The packer holds the shared copies of the data.
      pack = createPacker();
      return pool.close();
    },
  };
}
