import { indicesWhere } from '../../core/arrays.js';
import { findNames } from '../../data/header.js';
import type { TransformApplier } from '../../recipe/applier.js';
import { sameNames } from '../../recipe/columns.js';
import { unchanged } from '../../recipe/formula.js';
import { names, stateSchema } from '../../recipe/state-schema.js';

/** What every filter and selector learnt. It names what stays, as what goes may be 500,000 columns. */
export interface Selection {
  /** The columns it kept, among those it judged, in the table's order. */
  readonly selected: readonly string[];
  /** The columns it did not judge, which stay too. */
  readonly passed: readonly string[];
}

/** The applier of a step that keeps some columns as they are. Those it dropped are not needed to predict. */
export function selectionApplier<Kind extends string, State extends Selection>(
  kind: Kind,
): TransformApplier<Kind, State> {
  return {
    kind,
    schema: () => stateSchema({ selected: names(), passed: names() }),
    selected: ({ selected }) => selected,
    needs: sameNames,
    formula: unchanged,
    apply({ selected, passed }, table) {
      const stays = new Uint8Array(table.names.length);
      for (const kept of [selected, passed]) {
        for (const position of findNames(table.names, kept)) if (position >= 0) stays[position] = 1;
      }
      return stays.includes(0) ? table.pick(indicesWhere(stays.length, (position) => stays[position] === 1)) : table;
    },
  };
}
