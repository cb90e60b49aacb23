import { addScaled } from '../core/arrays.js';
import { logistic } from '../core/logistic.js';
import type { Table } from '../data/table.js';
import type { Scaling } from '../preprocess/scale-apply.js';
import type { Applier } from '../recipe/fitted.js';
import { scaledDesign } from './design.js';
import type { DecaySearch } from './mlp-apply.js';

/** A model whose log odds are `bias` plus `weights` times the scaled columns. */
export interface LinearState extends Scaling {
  readonly weights: Float64Array;
  readonly bias: number;
}

/** What `logisticRegression` learnt. Its lists start with the intercept and go on in the order of `columns`. */
export interface LogisticRegressionState extends LinearState {
  /** Log odds per unit of each column as it was given. A column that the earlier ones determine has 0. */
  readonly coefficients: Float64Array;
  /** For a plain fit: standard errors, Wald statistics and two-sided p-values. NaN where there is no estimate. */
  readonly standardErrors?: Float64Array;
  readonly z?: Float64Array;
  readonly pValues?: Float64Array;
  readonly aic?: number;
  readonly logLik: number;
  /** The columns split the classes, so a plain fit has no finite estimate. */
  readonly separated: boolean;
  /** The decay it was trained with. */
  readonly decay: number;
  readonly decaySearch?: DecaySearch;
}

/** The probabilities of a linear model. */
export function predictLinear(owner: string, state: LinearState, table: Table): Float64Array {
  const design = scaledDesign(owner, table, state);
  const logOdds = new Float64Array(table.rowCount).fill(state.bias);
  const column = new Float64Array(table.rowCount);
  for (let j = 0; j < design.width; j++) {
    design.read(j, column, 0);
    addScaled(logOdds, logOdds, state.weights[j], column);
  }
  return logOdds.map(logistic);
}

/** Predicts with the fitted coefficients. */
export const logisticApplier: Applier<LogisticRegressionState> = {
  kind: 'logisticRegression',
  needs: ({ columns }) => columns,
  predict: (state, table) => predictLinear('logisticRegression', state, table),
};
