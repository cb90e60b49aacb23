import type { Elimination } from '../../../optimize/backward-search.js';
import type { TransformApplier } from '../../../recipe/applier.js';
import { type Selection, selectionApplier } from '../selection-apply.js';
/** What `pdmSelector` learnt. Scores are in the metric's own units. */
export interface PdmSelectorState extends Selection {
  /** The score at each size, from all the columns down to one. */
  readonly history: Elimination['history'];
  /** Every judged column, in the order of its elimination. The last is the one that was left. */
  readonly eliminated: readonly string[];
  /** The tolerance that chose the size. */
  readonly tolerance: number;
  /** The chosen subset's score. It was picked for being good, so it is no estimate of performance. */
  readonly searchScore: number;
}

/** Keeps the chosen subset. */
export const pdmSelectorApplier: TransformApplier<'pdmSelector', PdmSelectorState> =
  /* @__PURE__ */ selectionApplier('pdmSelector');
