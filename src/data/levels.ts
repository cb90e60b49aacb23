import { gatherIntegers } from '../core/arrays.js';
import { FEWEST_PATIENTS } from '../core/disclosure.js';
import { type LabelBlock, labelBlock } from './blocks.js';
import type { Table } from './table.js';

/** A level, and how many rows have it. */
export type LevelCount = [level: string, count: number];

function inOrder(counts: Iterable<LevelCount>): LevelCount[] {
  return [...counts].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Each level with its count, in code-unit order, so that the order of the rows does not matter. */
export function countLevels(texts: readonly (string | null)[]): LevelCount[] {
  const counts = new Map<string, number>();
  for (const text of texts) if (text !== null) counts.set(text, (counts.get(text) ?? 0) + 1);
  return inOrder(counts);
}

/** A column as codes into its levels, with -1 for missing. Numbers become labels. The codes must not be changed. */
export function codesOf(table: Table, position: number): Pick<LabelBlock, 'codes' | 'levels'> {
  const block = table.blockAt(position);
  if (block.kind === 'numeric') return labelBlock(table.strings(table.names[position]));
  return { codes: block.rows ? gatherIntegers(block.codes, block.rows) : block.codes, levels: block.levels };
}

/** The levels of a column that at least `fewest` rows have, in code-unit order. Only these may be stored or shown. */
export function commonLevels(table: Table, position: number, fewest = FEWEST_PATIENTS): LevelCount[] {
  const { codes, levels } = codesOf(table, position);
  const counts = new Int32Array(levels.length);
  for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) counts[codes[row]]++;
  return inOrder(
    levels.flatMap((level, code): LevelCount[] => (counts[code] >= fewest ? [[level, counts[code]]] : [])),
  );
}

/** The level that most rows have; the first on a tie. */
export function commonest(counts: readonly LevelCount[]): string | undefined {
  return counts.reduce((best, each) => (each[1] > best[1] ? each : best), counts[0])?.[0];
}
