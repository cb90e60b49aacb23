import { DxError } from '../core/errors.js';
import { isList } from '../core/options.js';
import { show } from '../core/text.js';
import { type Block, labelBlock } from './blocks.js';
import { blockFromTexts, type ColumnType, type TextColumn } from './type-column.js';

export { blockFromTexts, type ColumnType, type TextColumn };

/** A value that a table accepts. Booleans become 1 and 0; null, undefined and NaN are missing. */
export type CellInput = number | bigint | string | boolean | Date | null | undefined;

/** Refuses an infinity among columns of the given height. */
export function refuseInfinity(values: Float64Array, names: readonly string[], height: number): void {
  for (let i = 0; i < values.length; i++) {
    if (Math.abs(values[i]) !== Infinity) continue;
    const column = names[Math.floor(i / height)];
    const place = `Column ${show(column)} has ${values[i]} at row index ${i % height}`;
    throw new DxError('NOT_FINITE', `${place}. Give a finite number, or NaN for a missing value.`, {
      column,
      row: i % height,
    });
  }
}

/** A value as a number or a string, with NaN for missing. */
export function plainCell(name: string, value: unknown, row: number): number | string {
  if (typeof value === 'string' || typeof value === 'number') return value;
  if (value === null || value === undefined) return NaN;
  if (typeof value === 'boolean') return Number(value);
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Date) return value.toJSON() ?? NaN;
  throw new DxError('BAD_DATA', `Column ${show(name)} has ${show(value)} at row index ${row}. Give a number or text.`, {
    column: name,
    row,
  });
}

function numberBlock(name: string, values: Float64Array): Block {
  refuseInfinity(values, [name], values.length);
  return { kind: 'numeric', values, height: values.length };
}

/** Stores a column of any values. Strings are read as in a file, or with `keep` stay text unless numbers are among them. */
export function blockFromValues(
  name: string,
  values: ArrayLike<CellInput>,
  type?: ColumnType | 'keep',
  column: Partial<TextColumn> = {},
): Block {
  if (!isList(values))
    throw new DxError('BAD_DATA', `Column ${show(name)} must be an array, but was ${show(values)}.`, { column: name });
  const asLabels = type === 'categorical' || type === 'text';
  if (values instanceof Float64Array && !asLabels) return numberBlock(name, values.slice());
  const cells = Array.from(values, (value, row) => plainCell(name, value, row));
  if (!asLabels && cells.every((cell) => typeof cell === 'number')) return numberBlock(name, new Float64Array(cells));
  const texts = cells.map((cell) => (Number.isNaN(cell) ? null : String(cell)));
  const staysText = type === 'keep' && !cells.some(Number.isFinite);
  return staysText
    ? labelBlock(texts)
    : blockFromTexts(texts, {
        place: (row) => `at row index ${row}`,
        ...column,
        name,
        type: type === 'keep' ? undefined : type,
      });
}
