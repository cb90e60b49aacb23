export { type CsvOptions, parseCsv, readCsv } from './csv.js';
export { readFasta } from './fasta.js';
export { readSeriesMatrix } from './series-matrix.js';
export type { ReadOptions, Source } from './source.js';
