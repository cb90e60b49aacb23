import type { TransformApplier } from '../../../recipe/applier.js';
import { type Selection, selectionApplier } from '../selection-apply.js';
import type { Evolved } from './evolve.js';
/** What `gaSelector` learnt. */
export interface GaSelectorState extends Selection, Evolved {}

/** Keeps the winning subset. */
export const gaSelectorApplier: TransformApplier<'gaSelector', GaSelectorState> =
  /* @__PURE__ */ selectionApplier('gaSelector');
