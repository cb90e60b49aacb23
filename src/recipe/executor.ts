import type { Warning } from '../core/errors.js';
import type { Seed } from '../core/random.js';
import type { Dataset } from '../data/dataset.js';
import type { FittedStep } from './fitted.js';
import type { Step } from './step.js';

/** One independent piece of work: fit a recipe on some rows, and predict others. Folds, starts and subsets all are. */
export interface Task {
  readonly recipe: Step;
  readonly seed: Seed;
  /** The rows to fit on. Default: all. */
  readonly train?: Int32Array;
  /** The rows to predict. Default: none. */
  readonly test?: Int32Array;
  /** The positions of the columns to use. Default: all. */
  readonly columns?: Int32Array;
  /** Serves in place of the data's outcome, for all rows: a permutation needs no second copy of the data. */
  readonly outcome?: Float64Array;
  /** Also predict the training rows. */
  readonly predictTraining?: boolean;
  /** Also return the fitted recipe. */
  readonly keepFitted?: boolean;
}

/** What a task gives. It depends on the data and the task alone, to the last bit. */
export interface TaskResult {
  /** The probabilities of the test rows; empty if there were none. */
  readonly test: Float64Array;
  /** The probabilities of the training rows; empty unless asked for. */
  readonly training: Float64Array;
  /** The probability from which the fitted model calls a row positive. */
  readonly threshold: number;
  /** The columns that the last selector or filter kept, if there was one. */
  readonly selected?: readonly string[];
  readonly fitted?: FittedStep;
  readonly warnings: readonly Warning[];
}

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
