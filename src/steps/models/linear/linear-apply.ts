import { addScaled } from '../../../core/arrays.js';
import { logistic } from '../../../core/logistic.js';
import type { Table } from '../../../data/table.js';
import type { ModelApplier } from '../../../recipe/applier.js';
import { finiteNumber, finiteNumbers } from '../../../recipe/state-schema.js';
import { type Scaling, scalingSchema } from '../../preprocess/scale-apply.js';
import { scaledDesign } from '../design.js';
/** A model whose log odds are `bias` plus `weights` times the scaled columns. */
export interface LinearState extends Scaling {
  readonly weights: Float64Array;
  readonly bias: number;
}

function predictLinear(owner: string, state: LinearState, table: Table): Float64Array {
  const design = scaledDesign(owner, table, state);
  const logOdds = new Float64Array(table.rowCount).fill(state.bias);
  const column = new Float64Array(table.rowCount);
  for (let j = 0; j < design.width; j++) {
    design.read(j, column, 0);
    addScaled(logOdds, logOdds, state.weights[j], column);
  }
  return logOdds.map(logistic);
}

/** The applier of a linear model. */
export function linearApplier<Kind extends string, State extends LinearState>(kind: Kind): ModelApplier<Kind, State> {
  return {
    kind,
    schema: () =>
      scalingSchema<State>(
        { weights: finiteNumbers(), bias: finiteNumber() },
        ({ weights, columns }) => weights.length === columns.length,
      ),
    needs: ({ columns }) => columns,
    predict: (state, table) => predictLinear(kind, state, table),
  };
}
