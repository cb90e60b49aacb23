import { concatenate, range } from '../../core/arrays.js';
import type { Table } from '../../data/table.js';

/** Works through a table `size` rows at a time, so that working memory stays small, and joins the results. */
export function inRowChunks(table: Table, size: number, work: (rows: Table) => Float64Array): Float64Array {
  if (table.rowCount > 0 && table.rowCount <= size) return work(table);
  const results: Float64Array[] = [];
  for (let from = 0; from < table.rowCount; from += size)
    results.push(work(table.take(range(Math.min(size, table.rowCount - from)).map((row) => from + row))));
  return concatenate(results);
}
