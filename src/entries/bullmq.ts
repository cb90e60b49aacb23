export type { Connection, QueueOptions } from '../bullmq/connection.js';
export { type QueueExecutor, type RedisQueueOptions, redisQueue } from '../bullmq/redis-queue.js';
export { type QueueWorker, type ServeQueueOptions, serveQueue } from '../bullmq/serve-queue.js';
