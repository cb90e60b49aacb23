// Threads on Node and Deno (worker_threads) and in browsers (Web Workers), behind one small interface.
import type { Worker as NodeWorker } from 'node:worker_threads';
import { DxError } from '../core/errors.js';
import type { FromWorker, ToWorker } from './messages.js';

/** A thread, as its platform makes it. Typed loosely, so that users need the types of only their own platform. */
export interface PlatformWorker {
  postMessage(message: unknown): void;
  terminate(): unknown;
}

/** A running worker thread. */
export interface Thread {
  send(message: ToWorker): void;
  /** Whether the thread keeps the process alive. */
  hold(held: boolean): void;
  stop(): Promise<void>;
}

/** A worker's line to its pool. */
export interface Port {
  send(message: FromWorker): void;
  listen(receive: (message: ToWorker) => void): void;
}

function nodeThreads(): typeof import('node:worker_threads') | undefined {
  return globalThis.process?.getBuiltinModule?.('node:worker_threads');
}

/** Starts a thread on the text of a script. There is no file for a bundler to lose or a CDN's origin to forbid. */
export function spawnScript(script: string): PlatformWorker {
  const threads = nodeThreads();
  if (threads) return new threads.Worker(script, { eval: true });
  if (!globalThis.Worker) {
    throw new DxError('NO_WORKERS', 'This platform has no worker threads. Leave out the option "executor".', {
      option: 'executor',
    });
  }
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const worker = new Worker(url, { type: 'module', name: 'dxlearn' });
  for (const event of ['message', 'error'])
    worker.addEventListener(event, () => URL.revokeObjectURL(url), { once: true });
  return worker;
}

/** Listens to a worker. `died` may be called more than once. */
export function attach(
  worker: PlatformWorker,
  receive: (message: FromWorker) => void,
  died: (reason: string) => void,
): Thread {
  const node = 'unref' in worker ? (worker as NodeWorker) : undefined;
  if (node) {
    node.on('message', receive);
    node.on('error', (error) => died((error as Error)?.message ?? String(error)));
    node.on('messageerror', (error) => died(error.message));
    node.on('exit', (code) => died(`it exited with code ${code}`));
  } else {
    const web = worker as Worker;
    web.addEventListener('message', ({ data }) => receive(data));
    web.addEventListener('messageerror', () => died('its message could not be read'));
    web.addEventListener('error', (event) => {
      event.preventDefault();
      died(event.message || 'its script did not load; a content security policy needs "worker-src blob:"');
    });
  }
  return {
    send: (message) => worker.postMessage(message),
    hold: (held) => (held ? node?.ref() : node?.unref()),
    stop: async () => void (await worker.terminate()),
  };
}

/** In a worker, the line to whoever started it. */
export function parentPort(): Port {
  const port = nodeThreads()?.parentPort;
  if (port) return { send: (message) => port.postMessage(message), listen: (receive) => port.on('message', receive) };
  if (!('WorkerGlobalScope' in globalThis)) {
    throw new DxError('NO_WORKERS', 'serveTasks belongs in the script of a worker that workers({ spawn }) starts.');
  }
  return {
    send: (message) => postMessage(message),
    listen: (receive) => addEventListener('message', ({ data }) => receive(data)),
  };
}
