import { checkOptions, wholeNumber } from '../core/options.js';
import type { Table } from '../data/table.js';
import { readText } from './decode.js';
import { byRows } from './layout/by-rows.js';
import type { Layout, TableBuilder } from './layout/layout.js';
import { openTable, type ReadTableOptions, readBinary, tableRules } from './read-table.js';
import type { Source } from './source.js';
import { csvReader } from './text/csv.js';

/** Options of `readBatches`. `maxCells` holds for each batch. */
export interface ReadBatchesOptions extends ReadTableOptions {
  /** The rows in every batch but the last. Default 10,000, or fewer where that would pass 2 million cells. */
  batchRows?: number;
}

const USUAL_ROWS = 10_000;
const USUAL_CELLS = 2e6;

// A full batch is closed only when another row comes, so that the last one is never empty.
function inBatches(layout: Layout, batchRows: number | undefined, ready: Table[]): TableBuilder {
  const size = batchRows ?? Math.ceil(Math.min(USUAL_ROWS, USUAL_CELLS / layout.header.length));
  let builder = byRows(layout);
  let count = 0;
  const add: TableBuilder['add'] = (row, line) => {
    if (count > 0 && count % size === 0) {
      ready.push(builder.finish());
      builder = byRows({ ...layout, warn: () => {} });
    }
    builder.add(row, line);
    count++;
  };
  return { add, finish: () => builder.finish() };
}

/**
 * A delimited file as one table after another, in constant memory. The header, delimiter and decimal marks are found
 * once. A column's kind is judged in each batch, so fix it with `types` where that matters. The last batch has the
 * file's warnings. A file with only a header gives one empty table. A workbook, an SPSS file or a transposed
 * file comes whole, as one batch.
 */
export async function* readBatches(source: Source, options: ReadBatchesOptions = {}): AsyncGenerator<Table> {
  const owner = 'readBatches';
  const checked = checkOptions(owner, options, { ...tableRules(), batchRows: wholeNumber(1) });
  const file = await openTable(owner, source, checked);
  if (file.format !== 'text') {
    yield await readBinary(file, checked);
    return;
  }
  const ready: Table[] = [];
  const build = (layout: Layout): TableBuilder => inBatches(layout, checked.batchRows, ready);
  const reader = csvReader({ owner, file: file.name, options: checked, build });
  for await (const text of readText(file, checked.encoding)) {
    reader.push(text);
    if (ready.length > 0) yield* ready.splice(0);
  }
  const last = reader.finish();
  yield* ready;
  yield last;
}
