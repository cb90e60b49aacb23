import { gatherIntegers, indicesWhere, range } from '../core/arrays.js';
import { deepCopy } from '../core/copy.js';
import { withSheets } from '../core/display.js';
import { DxError, type Warning } from '../core/errors.js';
import { aFunction, aList, aString, checkOption, listOf, type Rule } from '../core/options.js';
import { show } from '../core/text.js';
import { type Block, type Cell, type ColumnKind, cellOf, type NumberBlock } from './blocks.js';
import { blockFromValues, type CellInput } from './cells.js';
import { findName, findNames, missingColumns, refuseRepeatedNames } from './header.js';
import { tableSheet } from './table-sheet.js';

/** Where a table's rows came from, and what has seen their outcomes. */
export interface Lineage {
  /** A fingerprint of the table that was first read or built. */
  readonly source: string;
  /** The rows of that table; all of them if absent. */
  readonly rows?: Int32Array;
  /** The kinds of the steps that were fitted on these rows' outcomes and then applied to them. */
  readonly leakedBy?: readonly string[];
}

/** All that a table is. It is plain data, so that it can be sent to a worker. */
export interface TableParts {
  readonly names: readonly string[];
  readonly rowCount: number;
  readonly blocks: readonly Block[];
  /** Column j is column `columnOf[j]` of block `blockOf[j]`. */
  readonly blockOf: Int32Array;
  readonly columnOf: Int32Array;
  readonly lineage: Lineage;
  readonly warnings: readonly Warning[];
}

/** One row, by column name. */
export type Row = Record<string, Cell>;

/** Named columns of equal length. A table never changes: its methods return views that share its storage. */
export class Table {
  /** The number of rows. */
  readonly rowCount: number;
  /** The column names, in order. */
  readonly names: readonly string[];
  // Private, so that no serialiser or inspector sees the rows and columns that a view leaves out.
  readonly #parts: TableParts;

  /** @internal */
  constructor(parts: TableParts) {
    this.rowCount = parts.rowCount;
    this.names = Object.freeze(parts.names);
    this.#parts = parts;
    // Done here and not at the top level, where it would keep the class in every bundle.
    if (!Object.hasOwn(Table.prototype, 'toString')) withSheets(Table.prototype, (table) => [tableSheet(table)]);
  }

  /** @internal A worker runs its own copy of the library, and a user's steps import another. Their tables mix. */
  static [Symbol.hasInstance](value: unknown): boolean {
    return typeof (value as Table | undefined)?.numberBlockAt === 'function';
  }

  /** @internal */
  get parts(): TableParts {
    return this.#parts;
  }

  /** A copy of what the reader noticed, such as a renamed column. */
  get warnings(): readonly Warning[] {
    return deepCopy(this.#parts.warnings);
  }

  /** Whether there is a column of this name. */
  has(name: string): boolean {
    return findName(this.names, name) >= 0;
  }

  /** What a column holds. */
  kind(name: string): ColumnKind {
    return this.blockAt(this.position(name)).kind;
  }

  /** A copy of a numeric column, with NaN for missing. */
  numbers(name: string): Float64Array {
    return this.readNumbers(this.position(name), new Float64Array(this.rowCount));
  }

  /** A copy of any column as text, with null for missing. */
  strings(name: string): (string | null)[] {
    const position = this.position(name);
    return Array.from({ length: this.rowCount }, (_, row) => {
      const cell = this.cellAt(position, row);
      return cell === null || Number.isNaN(cell) ? null : String(cell);
    });
  }

  /** The named columns, in the order given. */
  select(names: readonly string[]): Table {
    checkOption('select', 'names', names, listOf(aString()));
    const positions = this.positions(names);
    if (positions.some((position, i) => i > 0 && position <= positions[i - 1])) refuseRepeatedNames([...names]);
    return this.pick(positions);
  }

  /** All but the named columns. */
  drop(names: readonly string[]): Table {
    checkOption('drop', 'names', names, listOf(aString()));
    const dropped = new Uint8Array(this.names.length);
    for (const position of this.positions(names)) dropped[position] = 1;
    return this.pick(indicesWhere(dropped.length, (position) => !dropped[position]));
  }

  /** The rows at the given indices, which count from 0 and may repeat. */
  take(indices: ArrayLike<number>): Table {
    const rows = checkRows(indices, this.rowCount);
    // Blocks that showed the same rows go on sharing one list of them.
    const lists = new Map<Int32Array | undefined, Int32Array>([[undefined, rows]]);
    const narrow = <Part extends { rows?: Int32Array }>(part: Part): Part => {
      if (!lists.has(part.rows)) lists.set(part.rows, gatherIntegers(part.rows as Int32Array, rows));
      return { ...part, rows: lists.get(part.rows) };
    };
    const { blocks, lineage } = this.parts;
    return this.with({ rowCount: rows.length, blocks: blocks.map(narrow), lineage: narrow(lineage) });
  }

  /** The rows that pass a test. */
  filter(test: (row: Readonly<Row>, index: number) => unknown): Table {
    checkOption('filter', 'test', test, aFunction());
    return this.take(indicesWhere(this.rowCount, (row) => Boolean(test(lazyRow(this, row), row))));
  }

  /** The table with a column replaced, or added at the end. Strings stay text, unless they replace numbers that had text among them. */
  withColumn(name: string, values: ArrayLike<CellInput>): Table {
    checkOption('withColumn', 'name', name, aString());
    const old = this.has(name) ? this.blockAt(this.position(name)) : undefined;
    const hadText = old?.kind === 'mixed' || (old?.kind === 'numeric' && (old.notes || old.reading?.unit));
    const block = blockFromValues(name, values, hadText ? undefined : 'keep');
    if (values.length !== this.rowCount) {
      throw new DxError('BAD_DATA', `Column ${show(name)} has ${values.length} values for ${this.rowCount} rows.`, {
        column: name,
      });
    }
    return this.withBlock([name], block);
  }

  /** Every row as a record. */
  toRows(): Row[] {
    return Array.from({ length: this.rowCount }, (_, row) =>
      Object.fromEntries(this.names.map((name, position) => [name, this.cellAt(position, row)])),
    );
  }

  /** What `JSON.stringify` writes: the rows and columns of this view, and no others. */
  toJSON(): Row[] {
    return this.toRows();
  }

  /** @internal The table with some of its parts exchanged. */
  with(changes: Partial<TableParts>): Table {
    return new Table({ ...this.parts, ...changes });
  }

  /** @internal The position of a column that must exist. */
  position(name: string): number {
    const position = findName(this.names, name);
    if (position < 0) throw missingColumns(this.names, [name]);
    return position;
  }

  /** @internal The positions of columns that must exist. */
  positions(names: readonly string[]): Int32Array {
    const positions = findNames(this.names, names);
    if (!positions.includes(-1)) return positions;
    throw missingColumns(
      this.names,
      names.filter((_, i) => positions[i] < 0),
    );
  }

  /** @internal The names at some positions. */
  namesAt(positions: ArrayLike<number>): string[] {
    const names = new Array<string>(positions.length);
    for (let i = 0; i < names.length; i++) names[i] = this.names[positions[i]];
    return names;
  }

  /** @internal The columns at distinct positions. */
  pick(positions: ArrayLike<number>): Table {
    const names = this.namesAt(positions);
    const { blockOf, columnOf } = this.parts;
    return this.with({
      names,
      blockOf: gatherIntegers(blockOf, positions),
      columnOf: gatherIntegers(columnOf, positions),
    });
  }

  /** @internal The table with a block's columns in place of those of the same names, and the others at the end. */
  withBlock(names: readonly string[], block: Block): Table {
    const positions = findNames(this.names, names);
    const added = names.filter((_, i) => positions[i] < 0);
    const [blockOf, columnOf] = [this.parts.blockOf, this.parts.columnOf].map((old) => {
      const longer = new Int32Array(old.length + added.length);
      longer.set(old);
      return longer;
    });
    let end = this.names.length;
    positions.forEach((found, column) => {
      const position = found < 0 ? end++ : found;
      blockOf[position] = this.parts.blocks.length;
      columnOf[position] = column;
    });
    const header = added.length > 0 ? this.names.concat(added) : this.names;
    return this.with({ names: header, blocks: [...this.parts.blocks, block], blockOf, columnOf });
  }

  /** @internal The storage of a column. */
  blockAt(position: number): Block {
    return this.parts.blocks[this.parts.blockOf[position]];
  }

  /** @internal The storage of a column that must be numeric. */
  numberBlockAt(position: number): NumberBlock {
    const block = this.blockAt(position);
    if (block.kind === 'numeric') return block;
    const holdsText = `Column ${show(this.names[position])} holds text, such as ${show(block.levels[0])}, not numbers.`;
    throw new DxError('NOT_NUMERIC', block.problem ?? holdsText, { ...block.problemAt, column: this.names[position] });
  }

  /** @internal One value. */
  cellAt(position: number, row: number): Cell {
    return cellOf(this.blockAt(position), this.parts.columnOf[position], row);
  }

  /** @internal Copies a numeric column into `out` from `offset` on, allocating nothing. */
  readNumbers(position: number, out: Float64Array, offset = 0): Float64Array {
    const { values, height, rows } = this.numberBlockAt(position);
    const start = this.parts.columnOf[position] * height;
    if (rows) for (let i = 0; i < rows.length; i++) out[offset + i] = values[start + rows[i]];
    else for (let i = 0; i < height; i++) out[offset + i] = values[start + i];
    return out;
  }

  /** @internal The row of the first table that each row came from. */
  sourceRows(): Int32Array {
    return this.parts.lineage.rows ?? range(this.rowCount);
  }
}

/** The rule for an argument that must be a table. */
export function aTable(): Rule {
  return { allowed: 'a table', test: (value) => value instanceof Table };
}

/** A copy of row indices, once each is known to be in range. */
export function checkRows(indices: ArrayLike<number>, rowCount: number): Int32Array {
  checkOption('take', 'indices', indices, aList());
  for (let i = 0; i < indices.length; i++) {
    if (Number.isInteger(indices[i]) && indices[i] >= 0 && indices[i] < rowCount) continue;
    throw new DxError('BAD_DATA', `Row index ${show(indices[i])} is not a whole number from 0 to ${rowCount - 1}.`);
  }
  return new Int32Array(indices);
}

// A row may have 500,000 cells, of which a test reads one or two.
function lazyRow(table: Table, row: number): Row {
  const has = (_: Row, name: string | symbol): name is string => typeof name === 'string' && table.has(name);
  const get = (target: Row, name: string | symbol): unknown =>
    has(target, name) ? table.cellAt(table.position(name), row) : Reflect.get(target, name);
  return new Proxy<Row>(
    {},
    {
      has,
      get,
      ownKeys: () => table.names as string[],
      getOwnPropertyDescriptor: (target, name) =>
        has(target, name) ? { value: get(target, name), enumerable: true, configurable: true } : undefined,
    },
  );
}
