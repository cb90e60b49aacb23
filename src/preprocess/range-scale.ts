import { extent } from '../core/arrays.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns, namesAt, visitColumns } from '../recipe/columns.js';
import { makeStep, type StepDefinition, type TransformStep } from '../recipe/step.js';
import { rangeScaleApplier, type ScaleState } from './scale-apply.js';

/** Options of `rangeScale`. */
export interface RangeScaleOptions extends ColumnOptions {
  /** Where the least and greatest training values go. Default [-1, 1]. */
  range?: readonly [number, number];
}

/** Learns each column's range. */
export const rangeScaleDefinition: StepDefinition<RangeScaleOptions, ScaleState> = {
  applier: rangeScaleApplier,
  usesOutcome: false,
  fit({ table }, options) {
    const [low, high] = options.range ?? [-1, 1];
    const positions = chooseColumns(table, options);
    const center = new Float64Array(positions.length);
    const factor = new Float64Array(positions.length);
    visitColumns(table, positions, (values, j) => {
      const [least, greatest] = extent(values);
      if (!(greatest > least)) return;
      center[j] = least / 2 + greatest / 2;
      factor[j] = (high - low) / (greatest - least);
    });
    return { columns: namesAt(table, positions), center, factor, offset: (low + high) / 2 };
  },
};

/** Maps the training range of numeric columns to [-1, 1]. New values may fall outside; a constant goes to the middle. */
export function rangeScale(options: RangeScaleOptions = {}): TransformStep<'rangeScale', ScaleState> {
  const range = {
    allowed: 'two numbers, the lower first',
    test: (value: unknown) =>
      Array.isArray(value) && value.length === 2 && value.every(Number.isFinite) && value[0] < value[1],
  };
  return makeStep('transform', rangeScaleDefinition, checkColumnOptions('rangeScale', options, { range }));
}
