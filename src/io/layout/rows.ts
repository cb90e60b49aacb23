// The one place that knows a line of text from a row of a sheet.
import { scanCells, splitCells, type WordSink } from '../text/cells.js';
import type { Layout, Row } from './layout.js';

/** How a column's cells are read. */
export const READ = {
  /** Plain decimals are read at once. */
  quickly: 0,
  /** Every cell is wanted as text. */
  asText: 1,
  /** The column has a decimal mark of its own, so text goes the slow way. */
  slowly: 2,
} as const;

/** Writes a row's numbers to `out[offset + index x stride]`, gives its other cells to a sink, and counts its cells. */
export type RowScanner = (row: Row, out: Float64Array, offset: number, stride: number) => number;

/** Whether a row holds nothing but delimiters, quotes and space. */
export function isBlank(row: Row): boolean {
  return typeof row === 'string' ? !/[^\s,;|"]/.test(row) : row.every((cell) => cell === '');
}

/** A number as a column writes it. */
export function spell({ notations }: Layout, column: number, value: number): string {
  return String(value).replace('.', (notations.exceptions.get(column) ?? notations.usual).decimal);
}

/** A row's cells as text. */
export function cellsOf(layout: Layout, row: Row): string[] {
  if (typeof row === 'string') return splitCells(row, layout.delimiter as string);
  return row.map((cell, column) => (typeof cell === 'string' ? cell : spell(layout, column, cell)));
}

/** A scanner that reads each column as `modes` says, which may change from row to row. */
export function rowScanner(layout: Layout, modes: Uint8Array, sink: WordSink): RowScanner {
  const { delimiter = '', notations } = layout;
  const { decimal, dotInDoubt } = notations.usual;
  const mark = dotInDoubt || decimal === delimiter ? -1 : decimal.charCodeAt(0);
  for (const [column, own] of notations.exceptions) {
    if (modes[column] === READ.quickly && (own.decimal !== decimal || own.dotInDoubt)) modes[column] = READ.slowly;
  }
  return (row, out, offset, stride) => {
    if (typeof row === 'string') return scanCells(row, delimiter, mark, modes, out, offset, stride, sink);
    row.forEach((cell, column) => {
      if (typeof cell === 'string') sink(column, cell);
      else if ((modes[column] ?? READ.asText) === READ.asText) sink(column, spell(layout, column, cell));
      else out[offset + column * stride] = cell;
    });
    return row.length;
  };
}
