import type { TransformApplier } from '../../../recipe/applier.js';
import { dropPresent, sameNames } from '../../../recipe/columns.js';
import { unchanged } from '../../../recipe/formula.js';
import { names, stateSchema } from '../../../recipe/state-schema.js';
/** What `missingFilter` learnt. It keeps nearly all, so it names what goes. */
export interface MissingFilterState {
  readonly dropped: readonly string[];
}

/** Drops the columns that had too many gaps. */
export const missingFilterApplier: TransformApplier<'missingFilter', MissingFilterState> = {
  kind: 'missingFilter',
  schema: () => stateSchema<MissingFilterState>({ dropped: names() }),
  needs: sameNames,
  formula: unchanged,
  apply: ({ dropped }, table) => dropPresent(table, dropped),
};
