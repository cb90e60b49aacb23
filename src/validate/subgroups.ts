import { dropMissing, gather } from '../core/arrays.js';
import { FEWEST_PATIENTS, safeCuts } from '../core/disclosure.js';
import { DxError } from '../core/errors.js';
import { aString, checkOption, listOf } from '../core/options.js';
import { countBelow } from '../core/quantile.js';
import { show } from '../core/text.js';
import { patientsOf } from '../data/patients.js';
import { aTable, type Table } from '../data/table.js';
import { type HeldOut, takeHeldOut } from '../metrics/held-out.js';
import { estimatesOf } from './intervals.js';
import type { Metrics } from './metric-names.js';
import { aValidation, inflationOf, type Performance, readHeldOut } from './performance.js';

/** A validation's figures among the patients who have one level of a column. */
export interface Subgroup {
  readonly column: string;
  /** The level or range. Rows with none are `(missing)`, and levels of fewer than five patients together are `(other)`. */
  readonly level: string;
  /** How many rows of the data it has. A row that was tested in several repeats counts once. */
  readonly rows: number;
  /** The predictive values are for the subgroup's own share of positives. */
  readonly metrics: Metrics;
}

type Level = readonly [name: string, indices: number[]];

const OWNER = 'subgroupMetrics';
const MOST_NUMERIC_LEVELS = 10;
const MOST_LEVELS = 200;
const RANGES = 3;

// A round number within the same gap between patients as a cut, which parts them as the cut does.
function roundedCut(cut: number, sorted: Float64Array): number {
  const below = countBelow(sorted, cut);
  for (let digits = 1; digits < 16; digits++) {
    const rounded = Number(cut.toPrecision(digits));
    if (rounded > sorted[below - 1] && rounded < sorted[below]) return rounded;
  }
  return cut;
}

function rangesOf(values: Float64Array, sorted: Float64Array): Level[] {
  const cuts = safeCuts(sorted, RANGES).map((cut) => roundedCut(cut, sorted));
  const byRange = Map.groupBy(values.keys(), (i) => (Number.isNaN(values[i]) ? -1 : countBelow(cuts, values[i])));
  const nameOf = (index: number): string => {
    if (cuts.length === 0) return 'any value';
    if (index === 0) return `under ${cuts[0]}`;
    return index === cuts.length ? `over ${cuts[index - 1]}` : `${cuts[index - 1]} to ${cuts[index]}`;
  };
  return Array.from({ length: cuts.length + 1 }, (_, index) => [nameOf(index), byRange.get(index) ?? []]);
}

// The predictions at each level that is present, in rising order. A measurement is cut into thirds.
function levelsOf(table: Table, column: string, positions: number[]): Level[] {
  const isNumeric = table.kind(column) === 'numeric';
  if (isNumeric) {
    const values = table.numbers(column);
    const sorted = dropMissing(gather(values, [...new Set(positions)])).sort();
    const isMeasured = new Set(sorted).size > MOST_NUMERIC_LEVELS;
    if (isMeasured) return rangesOf(gather(values, positions), sorted);
  }
  const texts = table.strings(column);
  return [...Map.groupBy(positions.keys(), (i) => texts[positions[i]])]
    .filter((level): level is [string, number[]] => level[0] !== null)
    .sort(([a], [b]) => (isNumeric ? Number(a) - Number(b) : a < b ? -1 : 1));
}

/** The levels of a column that may be shown, each with its places among `positions`, which are rows of the table and may repeat. `patients` says whose each is. */
function pooledLevels(
  owner: string,
  table: Table,
  column: string,
  positions: number[],
  patients: ArrayLike<number> = positions,
): Level[] {
  const isCommon = ([, indices]: Level): boolean => new Set(gather(patients, indices)).size >= FEWEST_PATIENTS;
  const present = levelsOf(table, column, positions);
  const common = present.filter(isCommon);
  if (common.length > MOST_LEVELS) {
    const fault = `${show(column)} has ${common.length} levels, and at most ${MOST_LEVELS} can be compared`;
    throw new DxError('BAD_DATA', `${owner}: ${fault}. Merge some of them.`, { column });
  }
  const known = new Set(present.flatMap(([, indices]) => indices));
  const rare = present.filter((level) => !isCommon(level)).flatMap(([, indices]) => indices);
  const rest: Level[] = [
    ['(other)', rare.sort((a, b) => a - b)],
    ['(missing)', [...positions.keys()].filter((i) => !known.has(i))],
  ];
  return [...common, ...rest.filter(isCommon)];
}

// Where in the table each prediction's row is.
function positionsIn(table: Table, { predictions }: Performance): number[] {
  const positionOf = new Map(Array.from(table.sourceRows(), (source, position) => [source, position]));
  return Array.from(predictions.numbers('sourceRow'), (row) => {
    const position = positionOf.get(row);
    if (position !== undefined) return position;
    const remedy = 'Give the table that the data set was made from.';
    throw new DxError('BAD_DATA', `${OWNER}: the table lacks row ${row}, which was validated. ${remedy}`, { row });
  });
}

// Groups are the patients where they are small and many, and otherwise rows are.
function patientIds({ row, group }: HeldOut): Float64Array {
  if (!group) return row;
  const groupOfRow = new Map(Array.from(row, (each, i) => [each, group[i]]));
  return patientsOf({ group: Int32Array.from(groupOfRow.values()) }) ? group : row;
}

// One fold holds too few of a subgroup to rank, so its AUC pools each repeat's folds. Where folds lack a class, as
// under leave-one-out, pooling would be biased, and the AUC stays undefined.
function pooledByRepeat(validation: Performance): HeldOut {
  const { predictions, metrics } = validation;
  const heldOut = readHeldOut(validation);
  const canPool = predictions.has('repeat') && !Number.isNaN(metrics.auc.estimate);
  return canPool ? { ...heldOut, fold: predictions.numbers('repeat') } : heldOut;
}

/**
 * A validation's figures for each level of some columns, with intervals that count a patient once. `table` is the one
 * that the data set was made from, so the columns need not be among the model's. No line has fewer than five patients.
 */
export function subgroupMetrics(validation: Performance, table: Table, columns: readonly string[]): Subgroup[] {
  checkOption(OWNER, 'validation', validation, aValidation());
  checkOption(OWNER, 'table', table, aTable());
  checkOption(OWNER, 'columns', columns, listOf(aString(), 1));
  const positions = positionsIn(table, validation);
  const heldOut = pooledByRepeat(validation);
  const patients = patientIds(heldOut);
  return columns.flatMap((column) =>
    pooledLevels(OWNER, table, column, positions, patients).map(([level, indices]) => ({
      column,
      level,
      rows: new Set(gather(heldOut.row, indices)).size,
      metrics: estimatesOf(takeHeldOut(heldOut, indices), inflationOf(validation)).metrics,
    })),
  );
}
