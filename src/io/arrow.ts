import { collectWarnings, DxError } from '../core/errors.js';
import { aRecord, checkOption, checkOptions } from '../core/options.js';
import { show } from '../core/text.js';
import { blankMissingCodes, checkTypes, type TableOptions, tableFromBlocks } from '../data/build.js';
import { blockFromValues, type CellInput } from '../data/cells.js';
import { aMissingOption, missingCodesOf } from '../data/missing.js';
import type { Table } from '../data/table.js';
import { isoDate } from './dates.js';
import { uniqueNames } from './layout/names.js';

/** The part of an Arrow column's type that is read. */
export interface ArrowType {
  readonly typeId: number;
  readonly scale?: number;
  readonly dictionary?: ArrowType;
}

/** What the tables of apache-arrow, flechette and DuckDB-Wasm have in common. */
export interface ArrowTable {
  readonly numRows: number;
  readonly schema: { readonly fields: readonly { readonly name: string; readonly type: ArrowType }[] };
  getChildAt(index: number): Iterable<unknown> | null;
}

// Type numbers of the Arrow format.
const DECIMAL = 7;
const DATE = 8;
const TIMESTAMP = 10;

// Libraries give a decimal as a finished number, or unscaled: as a BigInt, or as words whose text is its digits.
function decimalValue(value: unknown, scale = 0): number {
  return typeof value === 'number' ? value : Number(`${value}e${-scale}`);
}

function cellReader(name: string, { typeId, scale, dictionary }: ArrowType): (value: unknown) => CellInput {
  if (dictionary) return cellReader(name, dictionary);
  if (typeId === DECIMAL) return (value) => decimalValue(value, scale);
  if (typeId === DATE || typeId === TIMESTAMP) return (value) => isoDate(Number(value));
  return (value) => {
    if (typeof value !== 'object') return value as CellInput;
    const message = `Column ${show(name)} holds lists, records or bytes. Select only columns of single values.`;
    throw new DxError('BAD_DATA', message, { column: name });
  };
}

/**
 * A table from an Arrow table of apache-arrow, flechette or DuckDB-Wasm. Nulls are missing, dictionaries are labels,
 * and dates become ISO text. Other strings are read as in a CSV file.
 */
export function tableFromArrow(arrowTable: ArrowTable, options: TableOptions = {}): Table {
  const owner = 'tableFromArrow';
  checkOption(owner, 'arrowTable', arrowTable, {
    allowed: 'an Arrow table (open bytes with tableFromIPC first)',
    test: () => typeof arrowTable?.getChildAt === 'function' && Array.isArray(arrowTable.schema?.fields),
  });
  const { types: given, missing } = checkOptions(owner, options, { types: aRecord(), missing: aMissingOption() });
  const { fields } = arrowTable.schema;
  const { warnings, warn } = collectWarnings();
  const names = uniqueNames(
    fields.map(({ name }) => name),
    warn,
  );
  const types = checkTypes(owner, given, names);
  const blocks = names.map((name, position) => {
    const { type } = fields[position];
    const read = cellReader(name, type);
    const values = Array.from(arrowTable.getChildAt(position) ?? [], (value) => (value == null ? null : read(value)));
    const column = { missing: missingCodesOf(missing, name) };
    const block = blockFromValues(name, values, types.get(name), column);
    // A factor whose levels are digits is labels all the same.
    const isFactor = type.dictionary && !types.has(name) && block.kind !== 'text';
    return isFactor ? blockFromValues(name, values, 'categorical', column) : block;
  });
  return blankMissingCodes(tableFromBlocks(names, arrowTable.numRows, blocks, warnings), missing);
}
