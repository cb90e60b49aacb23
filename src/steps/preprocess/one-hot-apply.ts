import * as v from 'valibot';
import { codesOf, OTHER_LEVELS } from '../../data/levels.js';
import type { Table } from '../../data/table.js';
import type { TransformApplier } from '../../recipe/applier.js';
import { warnOfNewLevels } from '../../recipe/column-warnings.js';
import { dropPresent, sourcesOf } from '../../recipe/columns.js';
import { finiteNumbers, names, stateSchema } from '../../recipe/state-schema.js';

/** What `oneHot` learnt. */
export interface OneHotState {
  /** The encoded columns. */
  readonly columns: readonly string[];
  /** Each one's common levels, then `(other)` if rare ones were pooled, and the share of the training rows at each. */
  readonly levels: readonly (readonly string[])[];
  readonly shares: readonly Float64Array[];
  /** Whether the first level is the reference, with no column of its own. */
  readonly dropFirst: boolean;
  /** Pairs of a spelling and the level that it means. */
  readonly synonyms: readonly (readonly [string, string])[];
  /** The columns that were dropped as identifiers or free text, or for having no common level. */
  readonly identifiers: readonly string[];
}

/** The names of the columns that each encoded column becomes. */
export function oneHotNames({ columns, levels, dropFirst }: OneHotState): string[][] {
  return columns.map((name, i) => levels[i].slice(Number(dropFirst)).map((level) => `${name}=${level}`));
}

/** Writes one column's indicators into zeros, and returns the rows whose level it does not know. */
function encodeColumn(state: OneHotState, index: number, table: Table, out: Float64Array): number[] {
  const { codes, levels } = codesOf(table, table.position(state.columns[index]));
  const synonyms = new Map(state.synonyms);
  const indexOf = new Map(state.levels[index].map((level, at) => [level, at]));
  const known = Int32Array.from(levels, (level) => indexOf.get(synonyms.get(level) ?? level) ?? -1);
  const pooled = indexOf.get(OTHER_LEVELS) ?? -1;
  const shares = state.shares[index];
  const first = Number(state.dropFirst);
  const height = codes.length;
  const unknown: number[] = [];
  for (let row = 0; row < height; row++) {
    const isMissing = codes[row] < 0;
    let level = isMissing ? -1 : known[codes[row]];
    if (level < 0 && !isMissing) {
      unknown.push(row);
      level = pooled;
    }
    if (level >= first) out[(level - first) * height + row] = 1;
    if (level >= 0) continue;
    for (let each = first; each < shares.length; each++)
      out[(each - first) * height + row] = isMissing ? NaN : shares[each];
  }
  return unknown;
}

/** Turns levels into columns of 0 and 1. */
export const oneHotApplier: TransformApplier<'oneHot', OneHotState> = {
  kind: 'oneHot',
  schema: () =>
    stateSchema<OneHotState>(
      {
        columns: names(),
        levels: v.array(names()),
        shares: v.array(finiteNumbers()),
        dropFirst: v.boolean(),
        synonyms: v.array(v.tuple([v.string(), v.string()])),
        identifiers: names(),
      },
      ({ columns, levels, shares }) =>
        levels.length === columns.length && levels.every((of, i) => of.length === shares[i]?.length),
    ),
  levels: ({ columns, levels }) =>
    columns.map((name, i) => [name, levels[i].filter((level) => level !== OTHER_LEVELS)]),
  formula({ columns, levels }, output) {
    for (const [i, column] of columns.entries()) {
      const level = output.startsWith(`${column}=`) ? output.slice(column.length + 1) : undefined;
      if (level !== undefined && levels[i].includes(level)) return { column, level, levels: levels[i] };
    }
    return output;
  },
  needs: (state, wanted) => sourcesOf(state.columns, oneHotNames(state), wanted),
  apply(state, table, { warn }) {
    const height = table.rowCount;
    const outputs = oneHotNames(state).map((names, i) => (table.has(state.columns[i]) ? names : []));
    const values = new Float64Array(height * outputs.flat().length);
    const unknown = new Map<string, number[]>();
    let start = 0;
    state.columns.forEach((name, i) => {
      if (outputs[i].length === 0) return;
      const end = start + height * outputs[i].length;
      unknown.set(name, encodeColumn(state, i, table, values.subarray(start, end)));
      start = end;
    });
    warnOfNewLevels(unknown, 'It counts with the other rare levels, or else as an average level.', warn);
    return dropPresent(table, [...state.columns, ...state.identifiers]).withBlock(outputs.flat(), {
      kind: 'numeric',
      values,
      height,
    });
  },
};
