import { gather, indicesWhere, range } from '../../../core/arrays.js';
import { DxError } from '../../../core/errors.js';
import { aList, checkOption, checkOptions, nonNegativeNumber, numberThat, type Rule } from '../../../core/options.js';
import { plural, show } from '../../../core/text.js';
import { labelBlock } from '../../../data/blocks.js';
import { type MatrixInput, tableFromMatrix } from '../../../data/build.js';
import { Table } from '../../../data/table.js';
import { scaledDesign } from '../design.js';
import { learnInputScaling } from '../input-scaling.js';
import { valuesOf } from './distances.js';
import { predictGrnn, type SpreadSearch } from './grnn-apply.js';
import { heaviestRows, type Influence, type InfluentialRowsOptions } from './influential-rows.js';
import { leaveOut } from './leave-out.js';
import { aSpread, type SpreadChoice, searchSpreads } from './spread-search.js';

/** Options of `fitGrnn`. */
export interface FitGrnnOptions extends Pick<SpreadChoice, 'spread'> {
  /** A value for each row; equal ones are left out together. */
  group?: ArrayLike<number | string>;
  /** How much each row counts. Default 1. */
  weights?: ArrayLike<number>;
}

/** A fitted general regression neural network. */
export interface Grnn {
  readonly spread: number;
  /** If the spread was chosen: those tried, and their mean squared errors on left-out rows. */
  readonly spreadSearch?: SpreadSearch;
  /** Each row's weighted mean of the training outcomes. */
  predict(X: MatrixInput | Table): Float64Array;
  /** Each training row's prediction from the other rows, or the other groups. NaN for a row of weight 0. */
  leaveOneOut(): Float64Array;
  /** For each row, the training rows that weigh most in its prediction. */
  influentialRows(X: MatrixInput | Table, options?: InfluentialRowsOptions): Influence[][];
}

const OWNER = 'fitGrnn';

function asTable(X: MatrixInput | Table, names?: readonly string[]): Table {
  if (X instanceof Table) return X;
  const table = tableFromMatrix(X, Array.isArray(X) && X.length === 0 ? { names } : {});
  if (!names || table.names.length === names.length) return names ? table.with({ names }) : table;
  throw new DxError(
    'BAD_DATA',
    `${OWNER}: each row has ${plural(table.names.length, 'value')}, but training had ${names.length}.`,
  );
}

function checkEachRow(name: string, values: ArrayLike<unknown>, rowCount: number, rule: Rule): void {
  checkOption(OWNER, name, values, aList());
  if (values.length !== rowCount) {
    throw new DxError(
      'BAD_DATA',
      `${OWNER}: "${name}" has ${plural(values.length, 'value')} for ${plural(rowCount, 'row')}.`,
      { option: name },
    );
  }
  const row = Array.from(values).findIndex((value) => !rule.test(value));
  if (row < 0) return;
  throw new DxError(
    'BAD_DATA',
    `${OWNER}: "${name}" has ${show(values[row])} at row index ${row}. Give ${rule.allowed}.`,
    { option: name, row },
  );
}

function finish<Result>(work: Generator<void, Result>): Result {
  for (let step = work.next(); ; step = work.next()) if (step.done) return step.value;
}

/** Kernel regression of any numeric outcome on X as given, with weights 2^(-distance² / spread²) as in MATLAB. */
export function fitGrnn(X: MatrixInput | Table, y: ArrayLike<number>, options: FitGrnnOptions = {}): Grnn {
  const { spread, group, weights } = checkOptions(OWNER, options, {
    spread: aSpread(),
    group: aList(),
    weights: aList(),
  });
  const table = asTable(X);
  const { rowCount, names } = table;
  checkEachRow('y', y, rowCount, numberThat('a finite number'));
  if (weights) checkEachRow('weights', weights, rowCount, nonNegativeNumber());
  if (group)
    checkEachRow('group', group, rowCount, {
      allowed: 'a number or a name',
      test: (value) => Number.isFinite(value) || (typeof value === 'string' && value !== ''),
    });
  const kept = indicesWhere(rowCount, (row) => !weights || weights[row] > 0);
  if (kept.length === 0)
    throw new DxError(
      'TOO_FEW_ROWS',
      `${OWNER} needs at least one row with a weight above 0.`,
      weights && { option: 'weights' },
    );

  const scaling = learnInputScaling(OWNER, table, false);
  const rows = {
    inputs: valuesOf(scaledDesign(OWNER, kept.length < rowCount ? table.take(kept) : table, scaling)),
    targets: gather(y, kept),
    weights: weights ? gather(weights, kept) : new Float64Array(rowCount).fill(1),
  };
  const units = group ? labelBlock(Array.from(kept, (row) => String(group[row]))).codes : range(kept.length);
  const unitsToLeaveOut = (): Int32Array => {
    if (units.some((unit) => unit !== units[0])) return units;
    const message = `${OWNER} needs two or more rows or groups to leave one out. Give more, or one "spread".`;
    throw new DxError('TOO_FEW_ROWS', message, { option: 'spread' });
  };
  const { calibration, searchScore, ...chosen } = finish(searchSpreads(rows, unitsToLeaveOut, { spread }));
  const queriesOf = (given: MatrixInput | Table) => scaledDesign(OWNER, asTable(given, names), scaling);
  return {
    ...chosen,
    predict: (given) => predictGrnn(rows, chosen.spread, queriesOf(given)),
    leaveOneOut() {
      const all = new Float64Array(rowCount).fill(NaN);
      const [[predicted]] = finish(leaveOut(rows, unitsToLeaveOut(), Float64Array.of(chosen.spread)));
      for (let i = 0; i < kept.length; i++) all[kept[i]] = predicted[i];
      return all;
    },
    influentialRows: (given, settings = {}) =>
      heaviestRows({ ...rows, ...chosen, rows: kept }, queriesOf(given), settings),
  };
}
