import { extent } from '../core/arrays.js';
import { aRange } from '../core/options.js';
import type { Table } from '../data/table.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns, visitColumns } from '../recipe/columns.js';
import { makeStep, type StepDefinition, type TransformStep } from '../recipe/step.js';
import { rangeScaleApplier, type ScaleState, type Scaling } from './scale-apply.js';

/** Options of `rangeScale`. */
export interface RangeScaleOptions extends ColumnOptions {
  /** Where the least and greatest training values go. Default [-1, 1]. */
  range?: readonly [number, number];
}

/** The scaling that centres each column's range on 0, and gives it a width. */
export function learnRangeScaling(table: Table, positions: Int32Array, width: number): Scaling {
  const center = new Float64Array(positions.length);
  const factor = new Float64Array(positions.length);
  visitColumns(table, positions, (values, j) => {
    const [least, greatest] = extent(values);
    if (!(greatest > least)) return;
    center[j] = least / 2 + greatest / 2;
    factor[j] = width / (greatest - least);
  });
  return { columns: table.namesAt(positions), center, factor };
}

/** Learns each column's range. */
export const rangeScaleDefinition: StepDefinition<RangeScaleOptions, ScaleState> = {
  applier: rangeScaleApplier,
  usesOutcome: false,
  fit({ table }, options) {
    const [low, high] = options.range ?? [-1, 1];
    return { ...learnRangeScaling(table, chooseColumns(table, options), high - low), offset: (low + high) / 2 };
  },
};

/** Maps the training range of numeric columns to [-1, 1]. New values may fall outside; a constant goes to the middle. */
export function rangeScale(options: RangeScaleOptions = {}): TransformStep<'rangeScale', ScaleState> {
  const range = aRange(Number.isFinite);
  return makeStep('transform', rangeScaleDefinition, checkColumnOptions('rangeScale', options, { range }));
}
