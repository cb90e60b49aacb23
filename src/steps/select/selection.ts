import { indicesWhere } from '../../core/arrays.js';
import type { Table } from '../../data/table.js';
import type { Selection } from './selection-apply.js';

/** The state of a step that judged the columns at some positions, and kept those at some of them. */
export function selectionOf(table: Table, judged: Int32Array, kept: ArrayLike<number>): Selection {
  const wasJudged = new Uint8Array(table.names.length);
  for (let i = 0; i < judged.length; i++) wasJudged[judged[i]] = 1;
  const passed = indicesWhere(wasJudged.length, (position) => !wasJudged[position]);
  return { selected: table.namesAt(new Int32Array(kept).sort()), passed: table.namesAt(passed) };
}
