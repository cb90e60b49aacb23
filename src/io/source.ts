import { DxError } from '../core/errors.js';
import { aSignal, aString, checkOption, positiveNumber, type Rules } from '../core/options.js';
import { pause, pauseIsDue } from '../core/pause.js';
import { show } from '../core/text.js';

/** A path, a URL, a Blob or File, bytes, or a stream of bytes. Gzip is unpacked. */
export type Source = string | URL | Blob | Uint8Array | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

/** The options of every reader. */
export interface ReadOptions {
  /** As `TextDecoder` names it, such as `windows-1252` or `utf-16le`. Default `utf-8`. */
  encoding?: string;
  /** Refuse more unpacked bytes than this. Default 8e9. */
  maxBytes?: number;
  /** Refuse a table of more cells than this; each takes 8 bytes. Default 5e8. */
  maxCells?: number;
  signal?: AbortSignal;
}

type Chunks = AsyncIterable<Uint8Array>;

// A longer string would get memory of its own from the system, which makes decoding six times as slow.
const BYTES_PER_PIECE = 2 ** 16;

/** The rules of those options. */
export function readRules(): Rules<ReadOptions> {
  return { encoding: aString(), maxBytes: positiveNumber(), maxCells: positiveNumber(), signal: aSignal() };
}

/** What messages call a source. A URL's query is left out, as it may hold a key. */
export function sourceName(source: Source): string {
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

async function open(source: Source, signal: AbortSignal | undefined): Promise<Chunks> {
  if (source instanceof Uint8Array) return open(new Blob([source as Uint8Array<ArrayBuffer>]), signal);
  if (source instanceof Blob) return chunksOf(source.stream());
  if (source instanceof ReadableStream) return chunksOf(source);
  if (typeof source !== 'string' && !(source instanceof URL)) return source;
  const files = globalThis.process?.getBuiltinModule?.('node:fs');
  if (files && !/^(https?|blob|data):/i.test(String(source))) {
    return files.createReadStream(/^file:/.test(String(source)) ? new URL(source) : source, { highWaterMark: 2 ** 19 });
  }
  const response = await fetch(source, { signal });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  return chunksOf(response.body);
}

async function* unpacked(chunks: Chunks): Chunks {
  const iterator = chunks[Symbol.asyncIterator]();
  const head: number[] = [];
  const held: Uint8Array[] = [];
  for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
    if (!(next.value instanceof Uint8Array)) throw new Error('the stream must give bytes');
    held.push(next.value);
    if (head.push(...next.value.subarray(0, 2)) >= 2) break;
  }
  const whole = new ReadableStream<Uint8Array<ArrayBuffer>>({
    async pull(controller) {
      const value = held.shift() ?? (await iterator.next()).value;
      if (value) controller.enqueue(value);
      else controller.close();
    },
    cancel: () => void iterator.return?.(),
  });
  yield* chunksOf(head[0] === 0x1f && head[1] === 0x8b ? whole.pipeThrough(new DecompressionStream('gzip')) : whole);
}

function decoderFor(encoding: string, name: string): (bytes?: Uint8Array) => string {
  const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  return (bytes) => {
    try {
      // UTF-8 that ends in ASCII leaves nothing pending, and saying so lets the decoder take its fast path.
      return decoder.decode(bytes, {
        stream: bytes && !(decoder.encoding === 'utf-8' && (bytes.at(-1) as number) < 0x80),
      });
    } catch (cause) {
      const remedy = `Save it as UTF-8 text, or set "encoding", such as 'windows-1252' or 'utf-16le'.`;
      throw new DxError('BAD_ENCODING', `Cannot read ${name}: it is not ${encoding} text. ${remedy}`, { cause });
    }
  };
}

/** Hands a source's text to `take`, piece by piece. */
export async function streamText(
  owner: string,
  source: Source,
  options: ReadOptions,
  take: (text: string) => void,
): Promise<void> {
  const isSource = (value: unknown): boolean =>
    typeof value === 'string'
      ? !value.includes('\n')
      : [URL, Blob, Uint8Array, ReadableStream].some((type) => value instanceof type) ||
        Symbol.asyncIterator in Object(value);
  checkOption(owner, 'source', source, {
    allowed: 'a path, URL, Blob or byte stream (wrap text in a Blob)',
    test: isSource,
  });
  const { encoding = 'utf-8', maxBytes = 8e9, signal } = options;
  const name = sourceName(source);
  let bytes = 0;
  try {
    const decode = decoderFor(encoding, name);
    for await (const chunk of unpacked(await open(source, signal))) {
      bytes += chunk.length;
      if (bytes > maxBytes)
        throw new DxError(
          'TOO_LARGE',
          `${name} unpacks to more than ${maxBytes} bytes. Raise "maxBytes" if that is right.`,
        );
      for (let at = 0; at < chunk.length; at += BYTES_PER_PIECE) take(decode(chunk.subarray(at, at + BYTES_PER_PIECE)));
      if (pauseIsDue() || signal?.aborted) await pause(signal);
    }
    take(decode());
  } catch (cause) {
    if (cause instanceof DxError || signal?.aborted) throw cause;
    if (cause instanceof RangeError && /alloc/i.test(cause.message))
      throw new DxError('TOO_LARGE', `${name} does not fit in memory. Read a part of it.`, { cause });
    throw new DxError(
      'UNREADABLE',
      `Cannot read ${name}: ${(cause as Error).message}. Check that it is there, and whole.`,
      { cause },
    );
  }
}
