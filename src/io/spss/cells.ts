// The rows of an SPSS file, in runs of eight bytes. sav-reader awaits several promises for each, which takes seconds
// on an ordinary file, and stops early at padding between rows.
import { byteString } from './bytes.js';

/** Gives a file's cells in order. */
export interface CellReader {
  readonly hasMore: () => boolean;
  /** NaN if it is missing. */
  readonly nextNumber: () => number;
  /** Eight bytes of text, undecoded. */
  readonly nextText: () => string;
}

const RUN = 8;
const SYSTEM_MISSING = -Number.MAX_VALUE;

// In a compressed file, each group of eight codes is followed by the runs that did not fit in a code. A code from 1 to
// 251 is a whole number plus the bias.
const PADDING = 0;
const END = 252;
const STORED = 253;
const SPACES = 254;

/** A reader of the bytes after the dictionary. `bias` is absent if they are not compressed. */
export function cellReader(bytes: Uint8Array, bias: number | undefined): CellReader {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let position = 0;
  let codeAt = 0;
  let codesEnd = 0;

  const takeRun = (): number => {
    if (position + RUN > bytes.length) throw new Error('it is cut short');
    position += RUN;
    return position - RUN;
  };
  const peekCode = (): number => {
    if (bias === undefined) return position < bytes.length ? STORED : END;
    for (; ; codeAt++) {
      if (codeAt === codesEnd) {
        if (position === bytes.length) return END;
        codeAt = takeRun();
        codesEnd = position;
      }
      if (bytes[codeAt] !== PADDING) return bytes[codeAt];
    }
  };
  const takeCode = (): number => {
    const code = peekCode();
    if (code === END) throw new Error('it is cut short');
    codeAt++;
    return code;
  };

  const nextNumber = (): number => {
    const code = takeCode();
    const value = code === STORED ? view.getFloat64(takeRun(), true) : code < END ? code - (bias as number) : NaN;
    return value === SYSTEM_MISSING || !Number.isFinite(value) ? NaN : value;
  };
  const nextText = (): string => {
    const code = takeCode();
    if (code !== STORED) return (code === SPACES ? ' ' : '\0').repeat(RUN);
    const start = takeRun();
    return byteString(bytes.subarray(start, start + RUN));
  };
  return { hasMore: () => peekCode() !== END, nextNumber, nextText };
}
