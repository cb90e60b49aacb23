import { DxError, type Place } from '../core/errors.js';
import { badEncoding } from './decode.js';

/** Takes one line, its number in the file, and the break that ended it. */
export type LineSink = (line: string, number: number, ending: '\n' | '\r') => void;

/** Something that is given text in pieces. */
export interface TextSink {
  readonly push: (text: string) => void;
  readonly end: () => void;
}

const LONGEST_LINE = 2 ** 26;
const RETURN = 13;

/** The error for something wrong on one line. */
export function badLine(file: string, line: number, fault: string, place?: Place): DxError {
  return new DxError('BAD_FILE', `Line ${line} of ${file} ${fault}`, { line, ...place });
}

/** Refuses a line that has grown past the limit. */
export function checkLineLength(file: string, line: number, length: number): void {
  if (length <= LONGEST_LINE) return;
  const message = `Line ${line} of ${file} is over ${LONGEST_LINE} characters long. Is a quote left open?`;
  throw new DxError('TOO_LARGE', message, { line });
}

/** Text with no tie to the large piece that it was cut from, which could otherwise never be freed. */
export function detached(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}

/** Cuts text into lines, which end in a line feed, a carriage return or both. */
export function splitLines(file: string, sink: LineSink): TextSink {
  let rest = '';
  let heldReturns = '';
  let number = 0;
  const take = (tail: string, ending: '\n' | '\r'): void => {
    const line = rest + tail;
    rest = '';
    sink(++number === 1 ? line.replace(/^\uFEFF+/, '') : line, number, ending);
  };
  const push = (piece: string): void => {
    if (piece.includes('\0')) throw badEncoding(file, 'plain');
    const text = heldReturns + piece;
    // Returns at the end wait for the next piece, which may start with their line feed. Windows sometimes writes two.
    const length = text.length - (text.endsWith('\r\r') ? 2 : text.endsWith('\r') ? 1 : 0);
    heldReturns = text.slice(length);
    let from = 0;
    let feed = text.indexOf('\n');
    let back = text.indexOf('\r');
    while (feed >= 0 || (back >= 0 && back < length)) {
      const to = back >= 0 && (feed < 0 || back < feed) ? back : feed;
      const endsInFeed = feed === to || feed === to + 1 || (feed === to + 2 && text.charCodeAt(to + 1) === RETURN);
      take(text.slice(from, to), endsInFeed ? '\n' : '\r');
      from = (endsInFeed ? feed : to) + 1;
      if (endsInFeed) feed = text.indexOf('\n', from);
      if (back >= 0 && back < from) back = text.indexOf('\r', from);
    }
    rest += text.slice(from, length);
    checkLineLength(file, number + 1, rest.length);
  };
  return { push, end: () => take('', '\n') };
}
