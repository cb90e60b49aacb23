// Works out from a file's first lines how it was saved.
import { mayBeThousands, type Notation, numberFromText, resemblesNumber } from '../data/number-text.js';
import { splitCells } from './cells.js';

// On a tie the rarer mark wins: a file of semicolons is often full of decimal commas.
const DELIMITERS = ['\t', ';', '|', ','];
const MOST_TITLE_LINES = 30;

/** How many cells are not empty. */
function filledCount(cells: readonly string[]): number {
  return cells.reduce((count, cell) => count + Number(cell !== ''), 0);
}

function commonest(values: readonly number[]): { value: number; count: number } {
  const counts = new Map<number, number>();
  let best = { value: 0, count: 0 };
  for (const value of values) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    if (count > best.count || (count === best.count && value > best.value)) best = { value, count };
  }
  return best;
}

/** The mark that cuts the most lines into one same count of cells. */
export function findDelimiter(lines: readonly string[]): string {
  const scores = DELIMITERS.map((delimiter) => {
    const widths = lines.map((line) => (line.includes(delimiter) ? splitCells(line, delimiter).length : 1));
    const { value, count } = commonest(widths);
    const cut = widths.filter((width) => width > 1).length;
    // One column of decimal commas has a header that no comma cuts.
    const isOneColumn =
      delimiter === ',' &&
      value === 2 &&
      widths.every((width, i) => (i === 0 ? width === 1 : resemblesNumber(lines[i].trim())));
    return cut * 2 < lines.length || isOneColumn ? 0 : cut + count;
  });
  const best = Math.max(...scores);
  return best > 0
    ? DELIMITERS[scores.indexOf(best)]
    : lines.slice(1).every((line) => !line.includes(',') || resemblesNumber(line.trim()))
      ? '\t'
      : ',';
}

/** The index of the header among rows that are not blank. What stands above it is a title. */
export function findHeader(rows: readonly string[][]): number {
  const width = commonest(rows.map(({ length }) => length)).value;
  const looksLikeHeader = (cells: readonly string[]): boolean =>
    filledCount(cells) > Math.max(1, width / 2) && cells.length >= width - 1;
  const isTitle = (cells: readonly string[]): boolean =>
    cells[0].startsWith('#') ? cells.length !== width || !looksLikeHeader(cells) : !looksLikeHeader(cells);
  const first = rows.findIndex((cells) => !isTitle(cells));
  // A sparse first row is the header after all when the next full row is plainly data.
  const isData =
    first > 0 &&
    rows[first].filter((cell) => Number.isFinite(numberFromText(cell)) || resemblesNumber(cell)).length > 0;
  if (isData && rows[first - 1].length >= width - 1) return first - 1;
  return first < 0 || first > MOST_TITLE_LINES ? 0 : first;
}

/** The decimal mark, as far as the cells show it. */
export function findNotation(rows: readonly string[][], delimiter: string): Notation {
  const numbers = rows.flat().filter((cell) => /^[+−-]?[\d.,\s']*\d(e[+-]?\d+)?$/i.test(cell) && /[.,]/.test(cell));
  const readsAs = (cell: string, decimal: '.' | ','): boolean =>
    numberFromText(cell, { decimal, certain: true }) !== undefined;
  const showsDot = (cell: string): boolean =>
    readsAs(cell, '.') && (!readsAs(cell, ',') || (delimiter === ',' && cell.includes('.')));
  const dots = numbers.filter(showsDot).length;
  const commas = numbers.filter((cell) => readsAs(cell, ',') && !readsAs(cell, '.')).length;
  const dotInDoubt = dots + commas === 0 && delimiter === ';' && numbers.some(mayBeThousands);
  // One cell such as "1,2" must not turn another column's 7.352 into 7352: that column has to show the same habit itself.
  const dotted = (rows[0] ?? [])
    .map((_, j) => rows.map((cells) => cells[j] ?? ''))
    .filter((cells) => cells.some((cell) => mayBeThousands(cell) && cell.includes('.')));
  const dotsAreGroups =
    commas === 0 || dotted.every((cells) => cells.some((cell) => readsAs(cell, ',') && !readsAs(cell, '.')));
  return { decimal: commas > dots ? ',' : '.', certain: (dots === 0) !== (commas === 0) && dotsAreGroups, dotInDoubt };
}
