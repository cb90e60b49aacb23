export { type ServeTasksOptions, serveTasks } from './serve.js';
export { type WorkerPool, type WorkersOptions, workers } from './workers.js';
