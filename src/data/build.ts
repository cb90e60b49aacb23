import { DxError, type Warning } from '../core/errors.js';
import { hashText } from '../core/hash.js';
import {
  aList,
  aRecord,
  aString,
  checkOption,
  checkOptions,
  isList,
  listOf,
  oneOf,
  wholeNumber,
} from '../core/options.js';
import { plural, show } from '../core/text.js';
import { type Block, blockWidth, type NumberBlock } from './blocks.js';
import { blockFromValues, type CellInput, type ColumnType, refuseInfinity } from './cells.js';
import { missingColumns, refuseRepeatedNames } from './header.js';
import { aMissingOption, type MissingCodes, type MissingOption, missingCodesOf, tidyCodes } from './missing.js';
import type { Notation } from './number-text.js';
import { Table } from './table.js';

/** Options of `tableFromColumns` and `tableFromRows`. */
export interface TableOptions {
  /** What some columns are: labels or free text even if they look like numbers, or numbers with any text missing. */
  types?: Readonly<Record<string, ColumnType>>;
  /** Codes for a missing value, beside the usual marks: `[-999]` for every column, or `{ age: [999] }`. */
  missing?: MissingOption;
}

/** Options of `tableFromMatrix`. */
export interface TableFromMatrixOptions {
  /** The column names. Default x0, x1, … */
  names?: readonly string[];
  /** For a flat array: the number of rows. */
  rowCount?: number;
  /** For a flat array: whether it runs row by row or column by column. */
  order?: 'rows' | 'columns';
}

/** Rows of numbers, or an ml-matrix Matrix. */
export type MatrixInput = readonly ArrayLike<CellInput>[] | { to2DArray(): number[][] };

// Enough cells to tell two tables apart, and few enough to cost nothing.
const FINGERPRINT_CELLS = 64;

/** A table whose columns are those of the blocks, in order. The names must be distinct. */
export function tableFromBlocks(
  names: readonly string[],
  rowCount: number,
  blocks: readonly Block[],
  warnings: readonly Warning[] = [],
): Table {
  const blockOf = new Int32Array(names.length);
  const columnOf = new Int32Array(names.length);
  let position = 0;
  blocks.forEach((block, index) => {
    // With no rows a block has no width to read off, so the last one takes the remaining names.
    const width = rowCount > 0 ? blockWidth(block) : index < blocks.length - 1 ? 1 : names.length - position;
    for (let column = 0; column < width; column++, position++) {
      blockOf[position] = index;
      columnOf[position] = column;
    }
  });
  const table = new Table({ names, rowCount, blocks, blockOf, columnOf, warnings, lineage: { source: '' } });
  return table.with({ lineage: { source: fingerprint(table) } });
}

function fingerprint(table: Table): string {
  const width = table.names.length;
  const count = Math.min(FINGERPRINT_CELLS, table.rowCount * Math.min(width, 2));
  const cells = Array.from({ length: count }, (_, i) =>
    table.cellAt((i * 31) % width, Math.floor((i * table.rowCount) / count)),
  );
  return hashText(`${table.rowCount} ${width} ${cells}`);
}

/** The `types` option as a map, once each type, and each name if `names` are known, has been checked. */
export function checkTypes(
  owner: string,
  given: TableOptions['types'],
  names?: readonly string[],
): Map<string, ColumnType> {
  const types = new Map(Object.entries(given ?? {}));
  for (const [name, type] of types) {
    if (names && !names.includes(name)) throw missingColumns(names, [name]);
    checkOption(owner, `types.${name}`, type, oneOf('numeric', 'categorical', 'text'));
  }
  return types;
}

/**
 * A table that was just built, with the codes of the `missing` option blanked in its numeric columns. Text has met
 * the codes already, in `blockFromTexts`. It writes to the table's storage, and refuses a name that is no column.
 */
export function blankMissingCodes(table: Table, option: MissingOption | undefined, notation?: Notation): Table {
  if (option === undefined) return table;
  const blank = (block: NumberBlock, codes: MissingCodes): NumberBlock => {
    const missing = tidyCodes(codes, notation);
    const { values } = block;
    for (const code of missing.filter((each) => typeof each === 'number')) {
      for (let at = values.indexOf(code); at >= 0; at = values.indexOf(code, at + 1)) values[at] = NaN;
    }
    return { ...block, reading: { ...block.reading, missing } };
  };
  if (isList(option)) {
    const codes = option as MissingCodes;
    if (codes.length === 0) return table;
    return table.with({
      blocks: table.parts.blocks.map((block) => (block.kind === 'numeric' ? blank(block, codes) : block)),
    });
  }
  return Object.entries(option).reduce((blanked, [name, codes]) => {
    const block = table.blockAt(table.position(name));
    if (block.kind !== 'numeric') return blanked;
    return blanked.withBlock(
      [name],
      blank({ ...block, values: table.numbers(name), height: table.rowCount, rows: undefined }, codes),
    );
  }, table);
}

function fromEntries(
  owner: string,
  columns: [string, ArrayLike<CellInput>][],
  rowCount: number,
  options: TableOptions,
): Table {
  const names = columns.map(([name]) => name);
  const { types: given, missing } = checkOptions(owner, options, { types: aRecord(), missing: aMissingOption() });
  const types = checkTypes(owner, given, names);
  const blocks = columns.map(([name, values]): Block => {
    const block = blockFromValues(name, values, types.get(name), { missing: missingCodesOf(missing, name) });
    if (values.length !== rowCount) {
      const lengths = `${plural(values.length, 'value')}, but ${show(names[0])} has ${rowCount}`;
      throw new DxError('BAD_DATA', `Column ${show(name)} has ${lengths}. Use null for a missing value.`, {
        column: name,
      });
    }
    return block;
  });
  return blankMissingCodes(tableFromBlocks(names, rowCount, blocks), missing);
}

/** A table from `{ name: values }`. Strings are read as in a CSV file: "4.2" is a number and "NA" is missing. */
export function tableFromColumns(
  columns: Readonly<Record<string, ArrayLike<CellInput>>>,
  options: TableOptions = {},
): Table {
  checkOption('tableFromColumns', 'columns', columns, aRecord());
  const entries = Object.entries(columns);
  return fromEntries('tableFromColumns', entries, entries[0]?.[1]?.length ?? 0, options);
}

/** The values of one key in every record. A key that a record lacks is missing there. */
function valuesOfKey(records: readonly object[], key: string): CellInput[] {
  return records.map((record) => (Object.hasOwn(record, key) ? (record as Record<string, CellInput>)[key] : null));
}

/** A table from records. Its columns are every key that any record has; strings are read as in a CSV file. */
export function tableFromRows(records: readonly object[], options: TableOptions = {}): Table {
  checkOption('tableFromRows', 'records', records, listOf(aRecord()));
  const names = new Set<string>();
  for (const record of records) for (const name of Object.keys(record)) names.add(name);
  const columns = Array.from(names, (name): [string, CellInput[]] => [name, valuesOfKey(records, name)]);
  return fromEntries('tableFromRows', columns, records.length, options);
}

function nameColumns(width: number, names: readonly string[] | undefined): readonly string[] {
  if (!names) return Array.from({ length: width }, (_, position) => `x${position}`);
  if (names.length !== width) {
    throw new DxError('BAD_DATA', `The matrix has ${plural(width, 'column')}, but there are ${names.length} names.`, {
      option: 'names',
    });
  }
  refuseRepeatedNames(names);
  return names;
}

function fromFlat(flat: Float64Array, { names, rowCount, order }: TableFromMatrixOptions): Table {
  checkOption('tableFromMatrix', 'rowCount', rowCount, wholeNumber(1));
  checkOption('tableFromMatrix', 'order', order, oneOf('rows', 'columns'));
  const height = rowCount as number;
  const width = flat.length / height;
  if (!Number.isInteger(width))
    throw new DxError('BAD_DATA', `${flat.length} values do not fill ${height} equal rows.`, { option: 'rowCount' });
  const header = nameColumns(width, names);
  const values = order === 'columns' ? flat : new Float64Array(flat.length);
  if (order === 'rows') {
    for (let column = 0; column < width; column++) {
      for (let row = 0; row < height; row++) values[column * height + row] = flat[row * width + column];
    }
  }
  refuseInfinity(values, header, height);
  return tableFromBlocks(header, height, [{ kind: 'numeric', values, height }]);
}

/**
 * A table from rows of numbers, an ml-matrix Matrix, or a flat Float64Array with `rowCount` and `order`.
 * A flat array in column order is not copied, so do not change it afterwards.
 */
export function tableFromMatrix(matrix: MatrixInput | Float64Array, options: TableFromMatrixOptions = {}): Table {
  const rules = { names: listOf(aString()), rowCount: wholeNumber(1), order: oneOf('rows', 'columns') };
  const checked = checkOptions('tableFromMatrix', options, rules);
  if (matrix instanceof Float64Array) return fromFlat(matrix, checked);
  return fromRows(rowsOf(matrix), checked.names);
}

/** A matrix's rows, once they are known to be equally long. */
export function rowsOf(matrix: MatrixInput): readonly ArrayLike<CellInput>[] {
  const rows = matrix instanceof Object && 'to2DArray' in matrix ? matrix.to2DArray() : matrix;
  checkOption('tableFromMatrix', 'matrix', rows, listOf(aList()));
  const row = rows.findIndex(({ length }) => length !== rows[0].length);
  if (row < 0) return rows;
  const lengths = `${plural(rows[row].length, 'value')}, but the first row has ${rows[0].length}`;
  throw new DxError('BAD_DATA', `Row index ${row} has ${lengths}. Use NaN for a missing value.`, { row });
}

function fromRows(rows: readonly ArrayLike<CellInput>[], names?: readonly string[]): Table {
  const width = rows[0]?.length ?? names?.length ?? 0;
  const header = nameColumns(width, names);
  const height = rows.length;
  const values = new Float64Array(width * height);
  let allNumbers = true;
  rows.forEach((row, index) => {
    for (let column = 0; column < width; column++) {
      const value = row[column];
      if (typeof value === 'number') values[column * height + index] = value;
      else allNumbers = false;
    }
  });
  if (!allNumbers) {
    const blocks = header.map((name, j) =>
      blockFromValues(
        name,
        rows.map((row) => row[j]),
      ),
    );
    return tableFromBlocks(header, height, blocks);
  }
  refuseInfinity(values, header, height);
  return tableFromBlocks(header, height, [{ kind: 'numeric', values, height }]);
}

/** Whether a value is rows of values or an ml-matrix Matrix. */
export function isMatrix(value: unknown): value is MatrixInput {
  return Array.isArray(value) ? isList(value[0]) : value instanceof Object && 'to2DArray' in value;
}
