import type { Table } from './table.js';

/** Whether upper-case sequences are so nearly all A, C, G, T, U and N that they must be nucleotides. */
export function looksLikeDna(sequences: readonly (string | null)[]): boolean {
  const letters = sequences
    .slice(0, 200)
    .join('')
    .replace(/[^A-Z]/g, '');
  return letters.length >= 20 && letters.replace(/[ACGTUN]/g, '').length < 0.05 * letters.length;
}

/** The warning for such sequences. */
export const DNA_WARNING = 'The sequences look like DNA or RNA, not protein. Translate them first.';

/** The columns that hold sequences: nearly every value is 20 or more residue letters, in one case and with no spaces. */
export function sequenceColumns(table: Table): string[] {
  const isSequence = (text: string): boolean => /^([A-Z*?.-]{20,}|[a-z*?.-]{20,})$/.test(text);
  return table.names.filter((_, position) => {
    const block = table.blockAt(position);
    if (block.kind === 'numeric' || block.levels.length < 2) return false;
    // A few fragments do not make a column of chains something else.
    return block.levels.filter(isSequence).length >= 0.9 * block.levels.length;
  });
}
