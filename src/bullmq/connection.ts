import type { Cluster, Redis, RedisOptions } from 'ioredis';
import { DxError } from '../core/errors.js';
import { positiveNumber, type Rules } from '../core/options.js';
import { aStepsModule } from '../parallel/known-steps.js';
import { queueKey } from './protocol.js';

/** A `redis://` or `rediss://` URL; the options of ioredis, with a `host` or a `path`; or an ioredis client. Any node of a cluster serves. */
export type Connection = string | URL | object;

/** The options that a client and its workers have in common. */
export interface QueueOptions {
  /** The Redis server. There is no default. */
  connection: Connection;
  /** The queue's name. Clients and workers meet only under the same one. Default `default`. */
  name?: string;
  /** The URL of a module that exports your own steps. The client and each worker need the same text in it. */
  steps?: URL | string;
  /** The seconds of silence after which the server, or a worker, counts as lost. Default 30. */
  timeout?: number;
}

/** The shared options, checked and with their defaults. */
export interface Settings {
  readonly url?: string;
  readonly redis: RedisOptions;
  /** The server's address without its password, for messages. */
  readonly address: string;
  readonly name: string;
  readonly steps?: string;
  readonly timeoutMs: number;
}

/** The rules of the shared options. `connection` is checked apart, as an error must not quote its password. */
export function sharedRules(): Rules<QueueOptions> {
  return {
    connection: { allowed: 'anything', test: () => true },
    name: {
      allowed: 'a name of letters, digits, "-" and "_"',
      test: (value) => typeof value === 'string' && /^[\w-]+$/.test(value),
    },
    steps: aStepsModule(),
    timeout: positiveNumber(),
  };
}

// Timers overflow beyond 2^31 ms, about 25 days, and then fire at once.
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

// A "%" that starts no valid escape can only be part of the password itself.
function parseUrl(text: string): URL | undefined {
  const escaped = text.replace(/(?<=\/\/).*(?=@)/s, (credentials) => {
    try {
      decodeURIComponent(credentials);
      return credentials;
    } catch {
      return credentials.replaceAll('%', '%25');
    }
  });
  return URL.canParse(escaped) ? new URL(escaped) : undefined;
}

function locate(owner: string, connection: unknown): Pick<Settings, 'url' | 'redis' | 'address'> {
  if (typeof connection === 'string' || connection instanceof URL) {
    const url = parseUrl(String(connection));
    if (url?.hostname && /^rediss?:$/.test(url.protocol)) return { url: url.href, redis: {}, address: url.host };
  } else if (connection) {
    if ((connection as Cluster).isCluster) {
      const [node] = (connection as { startupNodes: (string | object)[] }).startupNodes;
      const { redisOptions } = (connection as Cluster).options;
      const located = locate(owner, typeof node === 'string' && !node.includes('//') ? `redis://${node}` : node);
      return { ...located, redis: { ...redisOptions, ...located.redis } };
    }
    const redis: RedisOptions = (connection as Redis).options ?? connection;
    const address = redis.path ?? redis.sentinels?.[0]?.host ?? (redis.host && `${redis.host}:${redis.port ?? 6379}`);
    if (address) return { redis, address };
  }
  const allowed = 'a URL such as "redis://:password@host:6379", or ioredis options with a "host"';
  throw new DxError('BAD_OPTION', `${owner}: "connection" must name the Redis server, as ${allowed}.`, {
    option: 'connection',
  });
}

/** Fills in the defaults. */
export function settingsOf(owner: string, options: QueueOptions): Settings {
  const { connection, name = 'default', steps, timeout = 30 } = options;
  return {
    ...locate(owner, connection),
    name,
    steps: steps?.toString(),
    timeoutMs: Math.min(1000 * timeout, LONGEST_TIMEOUT_MS),
  };
}

/** The error for a server that cannot be used. */
export function unreachable({ address }: Settings, reason: string): DxError {
  const remedy = 'Check that it is running, and its address, password and TLS settings.';
  return new DxError('QUEUE_UNREACHABLE', `The Redis server at ${address} cannot be used (${reason}). ${remedy}`);
}

/** What a request gives, unless the server stays silent for the timeout. */
export function answered<Value>(
  settings: Settings,
  request: Promise<Value>,
  silence = 'it does not answer',
): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(unreachable(settings, silence)), settings.timeoutMs);
    request.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** The optional peers, loaded on first use so that a missing one gets a clear error. */
export async function importPeers(): Promise<{ bullmq: typeof import('bullmq'); ioredis: typeof import('ioredis') }> {
  try {
    return { bullmq: await import('bullmq'), ioredis: await import('ioredis') };
  } catch (cause) {
    throw new DxError('MISSING_PACKAGE', 'dxlearn/bullmq needs two more packages: npm install bullmq ioredis', {
      cause,
    });
  }
}

async function open<Client extends Redis | Cluster>(settings: Settings, client: Client): Promise<Client> {
  const failed = new Promise<never>((_, reject) => client.on('error', reject));
  try {
    await answered(settings, Promise.race([failed, client.connect().then(() => client.ping())]));
    return client;
  } catch (error) {
    client.disconnect();
    throw error instanceof DxError
      ? error
      : unreachable(settings, (error as Error).message || String((error as DxError).code));
  }
}

/** A new connection. The first attempt must succeed; after that it reconnects for as long as it is open. */
export async function connect(settings: Settings): Promise<Redis> {
  const { ioredis } = await importPeers();
  // BullMQ refuses a key prefix and needs commands to wait through a reconnection.
  const options = {
    ...settings.redis,
    keyPrefix: undefined,
    maxRetriesPerRequest: null,
    enableOfflineQueue: true,
    lazyConnect: true,
  };
  const redis = await open(
    settings,
    settings.url ? new ioredis.Redis(settings.url, options) : new ioredis.Redis(options),
  );
  // A node of a cluster sends its client on, unless it holds the queue's slot itself.
  const isElsewhere = await redis.exists(`${queueKey(settings.name)}:meta`).then(
    () => false,
    ({ message }) => message.startsWith('MOVED'),
  );
  if (!isElsewhere) return redis;
  redis.disconnect();
  const { host, port, ...redisOptions } = redis.options;
  // A cluster's client has every command that the queue uses.
  return (await open(
    settings,
    new ioredis.Cluster([{ host, port }], { redisOptions, lazyConnect: true }),
  )) as unknown as Redis;
}

/** Refuses a bare URL given in place of the options, without quoting its password as the usual check would. */
export function protectUrl<Options>(options: Options): Options {
  if (typeof options !== 'string') return options;
  throw new DxError('BAD_OPTION', 'Give the Redis URL as an option: { connection: url }.', { option: 'connection' });
}
