// What the transforming steps share: choosing their columns, and rewriting them.
import { indicesWhere } from '../core/arrays.js';
import { DxError } from '../core/errors.js';
import { aString, checkOptions, listOf, type Rules } from '../core/options.js';
import type { ColumnKind } from '../data/blocks.js';
import { findNames } from '../data/header.js';
import type { Table } from '../data/table.js';

/** Which columns a step works on. The others pass through unchanged. */
export interface ColumnOptions {
  /** Only these. Default: every column that the step suits. */
  columns?: readonly string[];
  /** All that the step suits, but for these. */
  except?: readonly string[];
}

/** Checks a transforming step's options: its own, and `columns` or `except`. */
export function checkColumnOptions<Options extends ColumnOptions>(
  owner: string,
  given: Options,
  rules: Rules<Omit<Options, keyof ColumnOptions>>,
): Options {
  const names = listOf(aString());
  const checked = checkOptions(owner, given, { ...rules, columns: names, except: names } as Rules<Options>);
  if (checked.columns && checked.except)
    throw new DxError('BAD_OPTION', `${owner} takes "columns" or "except", not both.`, { option: 'except' });
  return checked;
}

/** Whether a column holds numbers. */
export function isNumeric(kind: ColumnKind): boolean {
  return kind === 'numeric';
}

/** The positions of a step's columns, in the table's order: those it was given, or else those of a kind it suits. */
export function chooseColumns(table: Table, { columns, except = [] }: ColumnOptions, suits = isNumeric): Int32Array {
  if (columns) return table.positions([...new Set(columns)]).sort();
  const excepted = new Uint8Array(table.names.length);
  for (const position of table.positions(except)) excepted[position] = 1;
  return indicesWhere(excepted.length, (position) => !excepted[position] && suits(table.blockAt(position).kind));
}

/** Shows each numeric column to `visit`, in one buffer that it may change and must not keep. */
export function visitColumns(
  table: Table,
  positions: ArrayLike<number>,
  visit: (values: Float64Array, index: number) => void,
): void {
  const buffer = new Float64Array(table.rowCount);
  for (let index = 0; index < positions.length; index++) visit(table.readNumbers(positions[index], buffer), index);
}

/**
 * The table with copies of the named numeric columns changed in place by `rewrite`, which is told each one's index
 * in `names`. Columns that are absent, because no later step needs them, are passed over.
 */
export function rewriteColumns(
  table: Table,
  names: readonly string[],
  rewrite: (values: Float64Array, index: number) => void,
  keepScale = false,
): Table {
  const positions = findNames(table.names, names);
  const byScale = Map.groupBy(
    indicesWhere(names.length, (index) => positions[index] >= 0),
    (index) => (keepScale ? table.numberBlockAt(positions[index]).sharedScale : undefined),
  );
  const height = table.rowCount;
  let result = table;
  for (const [sharedScale, indices] of byScale) {
    const values = new Float64Array(height * indices.length);
    indices.forEach((index, column) => {
      rewrite(table.readNumbers(positions[index], values.subarray(column * height, (column + 1) * height)), index);
    });
    result = result.withBlock(
      indices.map((index) => names[index]),
      { kind: 'numeric', values, height, sharedScale },
    );
  }
  return result;
}

/** The `needs` of a step whose every output comes from the input of the same name. */
export function sameNames(_state: unknown, wanted: readonly string[]): readonly string[] {
  return wanted;
}

/** The `needs` of a step that turns each of some columns into several. */
export function sourcesOf(
  columns: readonly string[],
  outputs: readonly (readonly string[])[],
  wanted: readonly string[],
): string[] {
  const sourceOf = new Map(outputs.flatMap((names, index) => names.map((name) => [name, columns[index]] as const)));
  return [...new Set(wanted.map((name) => sourceOf.get(name) ?? name))];
}

/** The table without those of the named columns that it has. */
export function dropPresent(table: Table, names: readonly string[]): Table {
  const positions = findNames(table.names, names);
  return names.length > 0 ? table.drop(names.filter((_, index) => positions[index] >= 0)) : table;
}
