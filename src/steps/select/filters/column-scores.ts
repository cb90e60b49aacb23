// Scores that need no outcome. A column's gaps are left out, and NaN is the score of one with too few values.
import type { Table } from '../../../data/table.js';
import { visitMoments } from './column-moments.js';

/** Writes the scores of the columns at some positions. */
export type Scorer = (table: Table, positions: Int32Array, out: Float64Array) => void;

/** The sample variance (divisor n - 1). */
export const scoreVariances: Scorer = (table, positions, out) =>
  visitMoments(table, positions, [], ({ sum, squares, gaps }, index) => {
    const count = table.rowCount - gaps.length;
    out[index] = Math.max(0, squares - (sum * sum) / count) / (count - 1);
  });

// Storage never changes, so a stored column that was once found complete is complete in every fold.
const completeColumns = /* @__PURE__ */ new WeakMap<object, Uint8Array>();

function isComplete(values: Float64Array, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (Number.isNaN(values[at])) return false;
  return true;
}

/** The share of rows with no value, for columns of any kind. */
export const scoreGaps: Scorer = (table, positions, out) => {
  let stored: Float64Array | undefined;
  let complete: Uint8Array | undefined;
  for (let index = 0; index < positions.length; index++) {
    const position = positions[index];
    const block = table.blockAt(position);
    if (block.kind === 'numeric') {
      const { values, height } = block;
      if (values !== stored || !complete) {
        stored = values;
        complete = completeColumns.get(block.values) ?? new Uint8Array(values.length / height);
        completeColumns.set(values, complete);
      }
      const column = table.parts.columnOf[position];
      complete[column] ||= Number(isComplete(values, column * height, (column + 1) * height));
      if (complete[column]) continue;
    }
    let gaps = 0;
    for (let row = 0; row < table.rowCount; row++) if (Number.isNaN(table.cellAt(position, row) ?? NaN)) gaps++;
    out[index] = gaps / table.rowCount;
  }
};
