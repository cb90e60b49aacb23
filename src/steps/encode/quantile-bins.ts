import { dropMissing } from '../../core/arrays.js';
import { wholeNumber } from '../../core/options.js';
import { quantileInPlace } from '../../core/quantile.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns, visitColumns } from '../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../recipe/define-step.js';
import { type QuantileBinsState, quantileBinsApplier } from './quantile-bins-apply.js';

/** Options of `quantileBins`. */
export interface QuantileBinsOptions extends ColumnOptions {
  /** How many classes. Default 4, the quartiles. */
  bins?: number;
}

function cutsOf(values: Float64Array, bins: number): Float64Array {
  const distinct = new Float64Array(new Set(values)).sort();
  // Quantiles would merge the values of a column that has few, such as a rare genotype, and lose it.
  if (distinct.length <= bins) return distinct.slice(0, -1);
  const cuts = Array.from({ length: bins - 1 }, (_, i) => quantileInPlace(values, (i + 1) / bins));
  // A cut at the greatest value would part nothing from it, so it moves down to the next.
  return new Float64Array(new Set(cuts.map((cut) => Math.min(cut, distinct[distinct.length - 2]))));
}

/**
 * Cuts numeric columns at their training quantiles (type 7), merging equal cuts, and codes the classes evenly from -1
 * to 1. A column with no more values than bins keeps each as a class. Gaps stay gaps.
 */
export const quantileBins: TransformFactory<'quantileBins', QuantileBinsOptions, QuantileBinsState> =
  /* @__PURE__ */ defineStep({
    applier: quantileBinsApplier,
    description: 'classing by quantiles',
    checkOptions: (options: QuantileBinsOptions) =>
      checkColumnOptions('quantileBins', options, { bins: wholeNumber(2, 1e4) }),
    usesOutcome: false,
    fit({ table }, options) {
      const positions = chooseColumns(table, options);
      const cuts: Float64Array[] = [];
      visitColumns(table, positions, (values) => void cuts.push(cutsOf(dropMissing(values), options.bins ?? 4)));
      return { columns: table.namesAt(positions), cuts };
    },
  });
