import type { Dataset } from '../data/dataset.js';
import { runTask } from '../recipe/engine.js';
import type { Executor } from '../recipe/executor.js';
import type { TaskResult } from '../recipe/step.js';

/** The rest of the pool, as one worker sees it. */
export interface Colleagues extends Executor {
  /** Whether some worker had nothing to do, at the last news. */
  anyIdle(): boolean;
}

// Work is worth sharing only if it takes much longer than the messages and the packing do.
const LEAST_MILLISECONDS = 10;
const MILLISECONDS_PER_CELL = 2e-5;

// A search sets many batches on one data set, so the last task's time foretells the next batch's.
const lastTaskTimes = /* @__PURE__ */ new WeakMap<Dataset, number>();

function isWorthSharing(data: Dataset, taskCount: number): boolean {
  const packing = MILLISECONDS_PER_CELL * data.rowCount * data.table.names.length;
  return taskCount > 1 && taskCount * (lastTaskTimes.get(data) ?? 0) > LEAST_MILLISECONDS + packing;
}

/** Runs what a task fans out: in this thread while every worker is busy, and on the whole pool once one is not. */
export function nestedExecutor(colleagues: Colleagues): Executor {
  const executor: Executor = {
    async run(data, tasks, hooks) {
      const results: TaskResult[] = [];
      for (const task of tasks) {
        if (colleagues.anyIdle() && isWorthSharing(data, tasks.length - results.length)) {
          return results.concat(await colleagues.run(data, tasks.slice(results.length), hooks));
        }
        const start = performance.now();
        results.push(await runTask(data, task, hooks, executor));
        lastTaskTimes.set(data, performance.now() - start);
      }
      return results;
    },
  };
  return executor;
}
