export { type ArrowTable, tableFromArrow } from '../io/arrow.js';
export { readFasta } from '../io/fasta.js';
export { readSeriesMatrix } from '../io/geo/series-matrix.js';
export { type ReadBatchesOptions, readBatches } from '../io/read-batches.js';
export { type ReadTableOptions, readTable } from '../io/read-table.js';
export type { ReadOptions, Source } from '../io/source.js';
export { type CsvOptions, parseCsv, readCsv } from '../io/text/csv.js';
