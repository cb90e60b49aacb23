import type { TransformApplier } from '../../../recipe/applier.js';
import { type Selection, selectionApplier } from '../selection-apply.js';

/** Some tests, and how they did on the inner folds. Panels were picked for doing well, so these figures flatter. */
export interface Panel {
  /** In the order in which they were added. */
  readonly columns: readonly string[];
  readonly size: number;
  readonly cost: number;
  /** In the units of the search's metric. */
  readonly score: number;
  readonly auc: number;
  readonly aucStandardError: number;
}

/** What `panelSelector` learnt. */
export interface PanelSelectorState extends Selection {
  /** The chosen panel. */
  readonly panel: Panel;
  /** The best panel of each size, from one test up. */
  readonly history: readonly Panel[];
  /** How far from the best score a panel could be, and still be chosen. */
  readonly tolerance: number;
}

/** Keeps the chosen panel. */
export const panelSelectorApplier: TransformApplier<'panelSelector', PanelSelectorState> =
  /* @__PURE__ */ selectionApplier('panelSelector');
