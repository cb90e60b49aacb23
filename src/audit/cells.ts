import type { Table } from '../data/table.js';

/** One cell as a number: its value, or its level's code, or NaN if it is missing. It allocates nothing. */
export function codeAt(table: Table, position: number, row: number): number {
  const block = table.blockAt(position);
  const stored = block.rows ? block.rows[row] : row;
  if (block.kind === 'numeric') return block.values[table.parts.columnOf[position] * block.height + stored];
  return block.codes[stored] < 0 ? NaN : block.codes[stored];
}

/** A whole column in that form. */
export function codesOf(table: Table, position: number): Float64Array {
  const codes = new Float64Array(table.rowCount);
  if (table.blockAt(position).kind === 'numeric') return table.readNumbers(position, codes);
  for (let row = 0; row < codes.length; row++) codes[row] = codeAt(table, position, row);
  return codes;
}
