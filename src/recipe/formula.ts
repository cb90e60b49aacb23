// What a step may declare about its outputs, so that a regression behind it can be read in the user's own columns.

/** `offset` plus `slope` times the product of some inputs, or of formulas of them. */
export interface ProductFormula {
  readonly product: readonly Formula[];
  readonly slope?: number;
  readonly offset?: number;
}

/** 1 where a column is at a level, and 0 at its other `levels`, of which the first is the usual reference. */
export interface LevelFormula {
  readonly column: string;
  readonly level: string;
  readonly levels: readonly string[];
}

/** A curved term of a column's restricted cubic spline, counting from 0. */
export interface SplineFormula {
  readonly column: string;
  readonly knots: Float64Array;
  readonly term: number;
}

/** 1 where a column is missing. */
export interface GapFormula {
  readonly missing: string;
}

/** How an output follows from a step's inputs. A name stands for that input as it is. */
export type Formula = string | ProductFormula | LevelFormula | SplineFormula | GapFormula;

/** The `formula` of a step that changes no value of the columns that it keeps. */
export function unchanged(_state: unknown, output: string): Formula {
  return output;
}
