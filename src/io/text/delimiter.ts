// Works out from a file's first lines what separates its cells.
import { numberFromText, resemblesNumber } from '../../data/number-text.js';
import { commonest } from '../layout/header.js';
import { splitCells } from './cells.js';
import { closeGaps, type Dialect } from './records.js';

// On a tie the rarer mark wins: a file of semicolons is often full of decimal commas.
const DELIMITERS = ['\t', ';', '|', ','];

// The lines of a quoted cell would otherwise outvote the rows.
function joinQuotedLines(lines: readonly string[]): string[] {
  return lines
    .join('\n')
    .replace(/(?<=^|[,;\t| ])"[^"]*(?:""[^"]*)*"(?=$|[,;\t| ])/gm, (cell) => cell.replaceAll('\n', ' '))
    .split('\n');
}

function score(lines: readonly string[], delimiter: string): number {
  const widths = lines.map((line) => (line.includes(delimiter) ? splitCells(line, delimiter).length : 1));
  const { value, count } = commonest(widths);
  const cut = widths.filter((width) => width > 1).length;
  // One column of decimal commas has a header that no comma cuts.
  const isOneColumn =
    delimiter === ',' &&
    value === 2 &&
    widths.every((width, i) => (i === 0 ? width === 1 : resemblesNumber(lines[i].trim())));
  return cut * 2 < lines.length || isOneColumn ? 0 : cut + count;
}

// Spaces also stand inside cells, so they delimit only if no other mark cuts the header, and they set numbers apart.
function isSpaceDelimited(lines: readonly string[]): boolean {
  const rows = lines.map((line) => splitCells(closeGaps(line), ' '));
  const { value: width, count } = commonest(rows.map(({ length }) => length));
  const top = rows.findIndex(({ length }, i) => (length === width || length === width - 1) && !/^#/.test(lines[i]));
  const body = rows.slice(top + 1).filter(({ length }) => length === width);
  const isNumber = (cell: string): boolean => resemblesNumber(cell) || Number.isFinite(numberFromText(cell));
  if (width < 2 || 2 * count < rows.length || body.length === 0) return false;
  if (DELIMITERS.some((mark) => splitCells(lines[top].replace(/"[^"]*"/g, ''), mark).length > 1)) return false;
  // "5.4 mmol/L" is one cell.
  if (width === 2 && body.length > 1 && body.every(([, unit]) => unit === body[0][1] && !isNumber(unit))) return false;
  return lines[top].includes('" "') || (rows[top].length > 1 && body.some((cells) => cells.some(isNumber)));
}

// Where single spaces give every line the same width, two in a row enclose an empty cell.
function spaceDialect(lines: readonly string[]): Dialect {
  const agreeing = (texts: readonly string[]): number =>
    commonest(texts.map((line) => splitCells(line, ' ').length)).count;
  return { delimiter: ' ', isAligned: agreeing(lines.map(closeGaps)) >= agreeing(lines) };
}

/** The mark that cuts the most lines into one same count of cells, unless one is given. */
export function findDelimiter(sample: readonly string[], given: string | undefined): Dialect {
  if (given !== undefined && given !== ' ') return { delimiter: given };
  const lines = joinQuotedLines(sample);
  if (given === ' ') return spaceDialect(lines);
  const scores = DELIMITERS.map((delimiter) => score(lines, delimiter));
  const best = Math.max(...scores);
  const winner = DELIMITERS[scores.indexOf(best)];
  const cutsEveryLine = best > 0 && lines.every((line) => line.includes(winner));
  if (!cutsEveryLine && (best === 0 || winner === ',') && isSpaceDelimited(lines)) return spaceDialect(lines);
  if (best > 0) return { delimiter: winner };
  return {
    delimiter: lines.slice(1).every((line) => !line.includes(',') || resemblesNumber(line.trim())) ? '\t' : ',',
  };
}
