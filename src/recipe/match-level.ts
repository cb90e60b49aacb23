// Reads a new patient's label as the level that training knew, however the new file spelt or typed it.
import { numberFromText } from '../data/number-text.js';
import { caseMatters, levelKey } from '../data/spellings.js';

/**
 * The levels that a label could be: none if it is new, and several if it is ambiguous. `wasNumber` says that the cell
 * was read as a number or a boolean, so that its spelling is lost.
 */
export type LevelMatcher = (label: string, wasNumber: boolean) => readonly string[];

const TRUTHS: Readonly<Record<string, string>> = { 0: 'no', 1: 'yes' };

// Quotes around a label, or a stop after a word. A "?", "+" or "*" may mean something, so it stays.
function withoutStrayMarks(label: string): string {
  return label.replace(/^(["'])(.+)\1$/, '$2').replace(/(?<=\p{L}) ?[.,;:]$/u, '');
}

/** The matcher for one column's levels. */
export function levelMatcher(levels: readonly string[]): LevelMatcher {
  const exact = new Set(levels);
  const spellingKey = caseMatters(levels) ? (label: string): string => label.normalize('NFKC') : levelKey;
  const keyOf = (label: string): string => {
    const number = numberFromText(label);
    return Number.isFinite(number) ? String(number) : spellingKey(withoutStrayMarks(label));
  };
  const byKey = Map.groupBy(levels, keyOf);
  return (label, wasNumber) => {
    if (!wasNumber) return exact.has(label) ? [label] : (byKey.get(keyOf(label)) ?? []);
    // A column of only TRUE and FALSE is read as 1 and 0.
    const truths = (byKey.get(TRUTHS[label]) ?? []).filter(
      (level) => !byKey.has(label) || /^(true|false)$/i.test(level),
    );
    return [...(byKey.get(label) ?? []), ...truths];
  };
}
