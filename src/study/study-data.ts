// Who and what a study was made from, in a form that may be shared.
import { mean, sum } from '../core/arrays.js';
import type { Classes, Labels } from '../core/target.js';
import { type Dataset, datasetFromParts } from '../data/dataset.js';
import { columnsOf, describeColumns, rowFlow } from '../data/describe-dataset.js';
import type { ColumnReport, RowFlow } from '../data/origin.js';
import type { Table } from '../data/table.js';
import { columnMissingShares } from '../steps/select/filters/column-statistics.js';
import { describeData } from './describe-data.js';

/** Who and what a study was made from. */
export interface StudyData extends Classes {
  readonly outcomeName: string | undefined;
  readonly labels: Labels;
  /** The rows that were used. */
  readonly used: number;
  /** How many of them are in each of `classes`. */
  readonly counts: readonly number[];
  /** The rows in the last of `classes`, and in the others. */
  readonly positives: number;
  readonly negatives: number;
  /** The rows that were left out. `flow` says why. */
  readonly leftOut: number;
  readonly flow: RowFlow;
  /** How many groups were kept whole in the folds, if there were any. */
  readonly groups: number | undefined;
  readonly features: number;
  /** The share of the features' cells that are missing. */
  readonly missingShare: number;
  /** How each column was read. Of a wide table: the leading features, and the first of the other columns. */
  readonly columns: readonly ColumnReport[];
  /** How many columns that list leaves out. */
  readonly unlisted: number;
}

// Beyond this many features, a study describes only the leading ones.
const MOST_DESCRIBED = 60;
const LEADING = 20;

/** The features that a study describes one by one. `ranked` gives the most important first. */
export function describedFeatures({ table }: Dataset, ranked: readonly string[]): readonly string[] {
  if (table.names.length <= MOST_DESCRIBED) return table.names;
  return (ranked.length > 0 ? ranked : table.names).slice(0, LEADING);
}

/** Table 1 of some columns, which need not be features. */
export function describeNamed(data: Dataset, names: readonly string[]): Table {
  return describeData(datasetFromParts({ ...data, table: columnsOf(data, [...new Set(names)]) }));
}

/** The counts of a data set, and how its columns were read. */
export function summariseData(data: Dataset, described: readonly string[]): StudyData {
  const { table, outcome, outcomeName, labels, classes, ordered, group, rowCount: used } = data;
  const counts = classes.map((_, index) => sum(outcome.map((label) => Number(label === index))));
  const flow = rowFlow(data);
  const all = describeColumns(data);
  const isDescribed = new Set(described);
  const showsAll = described.length === table.names.length;
  const columns = [
    ...all.filter(({ role, name }) => role === 'feature' && (showsAll || isDescribed.has(name))),
    ...all.filter(({ role }) => role === 'outcome' || role === 'group'),
    ...['left out', 'excluded'].flatMap((kind) => all.filter(({ role }) => role === kind).slice(0, MOST_DESCRIBED)),
  ];
  return {
    outcomeName,
    labels,
    classes,
    ordered,
    used,
    counts,
    positives: counts[counts.length - 1],
    negatives: used - counts[counts.length - 1],
    leftOut: flow.read - used,
    flow,
    groups: group && new Set(group).size,
    features: table.names.length,
    missingShare: mean(columnMissingShares(table).values),
    columns,
    unlisted: all.length - columns.length,
  };
}
