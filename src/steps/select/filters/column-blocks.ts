import type { Table } from '../../../data/table.js';
import { columnsKernels } from '../../../kernels/columns.js';
import { asWholes } from '../../../kernels/wholes.js';
import { padded, withWorkspace } from '../../../kernels/workspace.js';

/** The kernels of a pass over columns. */
export type ColumnKernels = typeof columnsKernels.plain;

/** Shown each block: the index of its first column among the positions, and how many columns it has. */
type BlockVisitor = (from: number, count: number) => void;

// A block should fit the first-level cache.
const CELLS_PER_BLOCK = 2048;

/** How many columns of a table make a block. */
export function columnsPerBlock({ rowCount }: Table): number {
  return Math.ceil(CELLS_PER_BLOCK / rowCount);
}

// How many of the columns from an index on, and before `end`, are neighbours in storage.
function runFrom({ parts: { blockOf, columnOf } }: Table, positions: Int32Array, index: number, end: number): number {
  const first = positions[index];
  let run = 1;
  for (; index + run < end; run++) {
    const next = positions[index + run];
    if (blockOf[next] !== blockOf[first] || columnOf[next] !== columnOf[first] + run) break;
  }
  return run;
}

/** Passes numeric columns through kernel memory, where `block` holds a few at a time, end to end. */
export function streamBlocks<Name extends string>(
  table: Table,
  positions: Int32Array,
  lengths: Record<Name, number>,
  start: (kernels: ColumnKernels, arrays: Record<Name | 'block', Float64Array>) => BlockVisitor,
): void {
  const { rowCount } = table;
  const width = columnsPerBlock(table);
  const own = { block: width * rowCount + 3, stored: 2 * width * rowCount, offsets: padded(rowCount) / 2 };
  withWorkspace<ColumnKernels, Name | keyof typeof own, void>(
    columnsKernels,
    { ...lengths, ...own },
    (kernels, arrays) => {
      const { block, stored } = arrays;
      const offsets = asWholes(arrays.offsets);
      const blockAt = block.byteOffset;
      const storedAt = stored.byteOffset;
      const offsetsAt = offsets.byteOffset;
      let loadedRows: Int32Array | undefined;

      // For a view of most rows, it is quicker to move whole columns and pick the rows in the kernel.
      const load = (index: number, end: number, place: number): number => {
        const { values, height, rows } = table.numberBlockAt(positions[index]);
        if (height > 2 * rowCount) {
          table.readNumbers(positions[index], block, place);
          return 1;
        }
        const first = table.parts.columnOf[positions[index]];
        const run = runFrom(table, positions, index, end);
        (rows ? stored : block).set(values.subarray(first * height, (first + run) * height), rows ? 0 : place);
        if (rows && rows !== loadedRows) offsets.set(rows.map((row) => 8 * row));
        loadedRows = rows;
        if (rows) kernels.gatherRows(blockAt + 8 * place, storedAt, run, 8 * height, offsetsAt, 8 * rowCount);
        return run;
      };

      const visit = start(kernels, arrays);
      for (let from = 0; from < positions.length; from += width) {
        const end = Math.min(from + width, positions.length);
        for (let index = from; index < end;) index += load(index, end, (index - from) * rowCount);
        visit(from, end - from);
      }
    },
  );
}
