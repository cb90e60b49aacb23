import { safeCuts } from '../../core/disclosure.js';
import { wholeNumber } from '../../core/options.js';
import { patientsOf, presentValues } from '../../data/patients.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns, visitColumns } from '../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../recipe/define-step.js';
import { type QuantileBinsState, quantileBinsApplier } from './quantile-bins-apply.js';

/** Options of `quantileBins`. */
export interface QuantileBinsOptions extends ColumnOptions {
  /** How many classes. Default 4, the quartiles. */
  bins?: number;
}

function cutsOf(sorted: Float64Array, bins: number): Float64Array {
  const distinct = sorted.reduce((count, value, i) => count + Number(value !== sorted[i - 1]), 0);
  // Quantiles would merge the values of a column that has few, such as a rare genotype, and lose it.
  return safeCuts(sorted, distinct <= bins ? Infinity : bins);
}

/**
 * Cuts numeric columns near their training quantiles, and codes the classes evenly from -1 to 1. Every class has at
 * least five patients, and no cut is a patient's value. A column with no more values than bins keeps each as a class.
 * Gaps stay gaps.
 */
export const quantileBins: TransformFactory<'quantileBins', QuantileBinsOptions, QuantileBinsState> =
  /* @__PURE__ */ defineStep({
    applier: quantileBinsApplier,
    description: 'classing by quantiles',
    checkOptions: (options: QuantileBinsOptions) =>
      checkColumnOptions('quantileBins', options, { bins: wholeNumber(2, 1e4) }),
    usesOutcome: false,
    fit(data, options) {
      const { table } = data;
      const visits = patientsOf(data);
      const positions = chooseColumns(table, options);
      const cuts: Float64Array[] = [];
      visitColumns(
        table,
        positions,
        (values) => void cuts.push(cutsOf(presentValues(values, visits).sort(), options.bins ?? 4)),
      );
      return { columns: table.namesAt(positions), cuts };
    },
  });
