import type { CellInput } from './cells.js';
import type { OutcomeOptions } from './outcome.js';

/** Options of `dataset`. */
export interface DatasetOptions extends OutcomeOptions {
  /** The diagnosis: a column name, or a value for each row. Rows without one are left out and reported. */
  outcome: string | ArrayLike<CellInput>;
  /** The columns a model may use. Default: all but the outcome, the group, identifiers, dates and those in `exclude`. */
  features?: readonly string[];
  /** Columns a model may not use. */
  exclude?: readonly string[];
  /**
   * Rows that belong together (one patient, family or site) and so must share a fold: a column name or values. By
   * default, patients with several rows are looked for. With `false`, every row stands alone.
   */
  group?: string | ArrayLike<CellInput> | false;
}
