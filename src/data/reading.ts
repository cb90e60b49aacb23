// How a column's cells became its values. A model keeps this, so that new patients are read as the training rows were.
import type { DateOrder } from './dates.js';
import type { MissingCodes } from './missing.js';

/** What was done to a column's cells beyond reading numbers and labels. Plain data that holds no patient's value. */
export interface Reading {
  /** Codes that mean "missing", beside the usual marks. */
  readonly missing?: MissingCodes;
  /** Usual marks for "missing", in lower case, that are labels here, such as the genotype "null". */
  readonly labels?: readonly string[];
  /** The unit that followed the numbers, such as "mmol/L" or "%". */
  readonly unit?: string;
  /** The column is the first (0) or second (1) number of the cells, such as "120/80", of the column `of`. */
  readonly part?: { readonly of: string; readonly index: number };
  /** The cells are dates, and the values days since 1970. */
  readonly date?: DateOrder;
}
