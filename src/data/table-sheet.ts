import { formatNumber, type Sheet } from '../core/display.js';
import type { Warning } from '../core/errors.js';
import { plural, showList } from '../core/text.js';
import type { Block, Cell } from './blocks.js';

interface Grid {
  readonly names: readonly string[];
  readonly rowCount: number;
  readonly warnings: readonly Warning[];
  blockAt(position: number): Block;
  cellAt(position: number, row: number): Cell;
}

const MOST_ROWS = 10;
const MOST_COLUMNS = 8;
const MOST_DESCRIBED = 20_000;
const MOST_LINES = 30;
const NAMES_PER_LINE = 8;
const MOST_CHARACTERS = 20;

function shorten(cell: Cell): string {
  const text = typeof cell === 'string' ? cell : formatNumber(cell ?? NaN);
  return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS - 1)}…` : text;
}

/** How a column was read, in words that quote no patient's value. */
export function howRead({ kind, reading = {}, notes = [] }: Block): string {
  const { unit, missing = [], labels = [], date } = reading;
  const what = { numeric: 'numbers', categorical: 'categories', text: 'text', mixed: 'numbers mixed with text' }[kind];
  return [
    date ? 'dates, as days since 1970' : unit ? `${what} in ${unit}` : what,
    ...(missing.length > 0 ? [`${showList(missing)} read as missing`] : []),
    ...(labels.length > 0 ? [`${showList(labels)} kept as a category`] : []),
    ...notes,
  ].join('; ');
}

/** A line for each way that columns were read, with the names of those columns. */
export function columnLines(columns: readonly (readonly [name: string, read: string])[]): string[] {
  const lines = Array.from(
    Map.groupBy(columns, ([, read]) => read),
    ([read, same]) =>
      `${showList(
        same.map(([name]) => name),
        NAMES_PER_LINE,
      )}: ${read}`,
  );
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), `… and ${lines.length - MOST_LINES} more`] : lines;
}

/** The top left corner of a table, with its size and how its columns were read. */
export function tableSheet(table: Grid): Sheet {
  const names = table.names.slice(0, MOST_COLUMNS);
  const rows = Array.from({ length: Math.min(MOST_ROWS, table.rowCount) }, (_, row) => [
    String(row),
    ...names.map((_name, position) => shorten(table.cellAt(position, row))),
  ]);
  const hidden = [
    [table.rowCount - rows.length, 'more row'],
    [table.names.length - names.length, 'more column'],
  ] as const;
  const more = hidden.filter(([count]) => count > 0).map(([count, noun]) => plural(count, noun));
  return {
    title: `Table of ${plural(table.rowCount, 'row')} and ${plural(table.names.length, 'column')}`,
    header: ['', ...names.map(shorten)],
    rows,
    notes: [
      ...(more.length > 0 ? [`… ${more.join(' and ')}`] : []),
      ...columnLines(
        table.names.slice(0, MOST_DESCRIBED).map((name, position) => [name, howRead(table.blockAt(position))]),
      ),
      ...table.warnings.map(({ message }) => message),
    ],
  };
}
