#!/usr/bin/env node
// The command `dxlearn worker`.
import { DxError } from '../core/errors.js';
import { plural } from '../core/text.js';
import { thisBuild } from './protocol.js';
import { serveQueue } from './serve-queue.js';

const USAGE = `Usage: dxlearn worker [redis://host:6379] [options]

Runs the tasks of redisQueue() on this machine. A URL with a password belongs in the
variable DXLEARN_REDIS_URL, as other users of a machine can read a command line.

  --name NAME        the queue (default: default)
  --count N          tasks at once (default: one for each core)
  --steps FILE       a module that exports your own steps
  --timeout SECONDS  the silence after which this worker's tasks go to others (default: 30)`;

async function main(): Promise<void> {
  const text = { type: 'string' } as const;
  const { values, positionals } = process.getBuiltinModule('node:util').parseArgs({
    allowPositionals: true,
    options: { name: text, count: text, steps: text, timeout: text, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) return console.log(USAGE);
  const [command, connection = process.env.DXLEARN_REDIS_URL, ...extra] = positionals;
  if (command !== 'worker' || !connection || extra.length > 0) throw new DxError('BAD_OPTION', USAGE);

  const number = (value: string | undefined): number | undefined => (value === undefined ? undefined : Number(value));
  let lastTrouble = '';
  const worker = await serveQueue({
    connection,
    name: values.name,
    count: number(values.count),
    timeout: number(values.timeout),
    steps: values.steps && process.getBuiltinModule('node:url').pathToFileURL(values.steps),
    onError({ message }) {
      if (message !== lastTrouble) console.error(message);
      lastTrouble = message;
    },
  });
  console.log(`Serving with ${plural(worker.count, 'thread')}: ${thisBuild()}.`);

  const stop = (): void => {
    process.off('SIGINT', stop).off('SIGTERM', stop);
    console.log('Finishing the tasks in hand. A second signal stops at once, and they run elsewhere.');
    void worker.close().then(() => process.exit());
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
