// A table is a view of blocks that may hold far more than it shows. Packing leaves only what a worker needs.
import { indicesWhere, range } from '../core/arrays.js';
import { pause, pauseIsDue } from '../core/pause.js';
import type { Block, LabelBlock, NumberBlock } from '../data/blocks.js';
import type { Table, TableParts } from '../data/table.js';

/** Given a block and how many of its cells a table shows: the values to send for it whole, if it is to go whole. */
export type WholeBlocks = (block: NumberBlock, shown: number) => Promise<Float64Array | undefined>;

/** Memory that threads share, where the platform has it. A browser has it only in a cross-origin isolated page. */
export function allocate(bytes: number): ArrayBufferLike {
  return new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(bytes);
}

/** The shown rows of a column of strings, with only the levels that they have, in the same order. */
function copyLabels({ rows, codes: stored, ...block }: LabelBlock, codes: Int32Array): LabelBlock {
  const isUsed = new Uint8Array(block.levels.length);
  for (let i = 0; i < codes.length; i++) {
    codes[i] = stored[rows ? rows[i] : i];
    if (codes[i] >= 0) isUsed[codes[i]] = 1;
  }
  const used = indicesWhere(isUsed.length, (code) => isUsed[code] === 1);
  const newCode = new Int32Array(isUsed.length);
  for (let code = 0; code < used.length; code++) newCode[used[code]] = code;
  for (let i = 0; i < codes.length; i++) if (codes[i] >= 0) codes[i] = newCode[codes[i]];
  return { ...block, codes, levels: Array.from(used, (code) => block.levels[code]) };
}

/** The parts of an equal table. All that does not go whole is copied, as it is shown, into one buffer. */
export async function packTable(table: Table, signal?: AbortSignal, whole?: WholeBlocks): Promise<TableParts> {
  const { rowCount, names, lineage } = table.parts;
  const blocks: Block[] = [];
  const blockOf = new Int32Array(names.length).fill(-1);
  const columnOf = new Int32Array(names.length);
  const place = (block: Block, positions: readonly number[], column: (index: number) => number): void => {
    positions.forEach((position, index) => {
      blockOf[position] = blocks.length;
      columnOf[position] = column(index);
    });
    blocks.push(block);
  };

  for (const [block, positions] of Map.groupBy(range(names.length), (position) => table.blockAt(position))) {
    const values = block.kind === 'numeric' && (await whole?.(block, positions.length * rowCount));
    if (values) place({ ...(block as NumberBlock), values }, positions, (i) => table.parts.columnOf[positions[i]]);
  }

  const numeric = indicesWhere(names.length, (at) => blockOf[at] < 0 && table.blockAt(at).kind === 'numeric');
  const labels = indicesWhere(names.length, (at) => table.blockAt(at).kind !== 'numeric');
  const buffer = allocate(rowCount * (8 * numeric.length + 4 * labels.length));
  let offset = 0;
  for (const [sharedScale, positions] of Map.groupBy(numeric, (at) => table.numberBlockAt(at).sharedScale)) {
    const values = new Float64Array(buffer, offset, positions.length * rowCount);
    offset += values.byteLength;
    for (let column = 0; column < positions.length; column++) {
      table.readNumbers(positions[column], values, column * rowCount);
      if (column % 16 === 0 && pauseIsDue()) await pause(signal);
    }
    place({ kind: 'numeric', values, height: rowCount, sharedScale }, positions, (column) => column);
  }
  for (const position of labels) {
    place(
      copyLabels(table.blockAt(position) as LabelBlock, new Int32Array(buffer, offset, rowCount)),
      [position],
      () => 0,
    );
    offset += 4 * rowCount;
    if (pauseIsDue()) await pause(signal);
  }
  // A reader's warnings may quote columns that were left out, and no task needs them.
  return { names, rowCount, blocks, blockOf, columnOf, lineage, warnings: [] };
}
