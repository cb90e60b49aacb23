import { safeRange } from '../../core/disclosure.js';
import { aRange } from '../../core/options.js';
import { patientsOf, presentValues, type Visits } from '../../data/patients.js';
import type { Table } from '../../data/table.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns, visitColumns } from '../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../recipe/define-step.js';
import { rangeScaleApplier, type ScaleState, type Scaling } from './scale-apply.js';

/** Options of `rangeScale`. */
export interface RangeScaleOptions extends ColumnOptions {
  /** Where the ends of the training range go. Default [-1, 1]. */
  range?: readonly [number, number];
}

/** The scaling that centres each column's range, rounded outwards, on 0, and gives it a width. */
export function learnRangeScaling(table: Table, positions: Int32Array, width: number, visits?: Visits): Scaling {
  const center = new Float64Array(positions.length);
  const factor = new Float64Array(positions.length);
  visitColumns(table, positions, (values, j) => {
    const present = presentValues(values, visits);
    if (present.every((value) => value === present[0])) return;
    const [least, greatest] = safeRange(present);
    center[j] = least / 2 + greatest / 2;
    factor[j] = width / 2 / (greatest / 2 - least / 2);
  });
  return { columns: table.namesAt(positions), center, factor };
}

/**
 * Maps the training range of numeric columns to [-1, 1]. An end that fewer than five patients share is rounded
 * outwards first. New values may fall outside; a constant goes to the middle.
 */
export const rangeScale: TransformFactory<'rangeScale', RangeScaleOptions, ScaleState> = /* @__PURE__ */ defineStep({
  applier: rangeScaleApplier,
  description: 'scaling to a common range',
  checkOptions(options: RangeScaleOptions) {
    const range = aRange(Number.isFinite);
    return checkColumnOptions('rangeScale', options, { range });
  },
  usesOutcome: false,
  fit(data, options) {
    const { table } = data;
    const [low, high] = options.range ?? [-1, 1];
    return {
      ...learnRangeScaling(table, chooseColumns(table, options), high - low, patientsOf(data)),
      offset: (low + high) / 2,
    };
  },
});
