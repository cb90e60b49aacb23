import { DxError } from '../core/errors.js';
import { show } from '../core/text.js';
import type { Dataset } from '../data/dataset.js';
import { importSteps } from '../parallel/known-steps.js';
import { encodeTasks, stepsOfTasks } from '../parallel/wire.js';
import { plannedTaskFits } from '../recipe/engine.js';
import type { Task } from '../recipe/step.js';
import { digest, hashSteps, type JobData, thisBuild, toText } from './protocol.js';

/** A task as the queue knows it. Equal tasks have one id, whichever client sets them and when. */
export interface Order {
  readonly id: string;
  readonly text: string;
  readonly job: JobData;
  readonly plannedFits: number;
}

/** The hash of the user's steps, if the tasks have any. Without it a stored result could be that of older code. */
export async function stepsHashOf(tasks: readonly Task[], steps: string | undefined): Promise<string | undefined> {
  const own = stepsOfTasks(tasks).find(({ kind }) => kind.includes('/'));
  if (!own) return undefined;
  if (steps !== undefined) return importSteps(steps).then(() => hashSteps(steps));
  const remedy = 'Export it from a module, and name that module in the option "steps" here and on each worker.';
  throw new DxError('UNKNOWN_STEP', `The queue does not know the step ${show(own.kind)}. ${remedy}`, {
    option: 'steps',
  });
}

/** A function that makes each task's order when it is wanted, as a million at once would not fit in memory. */
export function ordersOf(
  data: Dataset,
  tasks: readonly Task[],
  shared: Omit<JobData, 'build'>,
): (place: number) => Order {
  const encoded = encodeTasks(tasks);
  const job = { ...shared, build: thisBuild() };
  return (place) => {
    const text = toText(encoded[place]);
    const id = `t${digest(job.build, job.dataHash, job.stepsHash ?? '', text)}`;
    return { id, text, job, plannedFits: plannedTaskFits(data, tasks[place]) };
  };
}
