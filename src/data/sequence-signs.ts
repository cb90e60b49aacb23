// What the signs of a protein sequence mean.
import { DxError, type Place, type Warn, type Warning } from '../core/errors.js';
import { show } from '../core/text.js';
import { looksLikeDna, NOT_A_RESIDUE } from './residues.js';

/** The one-letter codes of the 20 standard amino acids. */
export const AMINO_ACIDS = 'ARNDCQEGHILKMFPSTWYV';

/** Where a sequence is, and that in words to begin a message. */
export interface SequencePlace extends Place {
  readonly words: string;
}

/** A sequence in upper case, without white space. Any other sign is refused. */
export function readSequence(text: string, { words, ...place }: SequencePlace): string {
  const at = text.search(NOT_A_RESIDUE);
  if (at < 0) return text.replace(/\s/g, '').toUpperCase();
  const remedy = 'A sequence holds letters, "-" or "." for a gap, "?" for an unknown residue and "*" for a stop.';
  throw new DxError('BAD_SEQUENCE', `${words} has ${show(text[at])} at position ${at + 1}. ${remedy}`, place);
}

/** The sequence without the stop that may end it, which is no residue. */
export function withoutStop(sequence: string): string {
  return sequence.endsWith('*') ? sequence.slice(0, -1) : sequence;
}

/** Warns if some upper-case sequences are DNA or RNA, whose letters are valid amino acids too. */
export function warnOfNucleotides(sequences: readonly string[], { words, ...place }: SequencePlace, warn: Warn): void {
  // Nearly every protein has one of these letters, and no nucleotide code is among them.
  if (!sequences.some((sequence) => !/[EFILPQ]/.test(sequence) && looksLikeDna([sequence]))) return;
  warn(
    'NOT_PROTEIN',
    `${words} holds what looks like DNA or RNA, and it was read as protein. Translate it first.`,
    place,
  );
}

/** An array with a `warnings` field that is not enumerable, so that it still compares and prints as an array. */
export function withWarnings<List extends object>(
  list: List,
  warnings: readonly Warning[],
): List & { readonly warnings: readonly Warning[] } {
  return Object.defineProperty(list, 'warnings', { value: warnings }) as List & { warnings: Warning[] };
}
