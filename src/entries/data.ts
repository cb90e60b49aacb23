export type { ErrorCode, WarningCode } from '../core/codes.js';
export { DxError, type Warning } from '../core/errors.js';
export type { Classes, Label, Labels, Target, TargetKind } from '../core/target.js';
export type { Cell, ColumnKind } from '../data/blocks.js';
export {
  type MatrixInput,
  type TableFromMatrixOptions,
  type TableOptions,
  tableFromColumns,
  tableFromMatrix,
  tableFromRows,
} from '../data/build.js';
export type { CellInput, ColumnType } from '../data/cells.js';
export type { Dataset } from '../data/dataset.js';
export type { DatasetOptions } from '../data/dataset-options.js';
export { describeColumns, rowFlow } from '../data/describe-dataset.js';
export { type JoinTablesOptions, joinTables } from '../data/join.js';
export { dataset } from '../data/make-dataset.js';
export type { ColumnReport, RowFlow } from '../data/origin.js';
export type { Row, Table } from '../data/table.js';
