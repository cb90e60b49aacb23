import { rewriteColumns, sameNames } from '../recipe/columns.js';
import type { Applier } from '../recipe/fitted.js';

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

function scaleApplier(kind: string): Applier<ScaleState> {
  return {
    kind,
    needs: sameNames,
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
export const standardizeApplier: Applier<ScaleState> = /* @__PURE__ */ scaleApplier('standardize');

/** Applies the learnt ranges. */
export const rangeScaleApplier: Applier<ScaleState> = /* @__PURE__ */ scaleApplier('rangeScale');
