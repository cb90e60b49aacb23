import { dropMissing, extent, indicesWhere, mean, variance } from '../../core/arrays.js';
import { FEWEST_PATIENTS, safeRange } from '../../core/disclosure.js';
import { patientsOf, presentValues, type Visits } from '../../data/patients.js';
import type { Table } from '../../data/table.js';
import { type ColumnOptions, checkColumnOptions, chooseColumns, visitColumns } from '../../recipe/columns.js';
import { defineStep, type TransformFactory } from '../../recipe/define-step.js';
import { type ScaleState, type Scaling, standardizeApplier } from './scale-apply.js';

// A spread this small beside the mean is rounding, not data.
const CONSTANT_BELOW = 1e-13;
// Outside these limits a variance may have overflowed or underflowed.
const SAFE_VARIANCES = [1e-280, 1e280];

/** A column's mean, and its variance in multiples of `unit` squared. */
interface Moments {
  readonly center: number;
  readonly spread: number;
  readonly unit: number;
}

function momentsOf(values: Float64Array, unit = 1): Moments {
  const center = values.length > 0 ? mean(values) : 0;
  const spread = variance(values, center);
  return { center: center * unit, spread: Math.sqrt(spread) > CONSTANT_BELOW * Math.abs(center) ? spread : 0, unit };
}

// Where squares leave the range of numbers, the column is measured again in a power of two near its own size.
function measure(values: Float64Array): Moments {
  const plain = momentsOf(values);
  if (plain.spread > SAFE_VARIANCES[0] && plain.spread < SAFE_VARIANCES[1]) return plain;
  const largest = Math.max(...extent(values).map(Math.abs));
  if (!(largest > 0 && largest < Infinity)) return plain;
  const unit = 2 ** Math.min(1023, Math.floor(Math.log2(largest)));
  return momentsOf(
    values.map((value) => value / unit),
    unit,
  );
}

// Where nearly every patient lacks a value, the mean and deviation would give the few values away. Their range serves.
function measurable(values: Float64Array, visits: Visits | undefined): Float64Array {
  const few = visits ? presentValues(values.slice(), visits) : undefined;
  const present = dropMissing(values);
  const { length } = few ?? present;
  const isSparse = length > 0 && length < FEWEST_PATIENTS && values.length - present.length > FEWEST_PATIENTS;
  return isSparse ? Float64Array.from(safeRange(few ?? present)) : present;
}

function poolSharedScales(table: Table, positions: Int32Array, spreads: Float64Array, units: Float64Array): void {
  const scaleOf = (j: number): string | undefined => table.numberBlockAt(positions[j]).sharedScale;
  const sharing = indicesWhere(positions.length, (j) => scaleOf(j) !== undefined);
  for (const indices of Map.groupBy(sharing, scaleOf).values()) {
    const unit = indices.reduce((largest, j) => (spreads[j] > 0 ? Math.max(largest, units[j]) : largest), 0) || 1;
    const pooled = mean(indices.map((j) => spreads[j] && spreads[j] * (units[j] / unit) ** 2));
    for (const j of indices) {
      spreads[j] = pooled;
      units[j] = unit;
    }
  }
}

/** The scaling to mean 0 and standard deviation 1. Columns in one unit, as of a sequence, share one deviation. */
export function learnStandardScaling(table: Table, positions: Int32Array, visits?: Visits): Scaling {
  const center = new Float64Array(positions.length);
  const spreads = new Float64Array(positions.length);
  const units = new Float64Array(positions.length);
  visitColumns(table, positions, (values, j) => {
    const moments = measure(Number.isNaN(mean(values)) ? measurable(values, visits) : values);
    center[j] = moments.center;
    spreads[j] = moments.spread;
    units[j] = moments.unit;
  });
  poolSharedScales(table, positions, spreads, units);
  const factor = spreads.map((spread, j) =>
    spread > 0 ? Math.min(Number.MAX_VALUE, 1 / Math.sqrt(spread) / units[j]) : 0,
  );
  return { columns: table.namesAt(positions), center, factor };
}

/** Gives numeric columns mean 0 and standard deviation 1 (divisor n - 1). A constant becomes 0; gaps stay gaps. */
export const standardize: TransformFactory<'standardize', ColumnOptions, ScaleState> = /* @__PURE__ */ defineStep({
  applier: standardizeApplier,
  description: 'standardisation',
  checkOptions: (options: ColumnOptions) => checkColumnOptions('standardize', options, {}),
  usesOutcome: false,
  fit: (data, options) => ({
    ...learnStandardScaling(data.table, chooseColumns(data.table, options), patientsOf(data)),
    offset: 0,
  }),
});
