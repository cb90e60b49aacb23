export type { Connection, QueueOptions } from './connection.js';
export { type QueueExecutor, type RedisQueueOptions, redisQueue } from './redis-queue.js';
export { type QueueWorker, type ServeQueueOptions, serveQueue } from './serve-queue.js';
