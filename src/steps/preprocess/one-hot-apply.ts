import * as v from 'valibot';
import { show, showList } from '../../core/text.js';
import type { TransformApplier } from '../../recipe/applier.js';
import { dropPresent, sourcesOf } from '../../recipe/columns.js';
import { finiteNumbers, names, stateSchema } from '../../recipe/state-schema.js';

/** What `oneHot` learnt. */
export interface OneHotState {
  /** The encoded columns. */
  readonly columns: readonly string[];
  /** Each one's levels in training, and the share of the training rows at each. */
  readonly levels: readonly (readonly string[])[];
  readonly shares: readonly Float64Array[];
  /** Whether the first level is the reference, with no column of its own. */
  readonly dropFirst: boolean;
  /** Pairs of a spelling and the level that it means. */
  readonly synonyms: readonly (readonly [string, string])[];
  /** The columns that were dropped as identifiers or free text. */
  readonly identifiers: readonly string[];
}

/** The names of the columns that each encoded column becomes. */
export function oneHotNames({ columns, levels, dropFirst }: OneHotState): string[][] {
  return columns.map((name, i) => levels[i].slice(Number(dropFirst)).map((level) => `${name}=${level}`));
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
  levels: ({ columns, levels }) => columns.map((name, i) => [name, levels[i]]),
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
    const synonyms = new Map(state.synonyms);
    const outputs = oneHotNames(state).map((names, i) => (table.has(state.columns[i]) ? names : []));
    const values = new Float64Array(height * outputs.flat().length);
    let start = 0;
    state.columns.forEach((name, i) => {
      if (outputs[i].length === 0) return;
      const codeOf = new Map(state.levels[i].map((level, code) => [level, code]));
      const unseen = new Set<string>();
      table.strings(name).forEach((text, row) => {
        const code = text === null ? undefined : codeOf.get(synonyms.get(text) ?? text);
        if (text !== null && code === undefined) unseen.add(text);
        for (let level = Number(state.dropFirst), at = start + row; level < codeOf.size; level++, at += height) {
          values[at] = code !== undefined ? Number(level === code) : text === null ? NaN : state.shares[i][level];
        }
      });
      start += height * outputs[i].length;
      if (unseen.size > 0) {
        warn(
          'NEW_LEVEL',
          `Column ${show(name)} has ${showList([...unseen])}, which the training rows did not. It counts as an average level.`,
        );
      }
    });
    return dropPresent(table, [...state.columns, ...state.identifiers]).withBlock(outputs.flat(), {
      kind: 'numeric',
      values,
      height,
    });
  },
};
