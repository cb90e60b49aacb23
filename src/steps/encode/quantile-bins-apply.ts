import * as v from 'valibot';
import { countBelow } from '../../core/quantile.js';
import type { TransformApplier } from '../../recipe/applier.js';
import { rewriteColumns, sameNames } from '../../recipe/columns.js';
import { finiteNumbers, names, stateSchema } from '../../recipe/state-schema.js';
import { classCode } from './ordinal-encoder-apply.js';
/** What `quantileBins` learnt. */
export interface QuantileBinsState {
  readonly columns: readonly string[];
  /** Each column's cuts. A value on a cut goes to the lower class. */
  readonly cuts: readonly Float64Array[];
}

/** Replaces numbers by the codes of their classes. */
export const quantileBinsApplier: TransformApplier<'quantileBins', QuantileBinsState> = {
  kind: 'quantileBins',
  schema: () =>
    stateSchema<QuantileBinsState>(
      { columns: names(), cuts: v.array(finiteNumbers()) },
      ({ columns, cuts }) => cuts.length === columns.length,
    ),
  needs: sameNames,
  apply: ({ columns, cuts }, table) =>
    rewriteColumns(table, columns, (values, j) => {
      for (let row = 0; row < values.length; row++) {
        if (!Number.isNaN(values[row])) values[row] = classCode(countBelow(cuts[j], values[row]), cuts[j].length + 1);
      }
    }),
};
