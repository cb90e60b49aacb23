import { thisBuild } from '../bullmq/protocol.js';
import { plural } from '../core/text.js';
import { serveQueue } from '../entries/bullmq.js';
import { type Call, UsageError } from './command.js';

/** `dxlearn worker`. */
export async function run(call: Call): Promise<void> {
  const [connection = process.env.DXLEARN_REDIS_URL] = call.files;
  if (!connection) throw new UsageError('Give the Redis server’s URL, or set DXLEARN_REDIS_URL.');
  const steps = call.text('steps');
  let lastTrouble = '';
  const worker = await serveQueue({
    connection,
    name: call.text('name'),
    count: call.number('count'),
    timeout: call.number('timeout'),
    steps: steps && process.getBuiltinModule('node:url').pathToFileURL(steps),
    onError({ message }) {
      if (message !== lastTrouble) console.error(message);
      lastTrouble = message;
    },
  });
  console.log(`Serving with ${plural(worker.count, 'thread')}: ${thisBuild()}.`);
  if (!call.signal.aborted) await process.getBuiltinModule('node:events').once(call.signal, 'abort');
  console.log('Finishing the tasks in hand. A second signal stops at once, and they run elsewhere.');
  await worker.close();
  // BullMQ may still be trying to reach a server that has gone.
  process.exit();
}
