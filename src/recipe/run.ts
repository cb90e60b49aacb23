import { DxError, type Warn } from '../core/errors.js';
import { aFunction, aSeed, aSignal, type Rules } from '../core/options.js';
import { DEFAULT_SEED, type Seed } from '../core/random.js';
import type { Executor } from './executor.js';

/** How far a run has come, counted in fitted models. The first event has `done` 0, and the last has `total`. */
export interface Progress {
  readonly done: number;
  readonly total: number;
}

/** The options of everything that trains. */
export interface RunOptions {
  /** The same seed gives identical results on any executor. Default 1. */
  seed?: Seed;
  /** Ends the work; the promise then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called at the start and as models are fitted. */
  onProgress?: (progress: Progress) => void;
  /** Where independent fits run, such as `workers()` from dxlearn/parallel. Default: this thread. */
  executor?: Executor;
}

/** A run, as it is handed down from step to step. */
export interface Run {
  readonly seed: Seed;
  readonly signal: AbortSignal | undefined;
  readonly executor: Executor | undefined;
  readonly progress: (fits: number) => void;
  readonly warn: Warn;
}

/** The rules of the run options, to spread among a function's own. */
export function runRules(): Rules<RunOptions> {
  return {
    seed: aSeed(),
    signal: aSignal(),
    onProgress: aFunction(),
    executor: {
      allowed: 'an executor, such as workers()',
      test: (value) => typeof (value as Executor)?.run === 'function',
    },
  };
}

/** Begins a run of `total` planned fits, and sends its first progress event. */
export function startRun(options: RunOptions, total: number, warn: Warn): Run {
  const { seed = DEFAULT_SEED, signal, executor, onProgress } = options;
  signal?.throwIfAborted();
  let done = 0;
  onProgress?.({ done, total });
  const progress = (fits: number): void => {
    if (fits <= 0 || done === total) return;
    done = Math.min(total, done + fits);
    onProgress?.({ done, total });
  };
  return { seed, signal, executor, progress, warn };
}

/**
 * Holds some work to its planned share of the progress. A plan is made before the data is seen, so the work may
 * report more, which is cut off, or less, which `settle` makes up.
 */
export function budget(
  planned: number,
  report: Run['progress'],
): { progress: (fits?: number) => void; settle: () => void } {
  let left = planned;
  const progress = (fits = 1): void => {
    if (!(fits >= 0)) throw new DxError('BAD_STEP', 'context.progress takes a count of finished fits.');
    const counted = Math.min(left, fits);
    left -= counted;
    if (counted > 0) report(counted);
  };
  return { progress, settle: () => progress(left) };
}
