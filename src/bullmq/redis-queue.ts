import { checkOptions, wholeNumber } from '../core/options.js';
import type { Executor } from '../recipe/executor.js';
import { Client } from './client.js';
import { protectUrl, type QueueOptions, settingsOf, sharedRules } from './connection.js';

/** Options of `redisQueue`. */
export interface RedisQueueOptions extends QueueOptions {
  /** The seconds for which a run that was cut short leaves its finished tasks to be picked up. Default a day. */
  keepResults?: number;
}

/** An executor that runs tasks on other machines. */
export interface QueueExecutor extends Executor {
  /** Fails any work in progress, removes the study from Redis and disconnects. A process that ends does the same. */
  close(): Promise<void>;
}

const DAY_SECONDS = 86_400;

/** An executor that hands tasks, through BullMQ, to the machines that run `dxlearn worker` on the same Redis server. */
export function redisQueue(options: RedisQueueOptions): QueueExecutor {
  const checked = checkOptions('redisQueue', protectUrl(options), { ...sharedRules(), keepResults: wholeNumber(10) });
  const client = new Client(settingsOf('redisQueue', checked), checked.keepResults ?? DAY_SECONDS);
  return { run: (data, tasks, hooks) => client.run(data, tasks, hooks), close: () => client.close() };
}
