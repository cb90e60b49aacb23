export { DxError, type Warning } from '../core/errors.js';
export type { Cell, ColumnKind } from './blocks.js';
export {
  type MatrixInput,
  type TableFromMatrixOptions,
  type TableOptions,
  tableFromColumns,
  tableFromMatrix,
  tableFromRows,
} from './build.js';
export type { CellInput, ColumnType } from './cells.js';
export { type Dataset, type DatasetOptions, dataset } from './dataset.js';
export { type JoinTablesOptions, joinTables } from './join.js';
export type { Label, Labels } from './outcome.js';
export type { Row, Table } from './table.js';
