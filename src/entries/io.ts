export { type CsvOptions, parseCsv, readCsv } from '../io/csv.js';
export { readFasta } from '../io/fasta.js';
export { readSeriesMatrix } from '../io/series-matrix.js';
export type { ReadOptions, Source } from '../io/source.js';
