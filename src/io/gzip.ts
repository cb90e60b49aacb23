// DecompressionStream stops at the end of a file's first member, and bgzip and `cat a.gz b.gz` make many.

type Chunks = AsyncIterable<Uint8Array>;

// Deflate packs at most 1032 to 1, so a piece of this size cannot flood memory before the limits are checked.
const PACKED_BYTES_PER_PIECE = 2 ** 14;

async function* gunzipInBrowser(chunks: Chunks): Chunks {
  const { Gunzip } = await import('./fflate.js');
  const ready: Uint8Array[] = [];
  const stream = new Gunzip((piece) => void ready.push(piece));
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PACKED_BYTES_PER_PIECE) {
      stream.push(chunk.subarray(at, at + PACKED_BYTES_PER_PIECE));
      yield* ready.splice(0);
    }
  }
  stream.push(new Uint8Array(0), true);
  yield* ready;
}

/** The unpacked bytes of every member of a gzip file. */
export function gunzip(chunks: Chunks): Chunks {
  const zlib = globalThis.process?.getBuiltinModule?.('node:zlib');
  if (!zlib) return gunzipInBrowser(chunks);
  const { pipeline, Readable } = process.getBuiltinModule('node:stream');
  // A failure reaches whoever reads the result, so the callback has nothing to do.
  return pipeline(Readable.from(chunks), zlib.createGunzip({ chunkSize: 2 ** 18 }), () => {});
}
