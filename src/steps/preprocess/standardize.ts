import { dropMissing, groupBy, indicesWhere, mean, variance } from '../../core/arrays.js';
import type { Table } from '../../data/table.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns, visitColumns } from '../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../recipe/define-step.js';
import { type ScaleState, type Scaling, standardizeApplier } from './scale-apply.js';

// A spread this small beside the mean is rounding, not data.
const CONSTANT_BELOW = 1e-13;

function poolSharedScales(table: Table, positions: Int32Array, variances: Float64Array): void {
  const scaleOf = (j: number): string | undefined => table.numberBlockAt(positions[j]).sharedScale;
  const sharing = indicesWhere(positions.length, (j) => scaleOf(j) !== undefined);
  for (const indices of groupBy(sharing, scaleOf).values()) {
    const pooled = mean(indices.map((j) => variances[j]));
    for (const j of indices) variances[j] = pooled;
  }
}

/** The scaling to mean 0 and standard deviation 1. Columns in one unit, as of a sequence, share one deviation. */
export function learnStandardScaling(table: Table, positions: Int32Array): Scaling {
  const center = new Float64Array(positions.length);
  const variances = new Float64Array(positions.length);
  visitColumns(table, positions, (values, j) => {
    const present = Number.isNaN(mean(values)) ? dropMissing(values) : values;
    center[j] = present.length > 0 ? mean(present) : 0;
    const spread = variance(present, center[j]);
    variances[j] = Math.sqrt(spread) > CONSTANT_BELOW * Math.abs(center[j]) ? spread : 0;
  });
  poolSharedScales(table, positions, variances);
  const factor = variances.map((spread) => (spread > 0 ? 1 / Math.sqrt(spread) : 0));
  return { columns: table.namesAt(positions), center, factor };
}

/** Gives numeric columns mean 0 and standard deviation 1 (divisor n - 1). A constant becomes 0; gaps stay gaps. */
export const standardize: TransformFactory<'standardize', ColumnOptions, ScaleState> = /* @__PURE__ */ defineStep({
  applier: standardizeApplier,
  description: 'standardisation',
  checkOptions: (options: ColumnOptions) => checkColumnOptions('standardize', options, {}),
  usesOutcome: false,
  fit: ({ table }, options) => ({ ...learnStandardScaling(table, chooseColumns(table, options)), offset: 0 }),
});
