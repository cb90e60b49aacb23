// Joins lines into records, as a quoted cell may hold line breaks, and refuses quotes that would merge two patients.
import { badLine, checkLineLength, type LineSink } from '../lines.js';
import { splitCells } from './cells.js';

/** How a quote inside a quoted cell is written: as two, or after a backslash. With `none`, quotes are plain text. */
export type Quotes = 'double' | 'backslash' | 'none';

/** How a file's lines are cut into cells. */
export interface Dialect {
  readonly delimiter: string;
  /** Any run of spaces and tabs is one delimiter. */
  readonly isAligned?: boolean;
  readonly quotes?: Quotes;
}

/** Something that is given lines, and passes on records. */
export interface RecordJoiner {
  readonly add: LineSink;
  readonly end: () => void;
}

type QuoteState = 'closed' | 'open' | 'broken';

const QUOTE_REMEDY = `Correct it, or set "quotes" to 'none' if quotes are plain text in this file.`;

function startsCell(line: string, at: number, delimiter: string): boolean {
  let before = at - 1;
  while (line[before] === ' ' && delimiter !== ' ') before--;
  return before < 0 || line[before] === delimiter;
}

function endsCell(line: string, at: number, delimiter: string): boolean {
  let after = at + 1;
  while (line[after] !== delimiter && /\s/.test(line[after] ?? '')) after++;
  return after === line.length || line[after] === delimiter;
}

// A quote opens only at the start of a cell, so that 5'11" is plain text. One that closes in the middle of a cell is
// harmless, as in `"mild" pain`, unless the pair has swallowed a delimiter or a line break.
function quoteState(line: string, delimiter: string, startsOpen: boolean): QuoteState {
  let isOpen = startsOpen;
  let opened = -1;
  for (let at = line.indexOf('"'); at >= 0; at = line.indexOf('"', at + 1)) {
    if (!isOpen) {
      isOpen = startsCell(line, at, delimiter);
      opened = at;
    } else if (line[at + 1] === '"') at++;
    else {
      isOpen = false;
      if (line[at + 1] === delimiter || endsCell(line, at, delimiter)) continue;
      if (opened < 0 || line[at - 1] === '\\' || line.slice(opened, at).includes(delimiter)) return 'broken';
    }
  }
  return isOpen ? 'open' : 'closed';
}

function quoteEveryCell(line: string, delimiter: string): string {
  const quoted = (cell: string): string => (cell.includes('"') ? `"${cell.replaceAll('"', '""')}"` : cell);
  return line.split(delimiter).map(quoted).join(delimiter);
}

/** A line of aligned columns with one space between its cells. */
export function closeGaps(line: string): string {
  return line.trim().replace(/(?<=^|\s)("(?:[^"\\]|\\.|"")*")|[ \t]+/g, (_, quoted) => quoted ?? ' ');
}

/** Passes on whole records, with the number of their first line, and with inner quotes written as two. */
export function joinRecords(
  file: string,
  { delimiter, isAligned, quotes }: Dialect,
  sink: (record: string, number: number) => void,
): RecordJoiner {
  let usesBackslashes = quotes === 'backslash';
  let open = '';
  let openedAt = 0;

  // Two stray quotes make one good record out of lines that were each a good record already.
  const checkSpan = (record: string, last: number): void => {
    const widthOf = (text: string): number => splitCells(isAligned ? closeGaps(text) : text, delimiter).length;
    const width = widthOf(record);
    const widths = record.split(/[\r\n]+/).map(widthOf);
    const whole = widths.filter((count) => count === width).length;
    if (quotes || width < 2 || widths[0] !== width || widths.at(-1) !== width || 2 * whole <= widths.length) return;
    const fault =
      `opens a quote that closes on line ${last}, though each line looks like a row of its own. ` +
      `${QUOTE_REMEDY} If they are one row, set it to 'double'.`;
    throw badLine(file, openedAt, fault, { option: 'quotes' });
  };
  const emit = (record: string, number: number): void => {
    sink(isAligned ? closeGaps(record) : record, number);
  };

  const add: LineSink = (given, number, ending) => {
    if (!open && !given.includes('"')) return emit(given, number);
    if (quotes === 'none') return emit(quoteEveryCell(isAligned ? closeGaps(given) : given, delimiter), number);
    const stateOf = (text: string): QuoteState => quoteState(text, delimiter, open !== '');
    let line = given;
    if (given.includes('\\"')) {
      const doubled = given.replaceAll('\\"', '""');
      const state = stateOf(given);
      usesBackslashes ||= !quotes && (state === 'broken' || (state === 'open' && stateOf(doubled) === 'closed'));
      if (usesBackslashes) line = doubled;
    }
    const state = stateOf(line);
    if (!open) openedAt = number;
    if (state === 'broken') {
      const where = open ? ` on line ${number}` : '';
      throw badLine(file, openedAt, `has a quote that closes in the middle of a cell${where}. ${QUOTE_REMEDY}`, {
        option: 'quotes',
      });
    }
    if (state === 'open') {
      open += line + ending;
      return checkLineLength(file, openedAt, open.length);
    }
    if (open) checkSpan(open + line, number);
    emit(open + line, openedAt);
    open = '';
  };
  const end = (): void => {
    if (open)
      throw badLine(file, openedAt, `opens a quote that is never closed. ${QUOTE_REMEDY}`, { option: 'quotes' });
  };
  return { add, end };
}
