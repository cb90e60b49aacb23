import { DxError } from '../core/errors.js';
import type { OpenFile } from './source.js';

// A longer string would get memory of its own from the system, which makes decoding six times as slow.
const BYTES_PER_PIECE = 2 ** 16;

/** The error for bytes that are not text in the encoding that was assumed. */
export function badEncoding(file: string, encoding: string, cause?: unknown): DxError {
  const remedy =
    `Save it as UTF-8, or set { encoding: 'windows-1252' } if it comes from Windows in a western language, ` +
    `or { encoding: 'utf-16le' } if it was saved as "Unicode text".`;
  return new DxError('BAD_ENCODING', `Cannot read ${file}: it is not ${encoding} text. ${remedy}`, {
    cause,
    option: 'encoding',
  });
}

/** A file's text, piece by piece. */
export async function* readText(file: OpenFile, encoding = 'utf-8'): AsyncGenerator<string> {
  if (file.format !== 'text') {
    file.close();
    const format = file.format === 'spss' ? 'an SPSS file' : 'an Excel workbook or another zip archive';
    throw new DxError('BAD_FILE', `Cannot read ${file.name} as text: it is ${format}. Use readTable.`);
  }
  const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  const decode = (bytes?: Uint8Array): string => {
    // UTF-8 that ends in ASCII leaves nothing pending, and saying so lets the decoder take its fast path.
    const stream = bytes && !(decoder.encoding === 'utf-8' && (bytes.at(-1) as number) < 0x80);
    try {
      return decoder.decode(bytes, { stream });
    } catch (cause) {
      throw badEncoding(file.name, encoding, cause);
    }
  };
  for await (const chunk of file.chunks) {
    for (let at = 0; at < chunk.length; at += BYTES_PER_PIECE) yield decode(chunk.subarray(at, at + BYTES_PER_PIECE));
  }
  yield decode();
}
