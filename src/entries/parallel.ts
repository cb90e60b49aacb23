export { type ServeTasksOptions, serveTasks } from '../parallel/serve.js';
export { type WorkerPool, type WorkersOptions, workers } from '../parallel/workers.js';
