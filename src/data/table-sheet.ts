import { formatNumber, type Sheet } from '../core/display.js';
import type { Warning } from '../core/errors.js';
import { plural } from '../core/text.js';
import type { Cell } from './blocks.js';

interface Grid {
  readonly names: readonly string[];
  readonly rowCount: number;
  readonly warnings: readonly Warning[];
  cellAt(position: number, row: number): Cell;
}

const MOST_ROWS = 10;
const MOST_COLUMNS = 8;
const MOST_CHARACTERS = 20;

function shorten(cell: Cell): string {
  const text = typeof cell === 'string' ? cell : formatNumber(cell ?? NaN);
  return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS - 1)}…` : text;
}

/** The top left corner of a table, with its size. */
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
    notes: [...(more.length > 0 ? [`… ${more.join(' and ')}`] : []), ...table.warnings.map(({ message }) => message)],
  };
}
