// The filters' statistics as plain functions, for every column at once.
import { collectWarnings, DxError, type Warning } from '../../../core/errors.js';
import { aString, checkOption, listOf } from '../../../core/options.js';
import { fPValue } from '../../../core/special/beta-cdf.js';
import { aDataset, type Dataset, isDataset } from '../../../data/dataset.js';
import { Table } from '../../../data/table.js';
import { isNumeric } from '../../../recipe/columns.js';
import { type FilterOptions, judgedColumns } from '../judged-columns.js';
import { benjaminiHochberg } from './benjamini-hochberg.js';
import { type Scorer, scoreGaps, scoreVariances } from './column-scores.js';
import { type EntropyOptions, entropyRules, entropyScorer, refuseIdleSettings } from './entropy.js';
import { checkFilterOptions } from './filter.js';
import { type Effects, emptyEffects, fitColumns, linearModel } from './linear-model.js';

/** A number for each of some columns, in the table's order. */
export interface ColumnValues {
  readonly names: readonly string[];
  readonly values: Float64Array;
}

/** Options of `columnTests`. */
export interface ColumnTestsOptions extends FilterOptions {
  /** Columns to adjust each test for, numeric or categorical. */
  covariates?: readonly string[];
}

/** A test for each of some columns, in the table's order. A constant column has NaN throughout. */
export interface ColumnTests extends Effects {
  readonly names: readonly string[];
  /** Of the F test, which for two classes is the two-sided t-test. */
  readonly pValue: Float64Array;
  /** By Benjamini and Hochberg's method. */
  readonly adjustedPValue: Float64Array;
  readonly warnings: readonly Warning[];
}

function columnValues(
  owner: string,
  source: Table | Dataset,
  options: FilterOptions,
  scorer: Scorer,
  suits = isNumeric,
): ColumnValues {
  const table = isDataset(source) ? source.table : source;
  checkOption(owner, 'table', table, { allowed: 'a table or a data set', test: (value) => value instanceof Table });
  if (table.rowCount === 0) throw new DxError('TOO_FEW_ROWS', `${owner} was given no rows.`);
  const positions = judgedColumns(table, options, [], suits);
  const values = new Float64Array(positions.length);
  scorer(table, positions, values);
  return { names: table.namesAt(positions), values };
}

/** The sample variance of each numeric column, over the rows where it has a value. */
export function columnVariances(table: Table | Dataset, options: FilterOptions = {}): ColumnValues {
  return columnValues('columnVariances', table, checkFilterOptions('columnVariances', options, {}), scoreVariances);
}

/** The entropy of each numeric column, over the rows where it has a value. */
export function columnEntropies(table: Table | Dataset, options: FilterOptions & EntropyOptions = {}): ColumnValues {
  refuseIdleSettings('columnEntropies', checkFilterOptions('columnEntropies', options, entropyRules()));
  return columnValues('columnEntropies', table, options, entropyScorer(options));
}

/** The share of missing values in each column, of any kind. */
export function columnMissingShares(table: Table | Dataset, options: FilterOptions = {}): ColumnValues {
  const checked = checkFilterOptions('columnMissingShares', options, {});
  return columnValues('columnMissingShares', table, checked, scoreGaps, () => true);
}

/**
 * Regresses each numeric column on the outcome and any covariates, over the rows where it has a value. With no
 * covariates that is the pooled two-sample t-test, or on more classes the one-way analysis of variance.
 * To choose columns for a model, use `pValueFilter` in its pipeline.
 */
export function columnTests(data: Dataset, options: ColumnTestsOptions = {}): ColumnTests {
  checkOption('columnTests', 'data', data, aDataset());
  const { covariates = [] } = checkFilterOptions('columnTests', options, { covariates: listOf(aString()) });
  const { warnings, warn } = collectWarnings();
  const positions = judgedColumns(data.table, options, data.table.positions(covariates));
  const effects = emptyEffects(positions.length);
  fitColumns(linearModel('columnTests', data, covariates, warn), positions, effects);
  const pValue = effects.f.map((f, i) => (Number.isNaN(f) ? NaN : fPValue(f, effects.classDf[i], effects.df[i])));
  const names = data.table.namesAt(positions);
  return { names, ...effects, pValue, adjustedPValue: benjaminiHochberg(pValue), warnings };
}
