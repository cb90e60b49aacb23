// What a client and its workers agree on. BullMQ's records never expire, so a job holds only hashes and versions;
// whatever comes from patients lives beside the queue, under keys that do.
import type { ChainableCommander } from 'ioredis';
import { VERSION } from '../core/version.js';
import { reviverWith } from '../parallel/known-steps.js';
import { fromPlain, toPlain } from '../recipe/codec.js';

/** The start of every key. */
const PREFIX = 'dxlearn';

/** What every BullMQ object is given. A server may deny INFO, by which BullMQ would ask for its version. */
export const BULLMQ_OPTIONS = { prefix: PREFIX, skipVersionCheck: true } as const;

/** A queue's name in its keys. The braces keep them all in one slot of a cluster. */
export function queueName(name: string): string {
  return `{${name}}`;
}

/** The start of a queue's keys. */
export function queueKey(name: string): string {
  return `${PREFIX}:${queueName(name)}`;
}

/** How long patients' data and tasks outlive a client that has vanished. A living client puts the expiry off. */
export const EXPIRY_SECONDS = 600;

/** How many times a task may fail by an error that is not a refusal, or lose its worker. */
export const ATTEMPTS = 3;

/** How a worker begins the reason for which it will not do a job. Every version must keep these words. */
export const MISMATCH = 'A worker differs from its client';

/** A job's data. Its id is the task's field under the keys `tasks` and `outcomes`. */
export interface JobData {
  readonly dataHash: string;
  readonly build: string;
  /** The hash of the client's module of steps, if the task uses it. */
  readonly stepsHash?: string;
  /** The seconds for which to keep the outcome. */
  readonly keep: number;
}

/** The keys of one data set, each a Redis hash. */
export function keysOf(name: string, dataHash: string): { data: string; tasks: string; outcomes: string } {
  const key = (kind: string): string => `${queueKey(name)}:study:${dataHash}:${kind}`;
  return { data: key('data'), tasks: key('tasks'), outcomes: key('outcomes') };
}

/** All that a result depends on, besides the data and the task. */
export function thisBuild(): string {
  return `dxlearn ${VERSION} on V8 ${process.versions.v8.split('.', 2).join('.')}`;
}

/** The SHA-256 of some texts and bytes, in hex. */
export function digest(...parts: readonly (string | Uint8Array)[]): string {
  const hash = process.getBuiltinModule('node:crypto').createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest('hex');
}

/** The hash of the text of a module of steps, so that an edited step is never mistaken for its former self. */
export function hashSteps(url: string): string {
  return digest(url.startsWith('file:') ? process.getBuiltinModule('node:fs').readFileSync(new URL(url)) : url);
}

/** JSON, every number and typed arrays as text. */
export function toText(value: unknown): string {
  return JSON.stringify(toPlain(value, 'A task'));
}

/** The inverse of `toText`. */
export function fromText<Value>(text: string): Value {
  return fromPlain(JSON.parse(text), reviverWith([])) as Value;
}

/** Sends a transaction or a pipeline, and throws if any of its commands fails. */
export async function execute(commands: ChainableCommander): Promise<unknown[]> {
  const replies = await commands.exec().catch((error) => {
    // A discarded transaction has its reason, such as a lack of memory, one level down.
    throw error.previousErrors?.[0] ?? error;
  });
  return (replies ?? []).map(([error, reply]) => {
    if (error) throw error;
    return reply;
  });
}
