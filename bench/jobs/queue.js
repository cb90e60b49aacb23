// The cost of a task on the queue, and two worker processes against one, on a Redis server started here on loopback.
// An argument sets the seconds of work (default 30).
import { redisQueue } from 'dxlearn/bullmq';
import { workers } from 'dxlearn/parallel';
import { Redis } from 'ioredis';
import { startRedis, startWorker } from '../../test/support/redis.js';
import { bestTime, formatTime, report } from '../support/measure.js';
import { expectSame, runEmptyTasks, simulated, workOf } from '../support/workload.js';

const TASKS = 3000;
const data = simulated(1000, 20);
const server = await startRedis().catch((error) => {
  console.log(`(redis-server did not run: ${error.message})`);
  process.exit();
});
const redis = new Redis(server.url);
const fleet = [];

/** Times some work on a client of its own, so that it finds no results of earlier work. */
async function timeOnQueue(work) {
  const executor = redisQueue({ connection: server.url });
  return bestTime(() => work(executor), 1).finally(executor.close);
}

async function processorSeconds() {
  const { user, system } = process.cpuUsage();
  const [, serverSystem, serverUser] = (await redis.info('cpu')).match(/used_cpu_sys:(\S+)\s+used_cpu_user:(\S+)/);
  return { client: (user + system) / 1e6, server: Number(serverSystem) + Number(serverUser) };
}

async function costsOfTask() {
  const thread = workers({ count: 1 });
  const itself = await bestTime(() => runEmptyTasks(thread, data, TASKS), 2).finally(thread.close);
  await timeOnQueue((executor) => runEmptyTasks(executor, data, TASKS / 3));
  const before = await processorSeconds();
  const queued = await timeOnQueue((executor) => runEmptyTasks(executor, data, TASKS));
  const after = await processorSeconds();
  return {
    wait: (queued.seconds - itself.seconds) / TASKS,
    client: (after.client - before.client) / TASKS,
    server: (after.server - before.server) / TASKS,
  };
}

function printEstimate({ wait, client, server }) {
  const narrowest = Math.max(client, server);
  const limits = [0.01, 0.1, 1, 10].map((task) => `${formatTime(task)}: ${Math.floor((task + wait) / narrowest)}`);
  console.log(`Estimate: 100 one-thread workers stop scaling on tasks under ${formatTime(100 * narrowest - wait)}.`);
  console.log(`Estimate: the most threads kept busy, by the length of a task | ${limits.join(' | ')}`);
}

try {
  fleet.push(await startWorker(server.url));
  const costs = await costsOfTask();
  report('A task of 1000 rows: time added on its worker', costs.wait);
  report("A task of 1000 rows: the client's processor time", costs.client);
  report("A task of 1000 rows: the server's processor time", costs.server);
  printEstimate(costs);

  const work = await workOf(Number(process.argv[2] ?? 30), data);
  const single = await timeOnQueue(work);
  fleet.push(await startWorker(server.url));
  const double = await timeOnQueue(work);
  expectSame(single, double);
  report('Repeated folds, two workers', double.seconds, { peer: 'one worker', seconds: single.seconds, target: 1.6 });
} finally {
  redis.disconnect();
  await Promise.all([...fleet, server].map(({ stop }) => stop()));
}
