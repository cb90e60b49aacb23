import type { TransformApplier } from '../../../recipe/applier.js';
import { type Selection, selectionApplier } from '../selection-apply.js';
/** What a filter learnt. */
export interface FilterState extends Selection {
  /** The score of each selected column. */
  readonly scores: Float64Array;
  /** How many columns it judged. */
  readonly judged: number;
}

/** Keeps the columns that `pValueFilter` chose. */
export const pValueFilterApplier: TransformApplier<'pValueFilter', FilterState> =
  /* @__PURE__ */ selectionApplier('pValueFilter');

/** Keeps the columns that `entropyFilter` chose. */
export const entropyFilterApplier: TransformApplier<'entropyFilter', FilterState> =
  /* @__PURE__ */ selectionApplier('entropyFilter');

/** Keeps the columns that `varianceFilter` chose. */
export const varianceFilterApplier: TransformApplier<'varianceFilter', FilterState> =
  /* @__PURE__ */ selectionApplier('varianceFilter');

/** Keeps the columns that `randomFilter` chose. */
export const randomFilterApplier: TransformApplier<'randomFilter', Selection> =
  /* @__PURE__ */ selectionApplier('randomFilter');
