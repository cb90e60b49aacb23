import { quantileInPlace } from '../core/quantile.js';
import { show } from '../core/text.js';
import type { Block } from './blocks.js';
import type { Table } from './table.js';

/** Matches any sign but letters, gaps, unknowns, stops and white space. */
export const NOT_A_RESIDUE = /[^A-Za-z*?.\-\s]/;

/** Whether upper-case sequences are so nearly all A, C, G, T, U and N that they must be nucleotides. */
export function looksLikeDna(sequences: readonly (string | null)[]): boolean {
  const letters = sequences
    .slice(0, 200)
    .join('')
    .replace(/[^A-Z]/g, '');
  return letters.length >= 20 && letters.replace(/[ACGTUN]/g, '').length < 0.05 * letters.length;
}

const MOST_EXAMINED = 200;
const LEAST_CLEAN_SHARE = 0.9;
// B, J, O, U and Z are about an eighth of the letters of words and names, and all but absent from proteins.
const MOST_ODD_SHARE = 0.01;
const MANY_LEVELS = 20;

// A few labels, such as "metastatic", may be spelt in amino acids by chance, so the fewer the values the longer they must be.
function shortestLength(kind: Block['kind'], levels: number): number {
  return kind === 'text' && levels > MANY_LEVELS ? 5 : kind === 'text' || levels > MANY_LEVELS ? 8 : 30;
}

/** Whether a column holds sequences. It judges the stored values, so every fold of a table gets the same answer. */
export function holdsSequences(block: Block): boolean {
  if (block.kind === 'numeric') return false;
  const examined = block.levels.slice(0, MOST_EXAMINED).filter((level) => level !== '');
  const clean = examined.filter((level) => !NOT_A_RESIDUE.test(level)).map((level) => level.replace(/[^A-Za-z]/g, ''));
  if (clean.length === 0 || clean.length < LEAST_CLEAN_SHARE * examined.length) return false;
  const letters = clean.join('');
  // With no other letters about, U is the uracil of RNA.
  const odd = /^[ACGUN]*$/i.test(letters) ? 0 : letters.replace(/[^BJOUZ]/gi, '').length;
  const length = quantileInPlace(
    Float64Array.from(clean, (level) => level.length),
    0.5,
  );
  return odd <= MOST_ODD_SHARE * letters.length && length >= shortestLength(block.kind, block.levels.length);
}

/** The names of the columns that hold sequences, whether the table calls them text or categorical. */
export function sequenceColumns(table: Table): string[] {
  return table.names.filter((_, position) => holdsSequences(table.blockAt(position)));
}

/** The sequences of some columns, and what messages call each. */
export function chainsOf(table: Table, columns: readonly string[]): [chains: (string | null)[][], names: string[]] {
  return [columns.map((name) => table.strings(name)), columns.map((name) => `Column ${show(name)}`)];
}
