// sav-reader's public classes need Node's streams and assume UTF-8, so its parser of the dictionary is fed
// from memory here.
import { CommandReader } from 'sav-reader/dist/internal-readers/CommandReader.js';

/** Bytes as a string with one character for each. */
export function byteString(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at++) text += String.fromCharCode(bytes[at]);
  return text;
}

/** sav-reader's reader of numbers and text. Text stays undecoded, as a file states its encoding after its names. */
export class SavBytes extends CommandReader {
  /** The dictionary's extension records by subtype, of which the library drops some. */
  readonly extensions: Map<number, Uint8Array> = new Map();
  /** The bytes that have not been read. */
  readonly rest: () => Uint8Array;
  private recentIntegers: number[] = [];

  constructor(bytes: Uint8Array) {
    let position = 0;
    const peek = (length: number): Uint8Array => {
      if (!(length >= 0 && position + length <= bytes.length)) throw new Error('it is cut short');
      return bytes.subarray(position, position + length);
    };
    const read = (length: number): Uint8Array => {
      const piece = peek(length);
      position += length;
      return piece;
    };
    super({ peek, read, getPosition: () => position } as never);
    this.rest = () => bytes.subarray(position);
  }

  override async readInt32(): Promise<number> {
    const value = await super.readInt32();
    this.recentIntegers = [...this.recentIntegers.slice(-3), value];
    return value;
  }

  override async readBytes(length: number): Promise<Buffer> {
    const bytes = await super.readBytes(length);
    const [type, subtype, size, count] = this.recentIntegers.splice(0);
    if (type === 7 && size * count === length) this.extensions.set(subtype, bytes);
    return bytes;
  }

  override async readString(length: number, trimEnd = false): Promise<string> {
    const text = byteString(await this.reader.read(length));
    return trimEnd ? text.replace(/ +$/, '') : text;
  }
}
