import { DxError } from '../core/errors.js';
import { aSignal, checkOption, positiveNumber, type Rule, type Rules } from '../core/options.js';
import { pause, pauseIsDue } from '../core/pause.js';
import { show } from '../core/text.js';
import { type Format, findFormat, SIGNATURE_BYTES } from './formats.js';
import { gunzip } from './gzip.js';

/** A path, a URL, a Blob or File, bytes, or a stream of bytes. Gzip is unpacked. */
export type Source =
  string | URL | Blob | ArrayBuffer | Uint8Array | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

/** The options of every reader. */
export interface ReadOptions {
  /** As `TextDecoder` names it, such as `windows-1252` or `utf-16le`. Default `utf-8`. */
  encoding?: string;
  /** Refuse more unpacked bytes than this. Default 8e9; for a workbook or SPSS file, 5e8. */
  maxBytes?: number;
  /** Refuse a table of more cells than this; each takes 8 bytes. Default 5e8; for a workbook or SPSS file, 2e7. */
  maxCells?: number;
  signal?: AbortSignal;
}

type Chunks = AsyncIterable<Uint8Array>;

/** A source that has been opened, and unpacked if it is gzip. */
export interface OpenFile {
  /** What messages call it. */
  readonly name: string;
  readonly format: Format;
  /** Its length in bytes, where that is known beforehand. */
  readonly size?: number;
  /** Its bytes, from the first. Read them once, or `close` the file. */
  readonly chunks: Chunks;
  readonly close: () => void;
}

const MOST_STREAMED_BYTES = 8e9;

/** The default limits for the formats that are held whole in memory while they are read. */
export const WHOLE_FILE_LIMITS = { maxBytes: 5e8, maxCells: 2e7 } as const;

function anEncoding(): Rule {
  const test = (label: unknown): boolean => {
    try {
      return typeof label === 'string' && Boolean(new TextDecoder(label));
    } catch {
      return false;
    }
  };
  return { allowed: `a label that TextDecoder knows, such as 'windows-1252' or 'utf-16le'`, test };
}

/** The rules of those options. */
export function readRules(): Rules<ReadOptions> {
  return { encoding: anEncoding(), maxBytes: positiveNumber(), maxCells: positiveNumber(), signal: aSignal() };
}

/** What messages call a source. A URL's query is left out, as it may hold a key. */
function sourceName(source: Source): string {
  const path = typeof source === 'string' || source instanceof URL ? String(source) : (source as File)?.name;
  return typeof path === 'string' ? show(path.split('?')[0].split(/[\\/]/).at(-1)) : 'the file';
}

// Not every browser can iterate a stream.
async function* chunksOf(stream: ReadableStream<Uint8Array>): Chunks {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

async function open(source: Source, signal: AbortSignal | undefined): Promise<{ chunks: Chunks; size?: number }> {
  if (source instanceof Uint8Array || source instanceof ArrayBuffer)
    return open(new Blob([source as Uint8Array<ArrayBuffer>]), signal);
  if (source instanceof Blob) return { chunks: chunksOf(source.stream()), size: source.size };
  if (source instanceof ReadableStream) return { chunks: chunksOf(source) };
  if (typeof source !== 'string' && !(source instanceof URL)) return { chunks: source };
  const files = globalThis.process?.getBuiltinModule?.('node:fs');
  if (files && !/^(https?|blob|data):/i.test(String(source))) {
    const path = /^file:/.test(String(source)) ? new URL(source) : source;
    const { size } = await files.promises.stat(path);
    return { chunks: files.createReadStream(path, { highWaterMark: 2 ** 20 }), size };
  }
  const response = await fetch(source, { signal });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  return { chunks: chunksOf(response.body) };
}

function aSource(): Rule {
  return {
    allowed: 'a path, URL, Blob or byte stream (wrap text in a Blob)',
    test: (value) =>
      typeof value === 'string'
        ? !value.includes('\n')
        : [URL, Blob, ArrayBuffer, Uint8Array, ReadableStream].some((type) => value instanceof type) ||
          Symbol.asyncIterator in Object(value),
  };
}

/** The error for a file that is damaged, absent or too large for memory. */
export function unreadable(name: string, cause: unknown): DxError {
  if (cause instanceof DxError) return cause;
  const { message } = cause as Error;
  return cause instanceof RangeError && /alloc/i.test(message)
    ? new DxError('TOO_LARGE', `${name} does not fit in memory. Read a part of it.`, { cause })
    : new DxError('UNREADABLE', `Cannot read ${name}: ${message}. Check that it is there, and whole.`, { cause });
}

/** Refuses more unpacked bytes than the limit. */
export function checkByteCount(name: string, count: number, limit: number): void {
  if (count <= limit) return;
  throw new DxError('TOO_LARGE', `${name} unpacks to more than ${limit} bytes. Raise "maxBytes" if that is right.`, {
    option: 'maxBytes',
  });
}

function joinBytes(chunks: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

// Looks at the first bytes of a stream without using them up.
async function peek(source: Chunks, count: number): Promise<{ head: Uint8Array; chunks: Chunks; close: () => void }> {
  const iterator = source[Symbol.asyncIterator]();
  const close = (): void => void iterator.return?.().catch(() => {});
  const held: Uint8Array[] = [];
  for (let length = 0; length < count;) {
    const next = await iterator.next();
    if (next.done) break;
    if (!(next.value instanceof Uint8Array)) throw new Error('the stream must give bytes');
    held.push(next.value);
    length += next.value.length;
  }
  async function* chunks(): Chunks {
    try {
      yield* held.splice(0);
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      close();
    }
  }
  return { head: joinBytes(held.map((chunk) => chunk.subarray(0, count))), chunks: chunks(), close };
}

/** Opens a source and tells its format. Its limit on bytes and the signal hold while it is read. */
export async function openFile(owner: string, source: Source, { maxBytes, signal }: ReadOptions): Promise<OpenFile> {
  checkOption(owner, 'source', source, aSource());
  const name = sourceName(source);
  const failure = (cause: unknown): unknown => (signal?.aborted ? signal.reason : unreadable(name, cause));
  async function* guarded(chunks: Chunks, limit: number): Chunks {
    let count = 0;
    try {
      for await (const chunk of chunks) {
        count += chunk.length;
        checkByteCount(name, count, limit);
        if (pauseIsDue() || signal?.aborted) await pause(signal);
        yield chunk;
      }
    } catch (cause) {
      throw failure(cause);
    }
  }
  let file: Awaited<ReturnType<typeof peek>> | undefined;
  try {
    const { chunks, size } = await open(source, signal);
    file = await peek(chunks, SIGNATURE_BYTES);
    const isPacked = file.head[0] === 0x1f && file.head[1] === 0x8b;
    if (isPacked) file = await peek(gunzip(file.chunks), SIGNATURE_BYTES);
    const format = findFormat(file.head, name);
    const limit = maxBytes ?? (format === 'text' ? MOST_STREAMED_BYTES : WHOLE_FILE_LIMITS.maxBytes);
    return { name, format, size: isPacked ? undefined : size, chunks: guarded(file.chunks, limit), close: file.close };
  } catch (cause) {
    file?.close();
    throw failure(cause);
  }
}

/** All of a file's bytes. */
export async function readBytes({ chunks }: OpenFile): Promise<Uint8Array> {
  const all: Uint8Array[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return joinBytes(all);
}
