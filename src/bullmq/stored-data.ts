// A data set in Redis: one hash, with a header and the bytes of the columns in chunks.
import type { Redis } from 'ioredis';
import { DxError } from '../core/errors.js';
import { pause } from '../core/pause.js';
import type { Dataset } from '../data/dataset.js';
import { type Cells, mapCells, type PackedData, packData, viewOf } from '../parallel/pack-data.js';
import { allocate } from '../parallel/pack-table.js';
import { digest, EXPIRY_SECONDS, execute, fromText, toText } from './protocol.js';

// Small enough that the server, which has one thread, is never held up for long.
const CHUNK_BYTES = 2 ** 20;

/** A data set, ready to be stored. */
export interface StoredData {
  readonly hash: string;
  readonly header: string;
  readonly chunks: readonly Uint8Array[];
}

type Place = readonly [buffer: number, byteOffset: number, length: number];
type Header = { readonly sizes: readonly number[]; readonly data: PackedData };

function chunksOf(buffers: readonly ArrayBufferLike[]): Uint8Array[] {
  return buffers.flatMap((buffer) =>
    Array.from({ length: Math.ceil(buffer.byteLength / CHUNK_BYTES) }, (_, index) =>
      new Uint8Array(buffer).subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES),
    ),
  );
}

async function hashOf(header: string, chunks: readonly Uint8Array[]): Promise<string> {
  const hashes = [];
  for (const chunk of chunks) {
    hashes.push(digest(chunk));
    await pause();
  }
  return digest(header, ...hashes);
}

/** The rows and columns that a data set shows, and no others, named by their content. */
export async function prepareData(data: Dataset): Promise<StoredData> {
  const buffers: ArrayBufferLike[] = [];
  const placed = mapCells(await packData(data), ({ buffer, byteOffset, length }: Cells): Place => {
    if (!buffers.includes(buffer)) buffers.push(buffer);
    return [buffers.indexOf(buffer), byteOffset, length];
  });
  const header = toText({ sizes: buffers.map(({ byteLength }) => byteLength), data: placed });
  const chunks = chunksOf(buffers);
  return { hash: await hashOf(header, chunks), header, chunks };
}

/** Stores a data set, unless all of it is there. No write is without its expiry. */
export async function uploadData(redis: Redis, key: string, { header, chunks }: StoredData): Promise<void> {
  if ((await redis.hlen(key)) === chunks.length + 1) return;
  const write = (field: string | number, value: string | Buffer): Promise<unknown> =>
    execute(redis.multi().hset(key, field, value).expire(key, EXPIRY_SECONDS));
  for (const [index, chunk] of chunks.entries()) {
    await write(index, Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length));
  }
  await write('header', header);
}

/** Reads a data set into memory that threads share. Gives undefined if any of it has gone. */
export async function downloadData(redis: Redis, key: string, hash: string): Promise<PackedData | undefined> {
  const header = await redis.hget(key, 'header');
  if (header === null) return undefined;
  const { sizes, data } = fromText<Header>(header);
  const buffers = sizes.map(allocate);
  const chunks = chunksOf(buffers);
  for (const [index, chunk] of chunks.entries()) {
    const bytes = await redis.hgetBuffer(key, String(index));
    if (bytes === null) return undefined;
    chunk.set(bytes.subarray(0, chunk.length));
  }
  if ((await hashOf(header, chunks)) !== hash) {
    throw new DxError('QUEUE_FAILED', `The data set under the Redis key ${key} is damaged. Run the study again.`);
  }
  return mapCells(
    data,
    ([buffer, byteOffset, length]: Place, isNumeric): Cells => viewOf([buffers[buffer], byteOffset, length], isNumeric),
  );
}
