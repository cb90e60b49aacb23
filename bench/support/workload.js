// Work for the executors' benchmarks, on simulated data.
import { crossValidate, dataset, logisticRegression, mlp, tableFromMatrix } from 'dxlearn';
import { draws } from './data.js';
import { bestTime } from './measure.js';

/** Simulated standard normal features, of which the first two decide the outcome. */
export function simulated(rowCount, width) {
  const { normal } = draws('executors');
  const flat = new Float64Array(rowCount * width);
  for (let i = 0; i < flat.length; i++) flat[i] = normal();
  const outcome = Array.from({ length: rowCount }, (_, row) => flat[row] - flat[rowCount + row] + normal() > 0);
  return dataset(tableFromMatrix(flat, { rowCount, order: 'columns' }), { outcome });
}

/** A network that takes the same time on every fold. */
export const network = mlp({ hidden: 8, decay: 1, trainer: 'gdx', epochs: 600, tolerance: 0 });

/** A function that cross-validates networks on an executor. In this thread it would take about so many seconds. */
export async function workOf(seconds, data) {
  const repeat = await bestTime(() => crossValidate(network, data), 3);
  const repeats = Math.ceil(seconds / repeat.seconds);
  return async (executor) => (await crossValidate(network, data, { repeats, executor })).metrics.auc.estimate;
}

let seed = 0;

/** Runs tasks that do next to nothing but carry a fold's rows there and its predictions back. No two are equal. */
export function runEmptyTasks(executor, data, count) {
  const rows = Int32Array.from({ length: data.rowCount }, (_, row) => row);
  const cut = Math.floor(0.8 * rows.length);
  const task = {
    recipe: logisticRegression({ decay: 1 }),
    columns: Int32Array.of(0),
    train: rows.slice(0, cut),
    test: rows.slice(cut),
  };
  const tasks = Array.from({ length: count }, () => ({ ...task, seed: seed++ }));
  return executor.run(data, tasks, { progress() {} });
}

/** Ends the benchmark if two executors disagree in any bit. */
export function expectSame(a, b) {
  if (a.result !== b.result) throw new Error(`The results differ: ${a.result} and ${b.result}.`);
}
