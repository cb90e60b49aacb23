// One pass over a wide table gives all that variances and per-column regressions need.
import type { Table } from '../../../data/table.js';
import { padded } from '../../../kernels/workspace.js';
import { columnsPerBlock, streamBlocks } from './column-blocks.js';

/**
 * A column's sums over the rows that have a value, after one of those values is taken from them all. One object
 * serves every column, so do not keep it.
 */
export interface Moments {
  sum: number;
  squares: number;
  /** The inner product with each direction. */
  readonly products: Float64Array;
  /** The rows that have no value. */
  readonly gaps: number[];
}

// Filled with the value that the kernel takes away, a gap adds nothing to any sum.
function fillGaps(block: Float64Array, start: number, height: number, gaps: number[]): void {
  let filler = 0;
  for (let row = height - 1; row >= 0; row--) {
    if (Number.isNaN(block[start + row])) gaps.push(row);
    else filler = block[start + row];
  }
  for (const row of gaps) block[start + row] = filler;
}

/** Shows `visit` the moments of each numeric column, and its index among the positions. */
export function visitMoments(
  table: Table,
  positions: Int32Array,
  directions: readonly Float64Array[],
  visit: (moments: Moments, index: number) => void,
): void {
  const height = table.rowCount;
  const stride = padded(height);
  const passes = Math.max(1, directions.length);
  const lengths = { along: passes * stride, out: 3 * passes * columnsPerBlock(table) };
  streamBlocks(table, positions, lengths, ({ shiftedMoments }, { block, along, out }) => {
    for (let d = 0; d < directions.length; d++) along.set(directions[d], d * stride);
    const blockAt = block.byteOffset;
    const alongAt = along.byteOffset;
    const outAt = out.byteOffset;
    const measure = (j: number, count: number): void => {
      for (let d = 0; d < passes; d++) {
        const target = outAt + 24 * (j * passes + d);
        shiftedMoments(target, 24 * passes, blockAt + 8 * j * height, count, 8 * height, alongAt + 8 * d * stride);
      }
    };
    const moments: Moments = { sum: NaN, squares: NaN, products: new Float64Array(directions.length), gaps: [] };
    return (from, count) => {
      measure(0, count);
      for (let j = 0, at = 0; j < count; j++, at += 3 * passes) {
        if (moments.gaps.length > 0) moments.gaps.length = 0;
        if (Number.isNaN(out[at])) {
          fillGaps(block, j * height, height, moments.gaps);
          measure(j, 1);
        }
        moments.sum = out[at];
        moments.squares = out[at + 1];
        for (let d = 0; d < directions.length; d++) moments.products[d] = out[at + 3 * d + 2];
        visit(moments, from + j);
      }
    };
  });
}
