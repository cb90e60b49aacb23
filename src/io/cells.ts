// Cuts a line into cells. Plain decimals, nearly all of a large file, are read with no string made for each.

/** Takes a cell that was not read as a number: its index in the line, and its text without quotes or padding. */
export type WordSink = (index: number, text: string) => void;

const POWERS_OF_TEN = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
const MINUS = 45;
const DOT = 46;
const ZERO = 48;
const SCRATCH_BYTES = 2 ** 16;

// Gives the cell that starts at `from` to the sink, and returns where it ends.
function readWord(line: string, from: number, delimiter: string, index: number, sink: WordSink): number {
  let start = from;
  while (line[start] === ' ') start++;
  let [text, tail] = ['', from];
  if (line[start] === '"') {
    let close = line.indexOf('"', start + 1);
    while (close >= 0 && line[close + 1] === '"') close = line.indexOf('"', close + 2);
    if (close >= 0) [text, tail] = [line.slice(start + 1, close).replaceAll('""', '"'), close + 1];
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
  const bytes = line.length <= SCRATCH_BYTES ? scratch.bytes : new Uint8Array(line.length);
  const { read, written } = scratch.encoder.encodeInto(line, bytes);
  if (read !== line.length || written !== read)
    for (let at = 0; at < line.length; at++) bytes[at] = Math.min(255, line.charCodeAt(at));
  return bytes;
}

function longDecimal(line: string, from: number, to: number, mark: number): number {
  return Number(mark === DOT ? line.slice(from, to) : line.slice(from, to).replace(',', '.'));
}

/** A line's cells as text. */
export function splitCells(line: string, delimiter: string): string[] {
  const cells: string[] = [];
  const keep: WordSink = (_, text) => void cells.push(text);
  for (let from = 0; from <= line.length; ) from = readWord(line, from, delimiter, 0, keep) + 1;
  return cells;
}

/**
 * Writes each plain decimal to `out[offset + index]`, unless `asText[index]` is other than 0, and gives every other
 * cell to the sink. Returns the count of cells. `mark` is the decimal mark's character code.
 */
export function scanCells(
  line: string,
  delimiter: string,
  mark: number,
  asText: Uint8Array,
  out: Float64Array,
  offset: number,
  sink: WordSink,
): number {
  const { length } = line;
  const separator = delimiter.charCodeAt(0);
  const codes = codesOf(line);
  let index = 0;
  for (let from = 0; from <= length; index++) {
    const negative = from < length && codes[from] === MINUS;
    const first = negative ? from + 1 : from;
    let at = first;
    let digits = 0;
    let point = -1;
    let code = separator;
    for (; at < length; at++) {
      code = codes[at];
      const digit = code - ZERO;
      if (digit >= 0 && digit < 10) digits = digits * 10 + digit;
      else if (code === mark && point < 0) point = at;
      else break;
    }
    const count = at - first - (point < 0 ? 0 : 1);
    const isWhole = at === length || code === separator;
    const isInteger = point < 0 && count <= 15 && (count === 1 || codes[first] !== ZERO);
    if (isWhole && count > 0 && asText[index] === 0 && (isInteger || (point >= 0 && count < 300))) {
      // Up to 15 digits and their power of ten are both exact, so one division rounds correctly.
      const value =
        count > 15 ? longDecimal(line, first, at, mark) : isInteger ? digits : digits / POWERS_OF_TEN[at - point - 1];
      out[offset + index] = negative ? -value : value;
      from = at + 1;
    } else {
      from = readWord(line, from, delimiter, index, sink) + 1;
    }
  }
  return index;
}
