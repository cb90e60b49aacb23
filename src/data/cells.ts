import { DxError } from '../core/errors.js';
import { isList } from '../core/options.js';
import { show } from '../core/text.js';
import { type Block, labelBlock } from './blocks.js';
import { isMissingCell, type MissingCodes, tidyCodes } from './missing.js';
import { isIdentifier, type Notation, numberFromText, resemblesNumber, truthFromText } from './number-text.js';

/** A value that a table accepts. Booleans become 1 and 0; null, undefined and NaN are missing. */
export type CellInput = number | bigint | string | boolean | Date | null | undefined;

/** What a column is declared to be. With `numeric`, any text in it is missing. */
export type ColumnType = 'numeric' | 'categorical' | 'text';

/** How to read a column of text, and how to speak of it. */
export interface TextColumn {
  readonly name: string;
  readonly type?: ColumnType;
  readonly notation?: Notation;
  /** The user's codes for a missing value in this column. */
  readonly missing?: MissingCodes;
  /** The line of the file that a row is on. */
  readonly line?: (row: number) => number;
  /** Where a row is, such as "on line 7 of data.csv". */
  readonly place: (row: number) => string;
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

// Numbers with strays among them, rather than labels of which some are digits.
function isMixed(numbers: readonly number[], words: readonly string[]): boolean {
  return (
    words.every(resemblesNumber) || numbers.length >= words.length || new Set(numbers).size > 2 * new Set(words).size
  );
}

/** Stores text as the numbers, labels or mixture that it is. Files and records are read by this one rule. */
export function blockFromTexts(texts: readonly (string | null)[], column: TextColumn): Block {
  const { name, type, notation, place } = column;
  const reading = { missing: column.missing && tidyCodes(column.missing, notation) };
  const tidy = texts.map((text) =>
    text === null || isMissingCell(text.trim(), reading, notation) ? null : text.trim(),
  );
  if (type === 'categorical' || type === 'text') return { ...labelBlock(tidy), kind: type };
  const numbers = tidy.map((text) => (text === null ? NaN : numberFromText(text, notation)));
  if (type === 'numeric')
    return numberBlock(
      name,
      Float64Array.from(numbers, (number) => number ?? NaN),
    );
  if (numbers.includes(undefined) && tidy.every((text) => text === null || truthFromText(text) !== undefined)) {
    return numberBlock(
      name,
      Float64Array.from(tidy, (text) => truthFromText(text ?? '') ?? NaN),
    );
  }
  const found = numbers.filter(Number.isFinite) as number[];
  const words = tidy.filter((_, row) => numbers[row] === undefined) as string[];
  const padded = found.every(Number.isInteger) ? tidy.filter((text) => text !== null && isIdentifier(text)) : [];
  if (words.length === 0 && padded.length === 0) return numberBlock(name, new Float64Array(numbers as number[]));
  // A few padded numbers among many that repeat may as well be a measurement as a code.
  const mayBeMeasured = padded.length < found.length / 10 && new Set(found).size < found.length;
  if (words.length > 0 ? !isMixed(found, words) || padded.length > found.length / 2 : !mayBeMeasured)
    return labelBlock(tidy);

  const stray = tidy.indexOf(words[0] ?? padded[0]);
  const mark = notation && /^[\d.,]*[.,]\d+$/.test(tidy[stray] as string) ? ` set "decimal" to '.' or ',',` : '';
  const problem =
    `Column ${show(name)} holds numbers, but has ${show(tidy[stray])} ${place(stray)}. Correct it,${mark} or read it with ` +
    `{ types: { ${show(name)}: 'numeric' } } to make what is no number missing ('categorical' if they are labels).`;
  return { ...labelBlock(tidy), kind: 'mixed', problem };
}

/** Stores a column of any values. Strings are read as in a file, or with `keep` stay text unless numbers are among them. */
export function blockFromValues(
  name: string,
  values: ArrayLike<CellInput>,
  type?: ColumnType | 'keep',
  column: Partial<TextColumn> = {},
): Block {
  if (!isList(values)) throw new DxError('BAD_DATA', `Column ${show(name)} must be an array, but was ${show(values)}.`);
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
