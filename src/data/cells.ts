import { DxError } from '../core/errors.js';
import { isList } from '../core/options.js';
import { show } from '../core/text.js';
import { type Block, labelBlock } from './blocks.js';

/** A value that a table accepts. Booleans become 1 and 0; null, undefined and NaN are missing. */
export type CellInput = number | bigint | string | boolean | Date | null | undefined;

const MISSING = /^(|na|n\/a|nan|\.|#n\/a|null)$/i;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const LEADING_ZERO = /^0\d+$/;
// A result beyond a detection limit, such as "<0.5".
const CENSORED = /^[<>≤≥]=?\s*[+-]?\.?\d[\d.]*$/;

/** Whether trimmed text is one of the usual ways to write "missing". */
export function isMissingText(text: string): boolean {
  return MISSING.test(text);
}

/** The finite number that trimmed text spells; NaN if it means "missing"; undefined if it is neither. */
export function numberFromText(text: string): number | undefined {
  if (!NUMBER.test(text)) return isMissingText(text) ? NaN : undefined;
  const value = Number(text);
  return Number.isFinite(value) ? value : undefined;
}

/** Refuses an infinity among columns of the given height. */
export function refuseInfinity(values: Float64Array, names: readonly string[], height: number): void {
  for (let i = 0; i < values.length; i++) {
    if (Math.abs(values[i]) !== Infinity) continue;
    const place = `Column ${show(names[Math.floor(i / height)])} has ${values[i]} at row index ${i % height}`;
    throw new DxError('NOT_FINITE', `${place}. Give a finite number, or NaN for a missing value.`);
  }
}

/** A value as a number or a string, with NaN for missing. */
export function plainCell(name: string, value: unknown, row: number): number | string {
  if (typeof value === 'string' || typeof value === 'number') return value;
  if (value === null || value === undefined) return NaN;
  if (typeof value === 'boolean') return Number(value);
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Date) return value.toJSON() ?? NaN;
  throw new DxError('BAD_DATA', `Column ${show(name)} has ${show(value)} at row index ${row}. Give a number or text.`);
}

function numberBlock(name: string, values: Float64Array): Block {
  refuseInfinity(values, [name], values.length);
  return { kind: 'numeric', values, height: values.length };
}

/** Stores a column of any values. With `readNumbers`, strings that spell numbers or "missing" are read as such. */
export function blockFromValues(name: string, values: ArrayLike<CellInput>, readNumbers: boolean): Block {
  if (!isList(values)) throw new DxError('BAD_DATA', `Column ${show(name)} must be an array, but was ${show(values)}.`);
  if (values instanceof Float64Array) return numberBlock(name, values.slice());
  const cells = Array.from(values, (value, row) => plainCell(name, value, row));
  if (cells.every((cell) => typeof cell === 'number')) return numberBlock(name, new Float64Array(cells));

  const texts = cells.map((cell) => (Number.isNaN(cell) ? null : String(cell)));
  if (!readNumbers) return labelBlock(texts);
  const tidy = texts.map((text) => (text === null || isMissingText(text.trim()) ? null : text.trim()));
  if (tidy.some((text) => text !== null && LEADING_ZERO.test(text))) return labelBlock(tidy);

  const numbers = tidy.map((text) => (text === null ? NaN : numberFromText(text)));
  const stray = numbers.indexOf(undefined);
  if (stray < 0) return numberBlock(name, new Float64Array(numbers as number[]));
  const words = tidy.filter((_, row) => numbers[row] === undefined) as string[];
  if (!isMixed(numbers.filter(Number.isFinite) as number[], words)) return labelBlock(tidy);
  const problem =
    `Column ${show(name)} holds numbers, but has ${show(tidy[stray])} at row index ${stray}. Replace it by a number ` +
    `or null, or pass { types: { ${show(name)}: 'categorical' } } if the values are labels.`;
  return { ...labelBlock(tidy), kind: 'mixed', problem };
}

/** Whether a column with these numbers and words is numeric with strays, rather than labels of which some are digits. */
export function isMixed(numbers: readonly number[], words: readonly string[]): boolean {
  if (numbers.length === 0) return false;
  const commonlyCensored = words.every((word) => CENSORED.test(word));
  return commonlyCensored || numbers.length >= words.length || new Set(numbers).size > 2 * new Set(words).size;
}
