import { gather, gatherIntegers } from '../core/arrays.js';
import { withSheets } from '../core/display.js';
import type { Warning } from '../core/errors.js';
import type { Rule } from '../core/options.js';
import { type Labels, labelsOf, type WeightedTarget } from '../core/target.js';
import { datasetSheets } from './describe-dataset.js';
import type { Origin } from './origin.js';
import { refuseChanged, seal } from './seal.js';
import { Table } from './table.js';

/** All that a data set is. */
export interface DatasetParts extends WeightedTarget {
  /** The features, and nothing else. */
  readonly table: Table;
  /** The outcome column's name, if it had one. */
  readonly outcomeName?: string;
  /** A number for each row, equal where rows must share a fold. */
  readonly group?: Int32Array;
  /** Gives the features of the rows that were left out for having no outcome. Absent if there were none. */
  readonly unlabelled?: () => Table;
  /** @internal Gives the table that the data set was made from. A function, so that JSON does not hold it. */
  readonly origin?: () => Origin;
  /** What was noticed while reading the data and choosing its rows. */
  readonly warnings: readonly Warning[];
}

/** Features with an outcome. Like a table, it never changes. */
export interface Dataset extends DatasetParts {
  /** How the user's data spells the negative and the positive class. With more than two, use `classes`. */
  readonly labels: Labels;
  /** The number of rows. */
  readonly rowCount: number;
  /** The rows at the given indices, which count from 0. */
  take(indices: ArrayLike<number>): Dataset;
}

function narrowOrigin(origin: Origin, indices: ArrayLike<number>): () => Origin {
  const narrowed = { ...origin, rows: gatherIntegers(origin.rows, indices) };
  return () => narrowed;
}

/** A data set from parts that are known to agree, such as `{ ...data, table: transformed }`. */
export function datasetFromParts(parts: DatasetParts): Dataset {
  const { table, outcome, group, weights, origin } = parts;
  const take = (indices: ArrayLike<number>): Dataset => {
    refuseChanged(parts);
    return seal(
      datasetFromParts({
        ...parts,
        table: table.take(indices),
        outcome: gather(outcome, indices),
        group: group && gatherIntegers(group, indices),
        origin: origin && narrowOrigin(origin(), indices),
        weights: weights && gather(weights, indices),
      }),
    );
  };
  return Object.freeze(
    withSheets({ ...parts, labels: labelsOf(parts), rowCount: table.rowCount, take }, datasetSheets),
  );
}

/** The data set with its features changed, for the rows with an outcome and, if ever asked for, those without. */
export function mapFeatures(data: Dataset, change: (table: Table) => Table): Dataset {
  const { unlabelled } = data;
  return datasetFromParts({
    ...data,
    table: change(data.table),
    unlabelled: unlabelled && (() => change(unlabelled())),
  });
}

/** Whether a value is a data set. */
export function isDataset(value: unknown): value is Dataset {
  return (value as Dataset | undefined)?.table instanceof Table && (value as Dataset).outcome instanceof Float64Array;
}

/** The rule for an argument that must be a data set. */
export function aDataset(): Rule {
  const test = (value: unknown): boolean => {
    if (isDataset(value)) refuseChanged(value);
    return isDataset(value);
  };
  return { allowed: 'a data set, as made by dataset(table, { outcome })', test };
}
