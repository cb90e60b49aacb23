// Cross-validates a network on whichever machines run `npx dxlearn worker` against the same Redis server.
// Usage: DXLEARN_REDIS_URL=redis://:password@host:6379 node examples/queue-study.js
import { crossValidate, dataset, mlp, readCsv } from 'dxlearn';
import { redisQueue } from 'dxlearn/bullmq';

const table = await readCsv(new URL('data/wdbc.csv', import.meta.url));
const data = dataset(table, { outcome: 'diagnosis', positive: 'malignant' });

const executor = redisQueue({ connection: process.env.DXLEARN_REDIS_URL });
try {
  const { metrics } = await crossValidate(mlp(), data, { executor });
  console.log(`ROC area ${metrics.auc.estimate.toFixed(3)}`);
} finally {
  await executor.close();
}
