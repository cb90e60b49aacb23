import type { Dataset } from '../data/dataset.js';
import type { Task, TaskResult } from './step.js';

/** How an executor hears of an abort and tells of progress. */
export interface TaskHooks {
  readonly signal: AbortSignal | undefined;
  /** To be called as fits finish. Over a whole task they add up to its `plannedFits`. */
  readonly progress: (fits: number) => void;
}

/** Somewhere to run tasks: this thread, a pool of workers, or a queue. */
export interface Executor {
  /** Runs the tasks in any order, and returns their results in the order given. */
  run(data: Dataset, tasks: readonly Task[], hooks: TaskHooks): Promise<TaskResult[]>;
}
