// A model's view of a table: every column numeric, complete and scaled.

import { DxError } from '../../core/errors.js';
import { show } from '../../core/text.js';
import type { Table } from '../../data/table.js';
import type { Scaling } from '../preprocess/scale-apply.js';
import { inRowChunks } from './row-chunks.js';

/** Scaled numeric columns, read one at a time so that a wide table is never copied whole. */
export interface Design {
  readonly rowCount: number;
  readonly width: number;
  /** Writes one column into `out` from `offset` on. */
  read(column: number, out: Float64Array, offset: number): void;
}

// Far enough out to saturate any model, and near enough that sums of squares stay finite.
const LARGEST_INPUT = 1e100;
const CELLS_PER_CHUNK = 2 ** 19;

/** Refuses a table with no columns or with text, naming the step that mends it. */
export function refuseText(owner: string, table: Table): void {
  if (table.names.length === 0)
    throw new DxError('BAD_DATA', `${owner} was given no columns: the steps before it kept none.`);
  for (let position = 0; position < table.names.length; position++) {
    const block = table.blockAt(position);
    if (block.kind === 'numeric') continue;
    const remedy =
      block.kind === 'text' ? 'Add it to "exclude", or encode it first' : `Put oneHot() before ${owner} in a pipeline`;
    const column = table.names[position];
    const found = `column ${show(column)} holds text, such as ${show(block.levels[0])}`;
    throw new DxError('NOT_NUMERIC', `${owner} needs numbers, but ${found}. ${remedy}.`, { column });
  }
}

/** The scaling's columns of a table. Reading a column with a missing value is refused. */
export function scaledDesign(owner: string, table: Table, { columns, center, factor }: Scaling): Design {
  const positions = table.positions(columns);
  const { rowCount } = table;
  const read = (column: number, out: Float64Array, offset: number): void => {
    table.readNumbers(positions[column], out, offset);
    const shift = center[column];
    const stretch = factor[column];
    for (let at = offset; at < offset + rowCount; at++) {
      const value = (out[at] - shift) * stretch;
      if (Number.isNaN(out[at])) {
        const remedy = `Give a value, or put impute() before ${owner} in a pipeline.`;
        throw new DxError(
          'MISSING_VALUE',
          `${owner} cannot use missing values, and column ${show(columns[column])} has one. ${remedy}`,
          { column: columns[column], row: table.sourceRows()[at - offset] },
        );
      }
      out[at] = Math.abs(value) < LARGEST_INPUT ? value : Math.sign(value || 0) * LARGEST_INPUT;
    }
  };
  return { rowCount, width: columns.length, read };
}

/** Some neighbouring rows of a design. */
export function sliceDesign(design: Design, from: number, to: number): Design {
  if (to - from === design.rowCount) return design;
  const buffer = new Float64Array(design.rowCount);
  const read = (column: number, out: Float64Array, offset: number): void => {
    design.read(column, buffer, 0);
    out.set(buffer.subarray(from, to), offset);
  };
  return { rowCount: to - from, width: design.width, read };
}

/** Some rows of a design. */
export function takeDesign(design: Design, rows: Int32Array): Design {
  const buffer = new Float64Array(design.rowCount);
  const read = (column: number, out: Float64Array, offset: number): void => {
    design.read(column, buffer, 0);
    for (let i = 0; i < rows.length; i++) out[offset + i] = buffer[rows[i]];
  };
  return { rowCount: rows.length, width: design.width, read };
}

/** Predicts a table in chunks of at least `leastRows`, so that working memory stays small however long it is. */
export function predictInChunks(
  owner: string,
  table: Table,
  scaling: Scaling,
  predict: (design: Design) => Float64Array,
  leastRows = 32,
): Float64Array {
  const size = Math.max(leastRows, Math.floor(CELLS_PER_CHUNK / scaling.columns.length));
  return inRowChunks(table, size, (rows) => predict(scaledDesign(owner, rows, scaling)));
}
