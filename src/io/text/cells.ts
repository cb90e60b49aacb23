// Cuts a line into cells. Plain decimals, nearly all of a large file, are read with no string made for each.
import { decimalValue } from './decimal.js';

/** Takes a cell that was not read as a number: its index in the line, and its text without quotes or padding. */
export type WordSink = (index: number, text: string) => void;

const PLUS = 43;
const MINUS = 45;
const ZERO = 48;
const LOWER_E = 101;
// So many digits fit a 32-bit integer.
const MOST_SHORT_DIGITS = 9;
const SCRATCH_BYTES = 2 ** 16;

// Gives the cell that starts at `from` to the sink, and returns where it ends.
function readWord(line: string, from: number, delimiter: string, index: number, sink: WordSink): number {
  let start = from;
  while (line[start] === ' ') start++;
  let text = '';
  let tail = from;
  if (line[start] === '"') {
    let close = line.indexOf('"', start + 1);
    while (close >= 0 && line[close + 1] === '"') close = line.indexOf('"', close + 2);
    if (close >= 0) {
      text = line.slice(start + 1, close).replaceAll('""', '"');
      tail = close + 1;
    }
  }
  const found = line.indexOf(delimiter, tail);
  const end = found < 0 ? line.length : found;
  sink(index, (text + line.slice(tail, end)).trim());
  return end;
}

let scratch: { encoder: TextEncoder; bytes: Uint8Array } | undefined;

// A byte for each character, as reading bytes is over twice as quick as reading a string.
function codesOf(line: string): Uint8Array {
  scratch ??= { encoder: new TextEncoder(), bytes: new Uint8Array(SCRATCH_BYTES) };
  const bytes = line.length < SCRATCH_BYTES ? scratch.bytes : new Uint8Array(line.length + 1);
  const { read, written } = scratch.encoder.encodeInto(line, bytes);
  if (read !== line.length || written !== read)
    for (let at = 0; at < line.length; at++) bytes[at] = line.charCodeAt(at) < 256 ? line.charCodeAt(at) : 0;
  return bytes;
}

function longDigits(codes: Uint8Array, from: number, to: number, point: number): number {
  let digits = 0;
  for (let at = from; at < to; at++) if (at !== point) digits = digits * 10 + (codes[at] - ZERO);
  return digits;
}

/** A line's cells as text. */
export function splitCells(line: string, delimiter: string): string[] {
  const cells: string[] = [];
  const keep: WordSink = (_, text) => void cells.push(text);
  for (let from = 0; from <= line.length;) from = readWord(line, from, delimiter, 0, keep) + 1;
  return cells;
}

/**
 * Writes each plain decimal to `out[offset + index x stride]`, unless `asText[index]` is other than 0, and gives every
 * other cell to the sink. Returns the count of cells. `mark` is the decimal mark's character code.
 */
export function scanCells(
  line: string,
  delimiter: string,
  mark: number,
  asText: Uint8Array,
  out: Float64Array,
  offset: number,
  stride: number,
  sink: WordSink,
): number {
  const { length } = line;
  const separator = delimiter.charCodeAt(0);
  const codes = codesOf(line);
  // No cell reads past this, so the loops need not watch for the end.
  codes[length] = 0;
  let index = 0;
  for (let from = 0; from <= length; index++) {
    const first = from + Number(codes[from] === MINUS);
    let at = first;
    let lowBits = 0;
    let point = -1;
    let code = codes[at];
    for (; (code ^ ZERO) < 10; code = codes[++at]) lowBits = (Math.imul(lowBits, 10) + (code ^ ZERO)) | 0;
    if (code === mark) {
      point = at;
      for (code = codes[++at]; (code ^ ZERO) < 10; code = codes[++at])
        lowBits = (Math.imul(lowBits, 10) + (code ^ ZERO)) | 0;
    }
    const digits = at - first <= MOST_SHORT_DIGITS ? lowBits : longDigits(codes, first, at, point);
    // A number with a leading zero, or a long whole one, may be an identifier.
    const wholeDigits = (point < 0 ? at : point) - first;
    const isPadded = wholeDigits > 1 && codes[first] === ZERO;
    const isPlain = !isPadded && (point < 0 ? wholeDigits > 0 && wholeDigits <= 15 : at - first > 1);
    let places = point < 0 ? 0 : at - point - 1;
    if ((code | 32) === LOWER_E && code !== separator) {
      const sign = codes[at + 1];
      const tens = codes[at + 2] - ZERO;
      const ones = codes[at + 3] - ZERO;
      if ((sign === PLUS || sign === MINUS) && tens >= 0 && tens < 10 && ones >= 0 && ones < 10) {
        places += (sign === PLUS ? -1 : 1) * (10 * tens + ones);
        at += 4;
        code = codes[at];
      }
    }
    const value =
      isPlain && (code === separator || at === length) && asText[index] === 0
        ? decimalValue(digits, lowBits, places)
        : NaN;
    if (value >= 0) {
      out[offset + index * stride] = first > from ? -value : value;
      from = at + 1;
    } else {
      from = readWord(line, from, delimiter, index, sink) + 1;
    }
  }
  return index;
}
