import type { TransformApplier } from '../../../recipe/applier.js';
import { type Selection, selectionApplier } from '../selection-apply.js';
/** What `ardSelector` learnt. */
export interface ArdSelectorState extends Selection {
  /** The columns it judged. */
  readonly columns: readonly string[];
  /** For each of those, the prior variance of the weights that leave it. A constant has 0. */
  readonly relevance: Float64Array;
}

/** Keeps the relevant columns. */
export const ardSelectorApplier: TransformApplier<'ardSelector', ArdSelectorState> =
  /* @__PURE__ */ selectionApplier('ardSelector');
