import type { Place } from '../core/errors.js';
import type { Reading } from './reading.js';

/**
 * What a column holds. `categorical` labels repeat; `text` (identifiers, sequences) hardly does; `mixed` is numbers
 * with stray text among them, which no model accepts until the user says what was meant.
 */
export type ColumnKind = 'numeric' | 'categorical' | 'text' | 'mixed';

/** One value of a table. A missing number is NaN and missing text is null. */
export type Cell = number | string | null;

/** Numeric columns, one after another in one array, with NaN for missing and never an infinity. */
export interface NumberBlock {
  readonly kind: 'numeric';
  readonly values: Float64Array;
  /** The stored length of each column. */
  readonly height: number;
  /** The stored rows that the table shows; all of them if absent. */
  readonly rows?: Int32Array;
  /** Blocks with the same name here are in one unit, as the positions of a sequence are, and are scaled together. */
  readonly sharedScale?: string;
  /** What was done to the cells of each of its columns. */
  readonly reading?: Reading;
  /** What else a user should know of how they were read, in words. */
  readonly notes?: readonly string[];
}

/** One column of strings, as codes into `levels`, with -1 for missing. */
export interface LabelBlock {
  readonly kind: Exclude<ColumnKind, 'numeric'>;
  readonly codes: Int32Array;
  readonly levels: readonly string[];
  readonly rows?: Int32Array;
  /** For a mixed column: where the stray text is, and how to settle it. */
  readonly problem?: string;
  /** The same place, for programs. */
  readonly problemAt?: Place;
  /** The words, such as "null", that were read as missing, in lower case. */
  readonly marks?: readonly string[];
  /** Whether the user gave its type. */
  readonly isDeclared?: boolean;
  readonly reading?: Reading;
  readonly notes?: readonly string[];
}

/** Storage that any number of tables share and none changes. */
export type Block = NumberBlock | LabelBlock;

// Up to this many levels, a column is categorical if anything in it repeats at all.
const FEW_LEVELS = 20;

function withKind(codes: Int32Array, levels: readonly string[]): LabelBlock {
  let present = 0;
  for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) present++;
  const { length } = levels;
  const hardlyRepeats = length > FEW_LEVELS ? length > present / 2 : length === present && present > 2;
  return { kind: hardlyRepeats ? 'text' : 'categorical', codes, levels };
}

/** Stores strings, and judges whether they are categories or free text. */
export function labelBlock(strings: ArrayLike<string | null>): LabelBlock {
  const codeOf = new Map<string, number>();
  const codes = new Int32Array(strings.length).fill(-1);
  for (let row = 0; row < strings.length; row++) {
    const text = strings[row];
    if (text === null) continue;
    codes[row] = codeOf.get(text) ?? codeOf.size;
    if (codes[row] === codeOf.size) codeOf.set(text, codeOf.size);
  }
  return withKind(codes, [...codeOf.keys()]);
}

/** Stored strings with each level spelt anew, or made missing by null. Levels that come to be equal merge. */
export function relabel(block: LabelBlock, spellings: readonly (string | null)[]): LabelBlock {
  if (spellings.every((spelling, level) => spelling === block.levels[level])) return block;
  const { codes: newCodes, levels } = labelBlock(spellings);
  return withKind(
    block.codes.map((code) => (code < 0 ? -1 : newCodes[code])),
    levels,
  );
}

/** How many columns a block stores. */
export function blockWidth(block: Block): number {
  return block.kind === 'numeric' ? block.values.length / block.height : 1;
}

/** One value, by the table's row and the block's column. */
export function cellOf(block: Block, column: number, row: number): Cell {
  const stored = block.rows ? block.rows[row] : row;
  if (block.kind === 'numeric') return block.values[column * block.height + stored];
  return block.codes[stored] < 0 ? null : block.levels[block.codes[stored]];
}
