export type { Connection, SharedOptions } from './connection.js';
export { type QueueExecutor, type QueueOptions, redisQueue } from './redis-queue.js';
export { type QueueWorker, type QueueWorkerOptions, serveQueue } from './serve-queue.js';
