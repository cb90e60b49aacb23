import * as v from 'valibot';
import { indicesWhere } from '../../core/arrays.js';
import type { Warn } from '../../core/errors.js';
import { codesOf } from '../../data/levels.js';
import type { Table } from '../../data/table.js';
import { warnOfNewLevels } from '../../recipe/column-warnings.js';
import { finiteNumbers, names } from '../../recipe/state-schema.js';

/** A number for each common level of a column. */
export interface LevelScores {
  readonly levels: readonly string[];
  readonly scores: Float64Array;
}

/** The schema of such scores, with further entries. */
export function levelScoresSchema(entries: v.ObjectEntries): v.GenericSchema<LevelScores> {
  return v.pipe(
    v.looseObject({ ...entries, levels: names(), scores: finiteNumbers() }),
    v.check(({ levels, scores }) => levels.length === scores.length, 'its sizes do not agree'),
  );
}

/** Writes each row's score. A missing value, and a level without a score, take `otherwise`. */
export function readLevelScores(
  { levels, scores }: LevelScores,
  table: Table,
  position: number,
  otherwise: number,
  out: Float64Array,
): Float64Array {
  const found = codesOf(table, position);
  const scoreOf = new Map(levels.map((level, index) => [level, scores[index]]));
  const byCode = Float64Array.from(found.levels, (level) => scoreOf.get(level) ?? otherwise);
  const { codes } = found;
  for (let row = 0; row < codes.length; row++) out[row] = codes[row] < 0 ? otherwise : byCode[codes[row]];
  return out;
}

/** Warns of rows whose level has no score. The message quotes none of them, as it may reach a report. */
export function warnOfUnscoredLevels(
  known: readonly (readonly [string, readonly string[]])[],
  table: Table,
  warn: Warn,
): void {
  const unknown = new Map<string, number[]>();
  for (const [column, levels] of known) {
    if (!table.has(column)) continue;
    const { codes, levels: found } = codesOf(table, table.position(column));
    const isKnown = new Set(levels);
    const isNew = found.map((level) => !isKnown.has(level));
    unknown.set(column, Array.from(indicesWhere(codes.length, (row) => codes[row] >= 0 && isNew[codes[row]])));
  }
  warnOfNewLevels(unknown, 'It counts as missing.', warn);
}
