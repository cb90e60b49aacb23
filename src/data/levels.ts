import { gatherIntegers } from '../core/arrays.js';
import { FEWEST_PATIENTS } from '../core/disclosure.js';
import { type LabelBlock, labelBlock } from './blocks.js';
import type { Visits } from './patients.js';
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

/** A column's levels, parted into the common and the rare. */
export interface CommonLevels {
  /** The levels that at least five patients have, in code-unit order. Only these may be stored or shown. */
  readonly common: LevelCount[];
  /** How many other levels there are, and how many rows have them. */
  readonly rareLevels: number;
  readonly rareRows: number;
}

/** Parts a column's levels into the common and the rare. `rename` gives the level that a spelling stands for. */
export function tallyLevels(
  table: Table,
  position: number,
  visits?: Visits,
  rename: (level: string) => string | undefined = (level) => level,
): CommonLevels {
  const { codes, levels } = codesOf(table, position);
  const tallies = new Map<string | undefined, { rows: number; patients: Set<number> }>();
  const byCode = new Array<{ rows: number; patients: Set<number> } | undefined>(levels.length);
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] < 0) continue;
    let tally = byCode[codes[row]];
    if (!tally) {
      const level = rename(levels[codes[row]]);
      tally = tallies.get(level) ?? { rows: 0, patients: new Set() };
      tallies.set(level, tally);
      byCode[codes[row]] = tally;
    }
    tally.rows++;
    if (tally.patients.size < FEWEST_PATIENTS) tally.patients.add(visits ? visits.ids[row] : row);
  }
  const common: LevelCount[] = [];
  let rareLevels = 0;
  let rareRows = 0;
  for (const [level, { rows, patients }] of tallies) {
    if (level === undefined) continue;
    if (patients.size >= FEWEST_PATIENTS) common.push([level, rows]);
    else {
      rareLevels++;
      rareRows += rows;
    }
  }
  return { common: inOrder(common), rareLevels, rareRows };
}

/** The levels of a column that at least five patients have, in code-unit order. */
export function commonLevels(table: Table, position: number, visits?: Visits): LevelCount[] {
  return tallyLevels(table, position, visits).common;
}

/** The name under which rare levels are pooled. */
export const OTHER_LEVELS = '(other)';

/** The level that most rows have; the first on a tie. */
export function commonest(counts: readonly LevelCount[]): string | undefined {
  return counts.reduce((best, each) => (each[1] > best[1] ? each : best), counts[0])?.[0];
}
