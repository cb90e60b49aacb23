import { indicesWhere } from '../../core/arrays.js';
import type { Warn } from '../../core/errors.js';
import { findName, findNames } from '../../data/header.js';
import { codesOf } from '../../data/levels.js';
import type { Table } from '../../data/table.js';
import type { TransformApplier } from '../../recipe/applier.js';
import { warnByColumn } from '../../recipe/column-warnings.js';
import { dropPresent, rewriteColumns, sourcesOf } from '../../recipe/columns.js';
import { finiteNumbers, names, stateSchema } from '../../recipe/state-schema.js';

/** What `impute` learnt. */
export interface ImputeState {
  /** The numeric columns, and the value that fills each. */
  readonly columns: readonly string[];
  readonly values: Float64Array;
  /** The categorical columns, and the level that fills each. */
  readonly categories: readonly string[];
  readonly levels: readonly string[];
  /** The columns with no value in any training row, which are dropped. */
  readonly empty: readonly string[];
  /** The columns that gain a 0/1 column saying where they were missing. */
  readonly indicated: readonly string[];
  /** The columns that had a gap in training. A gap in any other is warned of. */
  readonly incomplete: readonly string[];
}

const INDICATOR_SUFFIX = ':missing';

function withIndicators(table: Table, indicated: readonly string[]): Table {
  return indicated
    .filter((name) => table.has(name))
    .reduce(
      (result, name) =>
        result.withColumn(
          name + INDICATOR_SUFFIX,
          table.strings(name).map((text) => text === null),
        ),
      table,
    );
}

function rowsLacking(table: Table, name: string): number[] {
  const position = table.position(name);
  return Array.from(indicesWhere(table.rowCount, (row) => Number.isNaN(table.cellAt(position, row) ?? NaN)));
}

function fillGaps(state: ImputeState, table: Table, warn: Warn): Table {
  const buffer = new Float64Array(table.rowCount);
  const positions = findNames(table.names, state.columns);
  // Only columns with a gap are copied, which spares a wide table.
  const gapped = state.columns.flatMap((_, i) =>
    positions[i] >= 0 && table.readNumbers(positions[i], buffer).includes(NaN) ? [i] : [],
  );
  const filled = gapped.map((i) => state.columns[i]);
  const fill = (values: Float64Array, index: number): void => {
    for (let row = 0; row < values.length; row++)
      if (Number.isNaN(values[row])) values[row] = state.values[gapped[index]];
  };
  let result = rewriteColumns(table, [...filled], fill, true);
  state.categories.forEach((name, i) => {
    const column = table.has(name) ? codesOf(table, table.position(name)) : undefined;
    if (!column?.codes.includes(-1)) return;
    filled.push(name);
    const levels = column.levels.includes(state.levels[i]) ? column.levels : [...column.levels, state.levels[i]];
    const filler = levels.indexOf(state.levels[i]);
    const codes = column.codes.map((code) => (code < 0 ? filler : code));
    result = result.withBlock([name], { kind: 'categorical', codes, levels });
  });
  const surprising = filled.filter((name) => findName(state.incomplete, name) < 0);
  warnByColumn(
    'IMPUTED',
    new Map(surprising.map((name) => [name, rowsLacking(table, name)])),
    (subject) => `${subject} a missing value, which no training row had. It was filled in.`,
    warn,
  );
  return result;
}

/** Fills gaps with the learnt values. */
export const imputeApplier: TransformApplier<'impute', ImputeState> = {
  kind: 'impute',
  schema: () =>
    stateSchema<ImputeState>(
      {
        columns: names(),
        values: finiteNumbers(),
        categories: names(),
        levels: names(),
        empty: names(),
        indicated: names(),
        incomplete: names(),
      },
      ({ columns, values, categories, levels }) =>
        values.length === columns.length && levels.length === categories.length,
    ),
  apply: (state, table, { warn }) =>
    dropPresent(fillGaps(state, withIndicators(table, state.indicated), warn), state.empty),
  formula({ indicated }, output) {
    const missing = indicated.find((name) => name + INDICATOR_SUFFIX === output);
    return missing === undefined ? output : { missing };
  },
  needs: ({ indicated }, wanted) =>
    sourcesOf(
      indicated,
      indicated.map((name) => [name + INDICATOR_SUFFIX]),
      wanted,
    ),
};
