import { gather, gatherIntegers, indicesWhere } from '../core/arrays.js';
import { collectWarnings, DxError, type Warning } from '../core/errors.js';
import {
  aBoolean,
  aList,
  aString,
  checkOption,
  checkOptions,
  either,
  listOf,
  numberThat,
  oneOf,
  type Rule,
} from '../core/options.js';
import { type Labels, labelsOf, type WeightedTarget } from '../core/target.js';
import { plural, show } from '../core/text.js';
import { labelBlock } from './blocks.js';
import { isMatrix, type MatrixInput, tableFromMatrix, tableFromRows } from './build.js';
import type { CellInput } from './cells.js';
import type { DatasetOptions } from './dataset-options.js';
import { isMissingText } from './number-text.js';
import type { Origin } from './origin.js';
import { codeOutcome } from './outcome.js';
import { warnOfRepeatedPatients } from './repeated-patients.js';
import { Table } from './table.js';
import { howRead } from './table-sheet.js';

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
  const take = (indices: ArrayLike<number>): Dataset =>
    datasetFromParts({
      ...parts,
      table: table.take(indices),
      outcome: gather(outcome, indices),
      group: group && gatherIntegers(group, indices),
      origin: origin && narrowOrigin(origin(), indices),
      weights: weights && gather(weights, indices),
    });
  return Object.freeze({ ...parts, labels: labelsOf(parts), rowCount: table.rowCount, take });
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
  return { allowed: 'a data set, as made by dataset(table, { outcome })', test: isDataset };
}

function valuesOf(table: Table, option: string, source: string | ArrayLike<CellInput>): ArrayLike<CellInput> {
  if (typeof source === 'string')
    return table.kind(source) === 'numeric' ? table.numbers(source) : table.strings(source);
  if (source.length === table.rowCount) return source;
  throw new DxError('BAD_DATA', `dataset: "${option}" has ${source.length} values for ${table.rowCount} rows.`);
}

function codeGroups(values: ArrayLike<CellInput>, rows: Int32Array): Int32Array {
  const names = Array.from(rows, (row) => {
    const name = Number.isNaN(values[row]) ? '' : String(values[row] ?? '').trim();
    if (!isMissingText(name)) return name;
    throw new DxError('BAD_DATA', `The group is missing at row index ${row}. Give every row a group, or leave it out.`);
  });
  return labelBlock(names).codes;
}

function chooseFeatures(table: Table, { outcome, group, features, exclude = [] }: DatasetOptions): Table {
  const reserved = [outcome, group].filter((name) => typeof name === 'string');
  const clash = reserved.find((name) => features?.includes(name));
  if (clash !== undefined) {
    throw new DxError('LEAKAGE', `Column ${show(clash)} is the outcome or the group, so take it out of "features".`);
  }
  const unwanted = [...reserved, ...exclude];
  const rest = unwanted.length > 0 ? table.drop(unwanted) : table;
  const excluded = new Set(exclude);
  const chosen = features ? rest.select(features.filter((name) => !excluded.has(name))) : rest;
  if (chosen.names.length === 0) throw new DxError('BAD_DATA', 'No column is left to serve as a feature.');
  for (let position = 0; position < chosen.names.length; position++) {
    const block = chosen.blockAt(position);
    if (block.kind === 'mixed') throw new DxError('MIXED_COLUMN', `${block.problem} Or add it to "exclude".`);
  }
  return chosen;
}

function asTable(source: Table | MatrixInput | readonly object[]): Table {
  if (source instanceof Table) return source;
  if (isMatrix(source)) return tableFromMatrix(source);
  checkOption('dataset', 'table', source, { ...aList(), allowed: 'a table, records or rows of numbers' });
  return tableFromRows(source);
}

/** Says which column of a table is the diagnosis and which are features. Records and rows of numbers serve too. */
export function dataset(source: Table | MatrixInput | readonly object[], options: DatasetOptions): Dataset {
  const column = { ...either(aString(), aList()), allowed: 'a column name or an array' };
  const label = either(aString(), numberThat('a number'), aBoolean());
  const { outcome, group } = checkOptions('dataset', options, {
    outcome: column,
    positive: label,
    classes: either(oneOf('all'), listOf(label, 2)),
    ordered: aBoolean(),
    againstRest: aBoolean(),
    features: listOf(aString(), 1),
    exclude: listOf(aString()),
    group: column,
  });
  checkOption('dataset', 'outcome', outcome, column);
  const table = asTable(source);
  const { outcome: codes, classes, ordered } = codeOutcome(valuesOf(table, 'outcome', outcome), options);
  const features = chooseFeatures(table, options);

  const labelled = indicesWhere(codes.length, (row) => !Number.isNaN(codes[row]));
  const omitted = indicesWhere(codes.length, (row) => Number.isNaN(codes[row]));
  const { warnings, warn } = collectWarnings();
  if (omitted.length > 0) warn('NO_OUTCOME', `Left out ${plural(omitted.length, 'row')} with no outcome.`);
  const known = gather(codes, labelled);
  if (group === undefined) warnOfRepeatedPatients(table, features, labelled, known, warn);
  return datasetFromParts({
    table: omitted.length > 0 ? features.take(labelled) : features,
    outcome: known,
    classes: Object.freeze(classes),
    ordered,
    outcomeName: typeof outcome === 'string' ? outcome : undefined,
    group: group === undefined ? undefined : codeGroups(valuesOf(table, 'group', group), labelled),
    unlabelled: omitted.length > 0 ? () => features.take(omitted) : undefined,
    origin: () => ({
      table,
      rows: labelled,
      leftOut: omitted.length > 0 ? [{ reason: 'no outcome', rows: omitted.length }] : [],
      options,
      columns: () =>
        table.names.map((name, position) => ({
          name,
          role: name === outcome ? 'outcome' : name === group ? 'group' : features.has(name) ? 'feature' : 'excluded',
          read: howRead(table.blockAt(position)),
        })),
    }),
    // Groups from similarityGroups carry warnings of their own.
    warnings: [...table.warnings, ...((group as { warnings?: Warning[] } | undefined)?.warnings ?? []), ...warnings],
  });
}
