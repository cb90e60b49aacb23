import { indicesWhere } from '../core/arrays.js';
import { findNames } from '../data/header.js';
import { dropPresent, sameNames } from '../recipe/columns.js';
import type { Applier } from '../recipe/fitted.js';

/** What every filter and selector learnt. It names what stays, as what goes may be 500,000 columns. */
export interface Selection {
  /** The columns it kept, among those it judged, in the table's order. */
  readonly selected: readonly string[];
  /** The columns it did not judge, which stay too. */
  readonly passed: readonly string[];
}

/** What a filter learnt. */
export interface FilterState extends Selection {
  /** The score of each selected column. */
  readonly scores: Float64Array;
  /** How many columns it judged. */
  readonly judged: number;
}

/** What `missingFilter` learnt. It keeps nearly all, so it names what goes. */
export interface MissingFilterState {
  readonly dropped: readonly string[];
}

/** The applier of a step that keeps some columns as they are. Those it dropped are not needed to predict. */
export function selectionApplier<State extends Selection>(kind: string): Applier<State> {
  return {
    kind,
    needs: sameNames,
    apply({ selected, passed }, table) {
      const stays = new Uint8Array(table.names.length);
      for (const names of [selected, passed]) {
        for (const position of findNames(table.names, names)) if (position >= 0) stays[position] = 1;
      }
      return stays.includes(0) ? table.pick(indicesWhere(stays.length, (position) => stays[position] === 1)) : table;
    },
  };
}

/** Drops the columns that had too many gaps. */
export const missingFilterApplier: Applier<MissingFilterState> = {
  kind: 'missingFilter',
  needs: sameNames,
  apply: ({ dropped }, table) => dropPresent(table, dropped),
};
