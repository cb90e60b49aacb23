import * as v from 'valibot';
import { findName } from '../../data/header.js';
import type { StateSchema, TransformApplier } from '../../recipe/applier.js';
import { rewriteColumns, sameNames } from '../../recipe/columns.js';
import { finiteNumbers, names, stateSchema } from '../../recipe/state-schema.js';

/** A straight-line map for each of some columns: (value - center) x factor. A constant column has factor 0. */
export interface Scaling {
  readonly columns: readonly string[];
  readonly center: Float64Array;
  readonly factor: Float64Array;
}

/** What `standardize` and `rangeScale` learnt: a scaling, and a number that is added after it. */
export interface ScaleState extends Scaling {
  readonly offset: number;
}

/** The schema of a state that has a scaling, and further entries. */
export function scalingSchema<State extends Scaling>(
  entries: v.ObjectEntries,
  sizesAgree: (state: State) => boolean = () => true,
): StateSchema {
  return stateSchema<State>(
    { columns: names(), center: finiteNumbers(), factor: finiteNumbers(), ...entries },
    (state) => [state.center, state.factor].every(({ length }) => length === state.columns.length) && sizesAgree(state),
  );
}

function scaleApplier<Kind extends string>(kind: Kind): TransformApplier<Kind, ScaleState> {
  return {
    kind,
    schema: () => scalingSchema({ offset: v.number() }),
    needs: sameNames,
    formula({ columns, center, factor, offset }, output) {
      const j = findName(columns, output);
      return j < 0 ? output : { product: [output], slope: factor[j], offset: offset - center[j] * factor[j] };
    },
    apply({ columns, center, factor, offset }, table) {
      const scale = (values: Float64Array, j: number): void => {
        const shift = center[j];
        const stretch = factor[j];
        const added = offset;
        for (let row = 0; row < values.length; row++) values[row] = (values[row] - shift) * stretch + added;
      };
      return rewriteColumns(table, columns, scale, true);
    },
  };
}

/** Applies the learnt means and deviations. */
export const standardizeApplier: TransformApplier<'standardize', ScaleState> =
  /* @__PURE__ */ scaleApplier('standardize');

/** Applies the learnt ranges. */
export const rangeScaleApplier: TransformApplier<'rangeScale', ScaleState> = /* @__PURE__ */ scaleApplier('rangeScale');
