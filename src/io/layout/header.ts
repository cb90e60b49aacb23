// Finds the column names among a table's first rows: below any title, and above any row of units or wordings.
import type { Warn } from '../../core/errors.js';
import { plural, show } from '../../core/text.js';
import { isDateText } from '../../data/dates.js';
import { isMissingText, resemblesNumber } from '../../data/number-text.js';
import { badLine } from '../lines.js';
import type { LayoutOptions } from './options.js';

/** One of a table's first rows that is not blank. */
export interface SampleRow {
  readonly cells: readonly string[];
  readonly line: number;
  /** Its first cell was written in quotes. */
  readonly startsQuoted?: boolean;
}

/** The column names, and the index of the first row of data. */
export interface Header {
  readonly names: readonly string[];
  readonly line: number;
  readonly firstRow: number;
}

type Cells = readonly string[];
type Oddness = 'alike' | 'number' | 'label' | 'code';

const MOST_TITLE_LINES = 30;
const MOST_HEADER_ROWS = 4;
// With fewer rows than this, a label that occurs once is nothing odd.
const ROWS_TO_JUDGE_LABELS = 10;
const IDENTIFIER_NAME = /(^|[\W_])(id|patient|subject|sample|record|name|gene|probe)($|[\W_])|id$/i;

const filledCount = (cells: Cells): number => cells.reduce((count, cell) => count + Number(cell !== ''), 0);
const usedWidth = (cells: Cells): number => cells.findLastIndex((cell) => cell !== '') + 1;
const isWord = (cell: string): boolean => /[\p{L}%]/u.test(cell) && !resemblesNumber(cell) && !isMissingText(cell);

// Identifiers such as P9 and P10 have one shape.
const shapeOf = (cell: string): string => cell.replace(/\d+/g, '0');

/** The value that occurs most; the greatest on a tie. */
export function commonest(values: readonly number[]): { value: number; count: number } {
  const counts = new Map<number, number>();
  let best = { value: 0, count: 0 };
  for (const value of values) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    if (count > best.count || (count === best.count && value > best.value)) best = { value, count };
  }
  return best;
}

function firstFullRow(rows: readonly Cells[], transpose: boolean | undefined): number {
  const { value: length } = commonest(rows.map((cells) => cells.length));
  const width = Math.min(length, Math.max(...rows.map(usedWidth)) - Math.min(...rows.map(firstFilled)));
  const isFull = (cells: Cells): boolean => filledCount(cells) > Math.max(1, width / 2) && cells.length >= width - 1;
  const isComment = (cells: Cells, next: Cells = []): boolean =>
    cells[0].startsWith('#') && (cells.length !== length || (next[0]?.startsWith('#') && next.length !== length));
  // Every sample has a name, so a row that stops short of the last one is a title.
  const stopsShort = (cells: Cells, next: Cells = []): boolean =>
    transpose === true &&
    cells.length === next.length &&
    usedWidth(cells) < usedWidth(next) &&
    isWord(next[0]) &&
    IDENTIFIER_NAME.test(next[0]);
  const first = rows.findIndex(
    (cells, i) => isFull(cells) && !isComment(cells, rows[i + 1]) && !stopsShort(cells, rows[i + 1]),
  );
  if (first <= 0 || first > MOST_TITLE_LINES) return 0;
  // A sparse row is the header after all when the next is plainly data. Samples and years may have numbers for names.
  const above = rows[first - 1];
  const mayName = width <= 2 ? above[0] === '' || !transpose : filledCount(above) > 1 && !transpose;
  const isData = rows[first].some(resemblesNumber) && !IDENTIFIER_NAME.test(rows[first][0]);
  return mayName && isData && above.length >= length - 1 ? first - 1 : first;
}

function firstFilled(cells: Cells): number {
  return cells.findIndex((cell) => cell !== '');
}

// How a cell stands to those below it: like them, or a word among numbers, among repeating labels or among codes.
function oddness(cell: string, values: readonly string[]): Oddness | undefined {
  const isNumeric = values.filter(resemblesNumber).length > 0.7 * values.length;
  const shapes = new Set(values.map(shapeOf));
  if (isNumeric ? resemblesNumber(cell) : shapes.has(shapeOf(cell))) return 'alike';
  if (!isWord(cell)) return undefined;
  if (isNumeric) return 'number';
  const areLabels = values.length >= ROWS_TO_JUDGE_LABELS && new Set(values).size <= values.length / 4;
  if (areLabels || (cell.endsWith('?') && !values.some((value) => value.endsWith('?')))) return 'label';
  return values.length > 2 && shapes.size === 1 && /\d/.test(values[0]) && !/\d/.test(cell) ? 'code' : undefined;
}

// Whether a row is more of the header: surely, perhaps (then the first column in doubt), or not.
function judgeHeading(rows: readonly Cells[], index: number, isCode: (cell: string) => boolean): boolean | number {
  const cells = rows[index].map((cell) => (isCode(cell) ? '' : cell));
  // Dashes alone are a rule under the names, or a row of units with none to give.
  const isRule = cells.every((cell) => /^[-–—=]*$/.test(cell)) && (cells[0] === '' || cells[0].length > 2);
  if (isRule && filledCount(cells) > 0) return true;
  // The next rows may be headings too, so where there are enough they are not asked.
  const below = rows.slice(index + (rows.length - index > ROWS_TO_JUDGE_LABELS + 2 ? 3 : 1));
  const odd: number[] = [];
  const kinds: Oddness[] = [];
  for (const [column, cell] of cells.entries()) {
    if (isMissingText(cell)) continue;
    const kind = oddness(
      cell,
      below.map((row) => row[column] ?? '').filter((value) => !isMissingText(value)),
    );
    if (kind === 'alike') return false;
    if (kind === undefined) continue;
    odd.push(column);
    kinds.push(kind);
  }
  const amongNumbers = odd.filter((_, i) => kinds[i] === 'number');
  const differ = new Set(odd.map((column) => cells[column])).size > 1;
  const isUnnamed = cells[0] === '' && odd.length > 0 && odd.length === filledCount(cells);
  const isPlain = amongNumbers.length >= 3 || (odd.length >= 3 && kinds.includes('label'));
  if ((isPlain && differ) || (isUnnamed && amongNumbers.length >= 2)) return true;
  return odd.length >= 2 || isUnnamed ? (amongNumbers[0] ?? odd[0]) : false;
}

// A title may have as many cells as a narrow table. It stands apart from the names, or has a value such as a year.
function isFullTitle(sample: readonly SampleRow[], index: number): boolean {
  const [title, names, first] = sample.slice(index);
  if (!first || !names.cells.every(isWord) || new Set(names.cells).size < names.cells.length) return false;
  const standsApart = names.line - title.line > first.line - names.line;
  const hasValue =
    title.cells[0].endsWith(':') ||
    title.cells.filter((cell) => resemblesNumber(cell) || isDateText(cell)).length === 1;
  const rows = sample.map(({ cells }) => cells);
  return (standsApart || hasValue) && judgeHeading(rows, index + 1, () => false) !== false;
}

// A band of merged headings has gaps, or repeats a heading, where the row under it names each column.
function isBandOver(upper: Cells, lower: Cells): boolean {
  const gaps = lower.flatMap((_, j) => (j > 0 && (!upper[j] || upper[j] === upper[j - 1]) ? [j] : []));
  const named = gaps.filter((j) => lower[j] !== '');
  return named.length > 0 && !lower.some(resemblesNumber);
}

// The lower row names the columns. The band fills its gaps, and tells apart the names that repeat.
function joinBand(band: Cells, lower: Cells): string[] {
  const uses = new Map<string, number>();
  for (const name of lower) uses.set(name, (uses.get(name) ?? 0) + 1);
  let heading = '';
  return lower.map((name, j) => {
    heading = band[j] || heading;
    if (name === '') return band[j] ?? '';
    const repeats = uses.get(name) !== 1;
    return repeats && heading !== '' && heading !== name ? `${heading} ${name}` : name;
  });
}

// R leaves its row names without a header cell. If the last column is empty, that looks just like a file whose rows
// end in a spare delimiter.
function hasRowNames(file: string, names: Cells, body: readonly SampleRow[]): boolean {
  const firsts = body.map(({ cells }) => cells[0]);
  const isOneLonger = body.length > 0 && body.every(({ cells }) => cells.length === names.length + 1);
  if (!isOneLonger || new Set(firsts).size < body.length || firsts.includes('')) return false;
  if (body.some(({ cells }) => cells.at(-1) !== '')) return true;
  if (IDENTIFIER_NAME.test(names[0]) || firsts.some((cell) => resemblesNumber(cell) && /[.,]/.test(cell))) return false;
  if (body.every(({ startsQuoted }, row) => startsQuoted && firsts[row] === String(row + 1))) return true;
  const fault =
    `has one cell more than the header, and ends in an empty one. Is ${show(firsts[0])} a row's name, or its ` +
    `${show(names[0])}? Set "rowNames" to true if it is a name, as R writes them, or else to false.`;
  throw badLine(file, body[0].line, fault, { column: names[0], option: 'rowNames' });
}

/** The header of a table, from its first rows. */
export function findHeader(file: string, sample: readonly SampleRow[], options: LayoutOptions, warn: Warn): Header {
  const rows = sample.map(({ cells }) => cells);
  if (options.header === false) return { names: rows[0].map((_, j) => `x${j}`), line: 0, firstRow: 0 };
  const full = options.skip === undefined ? firstFullRow(rows, options.transpose) : 0;
  const isTitle = options.skip === undefined && options.header === undefined && isFullTitle(sample, full);
  const top = full + Number(isTitle);
  const { line } = sample[top];
  if (
    options.header === undefined &&
    !options.transpose &&
    rows[top].every((cell) => !isWord(cell)) &&
    rows[top].some(resemblesNumber)
  ) {
    const fault = 'holds numbers, not column names. Set "header" to false if there are none, or to true.';
    throw badLine(file, line, fault, { option: 'header' });
  }

  let names = rows[top];
  const above = rows[top - 1] ?? [];
  const hasBand = !isTitle && above.length >= names.length - 1 && (filledCount(above) > 1 || above[0] === '');
  if (hasBand) names = joinBand(above, names);
  if (top > 0) {
    const message = `Skipped ${plural(top, 'line')} above the header, from line ${sample[0].line}. Set "skip" if that is wrong.`;
    warn('TITLE_SKIPPED', message, { line: sample[0].line, option: 'skip' });
  }

  const given = typeof options.header === 'number' ? options.header : undefined;
  const codes = new Set(Object.values(options.missing ?? {}).flat());
  const isCode = (cell: string): boolean => codes.has(cell);
  let firstRow = top + 1;
  for (; firstRow < Math.min(rows.length, top + (given ?? MOST_HEADER_ROWS)); firstRow++) {
    const isBand = isBandOver(names, rows[firstRow]);
    // A band above the names may be one of the rows that were counted.
    const isCounted = given !== undefined && firstRow - top < given - Number(hasBand);
    const judged = isCounted || judgeHeading(rows, firstRow, isCode);
    const verdict = given !== undefined && judged !== false ? true : judged;
    const { line: here } = sample[firstRow];
    if (verdict === false) break;
    if (verdict !== true && !isBand) {
      const count = firstRow - top;
      const fault =
        `has ${show(rows[firstRow][verdict])} under ${show(names[verdict])}, and looks like more of the header. ` +
        `Set "header" to ${count + 1} if it is, or to ${count} if it is a patient.`;
      throw badLine(file, here, fault, { column: names[verdict], option: 'header' });
    }
    if (isBand) names = joinBand(names, rows[firstRow]);
    if (given === undefined) {
      const message = `Line ${here} was read as part of the header. Set "header" to ${firstRow - top} if it is a patient.`;
      warn('TITLE_SKIPPED', message, { line: here, option: 'header' });
    }
  }

  const body = sample.slice(firstRow);
  const widest = Math.max(usedWidth(names), ...body.map(({ cells }) => usedWidth(cells)));
  const isShort = body.some(({ cells }) => cells.length > names.length);
  const addsName = isShort && (options.rowNames ?? hasRowNames(file, names, body));
  // Spreadsheets add empty columns at the right.
  return { names: addsName ? ['', ...names] : names.slice(0, widest), line, firstRow };
}
