import { DxError } from '../core/errors.js';

/** Takes one line without its ending, and its number in the file. */
export type LineSink = (line: string, number: number) => void;

/** Something that is given text in pieces. */
export interface TextSink {
  readonly push: (text: string) => void;
  readonly end: () => void;
}

const LONGEST_LINE = 2 ** 26;
const CELL_START = /[,;\t|]/;

/** The error for something wrong on one line. */
export function badLine(file: string, number: number, fault: string): DxError {
  return new DxError('BAD_FILE', `Line ${number} of ${file} ${fault}`);
}

/** Text with no tie to the large piece that it was cut from, which could otherwise never be freed. */
export function detached(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}

// A quote opens only at the start of a cell, so that 5'11" is plain text.
function endsInQuotes(line: string, startsInQuotes: boolean): boolean {
  let inside = startsInQuotes;
  for (let at = line.indexOf('"'); at >= 0; at = line.indexOf('"', at + 1)) {
    let before = at - 1;
    while (line[before] === ' ') before--;
    if (!inside) inside = before < 0 || CELL_START.test(line[before]);
    else if (line[at + 1] === '"') at++;
    else inside = false;
  }
  return inside;
}

/** Cuts text into lines. With `quoted`, a line break inside a quoted cell does not end the line. */
export function splitLines(file: string, quoted: boolean, sink: LineSink): TextSink {
  let rest = '';
  let open = '';
  let number = 0;
  let openedAt = 0;
  let sawLineFeed = false;
  const take = (raw: string): void => {
    const bare = raw.endsWith('\r') ? raw.slice(0, raw.endsWith('\r\r') ? -2 : -1) : raw;
    const line = ++number === 1 ? bare.replace(/^\uFEFF/, '') : bare;
    if (line.includes('\0'))
      throw new DxError(
        'BAD_ENCODING',
        `${file} is not UTF-8 text. Save it as such, or set "encoding", such as 'utf-16le'.`,
      );
    if (!open) openedAt = number;
    if (quoted && endsInQuotes(line, open !== '')) {
      open += `${line}\n`;
    } else {
      sink(open + line, openedAt);
      open = '';
    }
  };
  const push = (text: string): void => {
    let from = 0;
    for (let to = text.indexOf('\n'); to >= 0; to = text.indexOf('\n', from)) {
      take(rest + text.slice(from, to));
      rest = '';
      from = to + 1;
      sawLineFeed = true;
    }
    rest += text.slice(from);
    if (rest.length + open.length > LONGEST_LINE) {
      throw new DxError(
        'TOO_LARGE',
        `Line ${open ? openedAt : number + 1} of ${file} is over ${LONGEST_LINE} characters long. Is a quote left open?`,
      );
    }
  };
  const end = (): void => {
    // Only a file with no line feed at all ends its lines with bare carriage returns.
    for (const line of sawLineFeed ? [rest] : rest.split('\r')) take(line);
    if (open) throw badLine(file, openedAt, 'opens a quote that is never closed. Close it, or write a quote as two.');
  };
  return { push, end };
}
