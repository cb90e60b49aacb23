import type { TransformApplier } from '../../../recipe/applier.js';
import { dropPresent, sameNames } from '../../../recipe/columns.js';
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
  apply: ({ dropped }, table) => dropPresent(table, dropped),
};
