// Two workers against one, and what a pool costs. An argument sets the seconds of work (default 5).
import { crossValidate, mlp, tune } from 'dxlearn';
import { workers } from 'dxlearn/parallel';
import { bestTime, report } from '../support/measure.js';
import { expectSame, network, runEmptyTasks, simulated, workOf } from '../support/workload.js';

const data = simulated(1000, 20);
const [one, two] = [1, 2].map((count) => workers({ count }));

async function compare(job, work, target) {
  const [single, double] = [await bestTime(() => work(one), 2), await bestTime(() => work(two), 2)];
  expectSame(single, double);
  report(`${job}, two workers`, double.seconds, { peer: 'one worker', seconds: single.seconds, target });
  return single;
}

const work = await workOf(Number(process.argv[2] ?? 5), data);
const [local, single] = [await bestTime(work, 1), await compare('Repeated folds', work, 1.7)];
expectSame(local, single);
report('Repeated folds, one worker', single.seconds, { peer: 'no executor', seconds: local.seconds });

const search = tune(Array.from({ length: 10 }, (_, i) => mlp({ ...network.options, decay: i + 1 })));
await compare('A search inside one hold-out', async (executor) => {
  return (await crossValidate(search, data, { folds: { holdOut: 0.2 }, executor })).metrics.auc.estimate;
});

const shortWork = await workOf(3, data);
const fresh = await bestTime(async () => {
  const pool = workers({ count: 2 });
  await shortWork(pool);
  await pool.close();
}, 3);
report('About 3 s of folds, two fresh workers', fresh.seconds, {
  peer: 'no executor',
  seconds: (await bestTime(shortWork, 3)).seconds,
  target: 1.7,
});

const small = simulated(50, 2);
const start = await bestTime(async () => {
  const pool = workers({ count: 1 });
  await runEmptyTasks(pool, small, 1);
  await pool.close();
});
report('Starting a worker, one task, closing', start.seconds);
report('A tiny task, among 5000', (await bestTime(() => runEmptyTasks(one, small, 5000), 3)).seconds / 5000);
report('A tiny task alone, there and back', (await bestTime(() => runEmptyTasks(one, small, 1), 500)).seconds);

const wide = simulated(250, 100_000);
const before = process.memoryUsage.rss();
const first = await bestTime(() => runEmptyTasks(two, wide, 2), 1);
const note = `memory grew by ${((process.memoryUsage.rss() - before) / 2e8).toFixed(2)} times the table`;
report('Sharing a 200 MB table with two workers', first.seconds, { note });
report('The next call on it', (await bestTime(() => runEmptyTasks(two, wide, 2))).seconds);
