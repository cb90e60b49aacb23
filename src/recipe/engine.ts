// Fitting a step and running a task call each other: a step hands out tasks, and a task fits a step.

import { collectWarnings } from '../core/errors.js';
import { pause, pauseIsDue } from '../core/pause.js';
import { createRandom, deriveSeed } from '../core/random.js';
import { type Dataset, datasetFromParts, mapFeatures } from '../data/dataset.js';
import { plainWorkspaceCount } from '../kernels/workspace.js';
import type { ApplyContext, FittedStep } from './applier.js';
import type { Executor, TaskHooks } from './executor.js';
import { makeFitted, predictFitted, QUIETLY, selectedOf, thresholdOf } from './fitted.js';
import { trackReaders } from './outcome-readers.js';
import { budget, type Run } from './run.js';
import { checkStepTarget, plannedFits, type Step, shapeOf, type Task, type TaskResult } from './step.js';

const SLOW_PATH =
  'WebAssembly is not allowed here, so training ran as plain JavaScript: the results are identical, but it can be 50 times slower. ' +
  "In a page, allow 'wasm-unsafe-eval' in the content security policy. On an edge runtime, train elsewhere and load the saved model.";

/** Fits one recipe in this thread. Whatever it fans out goes to the run's executor. */
export async function fitStep(recipe: Step, data: Dataset, run: Run): Promise<FittedStep> {
  if (pauseIsDue() || run.signal?.aborted) await pause(run.signal);
  checkStepTarget(recipe, data);
  const { progress, settle } = budget(plannedFits(recipe, shapeOf(data)), run.progress);
  const plainBefore = plainWorkspaceCount();
  const marked = trackReaders(recipe, data);
  let nested = 0;
  const state = await recipe.definition.fit(data, recipe.options, {
    seed: run.seed,
    random: createRandom(run.seed),
    signal: run.signal,
    warn: run.warn,
    progress,
    fit: (inner, rows) =>
      fitStep(inner, marked(inner, rows), { ...run, progress, seed: deriveSeed(run.seed, nested++) }),
    run(rows, tasks) {
      // Of a wrapper's tasks, only those that are kept can become part of the model.
      const kept = recipe.definition.wraps && tasks.find(({ keepFitted }) => keepFitted);
      return runTasks(kept ? marked(kept.recipe, rows) : rows, tasks, { ...run, progress });
    },
  });
  // A step looks at the signal only when it pauses, which a quick one never does.
  run.signal?.throwIfAborted();
  if (plainWorkspaceCount() > plainBefore) run.warn('NO_WEBASSEMBLY', SLOW_PATH);
  settle();
  return makeFitted(recipe.definition.applier, recipe.options, state, data.table.names);
}

/** Runs tasks on the run's executor, or one after another in this thread. */
export async function runTasks(
  data: Dataset,
  tasks: readonly Task[],
  { executor, signal, progress }: Pick<Run, 'executor' | 'signal' | 'progress'>,
): Promise<TaskResult[]> {
  if (executor) return executor.run(data, tasks, { signal, progress });
  const results: TaskResult[] = [];
  for (const task of tasks) results.push(await runTask(data, task, { signal, progress }));
  return results;
}

/** How many fits a task reports. */
export function plannedTaskFits(data: Dataset, { recipe, columns }: Task): number {
  return plannedFits(recipe, { rows: data.rowCount, columns: (columns ?? data.table.names).length });
}

/** Does one task. Every executor ends here. What the task fans out in turn goes to `executor`, or stays here. */
export async function runTask(whole: Dataset, task: Task, hooks: TaskHooks, executor?: Executor): Promise<TaskResult> {
  const { columns, outcome } = task;
  const narrowed = columns ? mapFeatures(whole, (table) => table.pick(columns)) : whole;
  const data = outcome ? datasetFromParts({ ...narrowed, outcome }) : narrowed;
  const training = task.train ? data.take(task.train) : data;

  const { warnings, warn } = collectWarnings();
  const { progress, settle } = budget(plannedTaskFits(whole, task), hooks.progress);
  const fitted = await fitStep(task.recipe, training, {
    seed: task.seed,
    signal: hooks.signal,
    executor,
    progress,
    warn,
  });
  settle();
  // A warning's rows count within the fold, so only its column is kept.
  const ofTest: ApplyContext = {
    warn: (code, message, { column } = {}) =>
      warn(code, `In a test fold: ${message}`, column === undefined ? {} : { column }),
  };
  return {
    test: task.test ? predictFitted(fitted, data.table.take(task.test), ofTest, data) : new Float64Array(0),
    training: task.predictTraining ? predictFitted(fitted, training.table, QUIETLY, data) : new Float64Array(0),
    threshold: thresholdOf(fitted),
    selected: selectedOf(fitted),
    fitted: task.keepFitted ? fitted : undefined,
    warnings,
  };
}
