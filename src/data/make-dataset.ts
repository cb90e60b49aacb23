import { gather, indicesWhere } from '../core/arrays.js';
import { FEWEST_PATIENTS } from '../core/disclosure.js';
import { collectWarnings, DxError, type Warn, type Warning } from '../core/errors.js';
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
} from '../core/options.js';
import type { Target } from '../core/target.js';
import { plural, show, showList } from '../core/text.js';
import { isMatrix, type MatrixInput, tableFromMatrix, tableFromRows } from './build.js';
import type { CellInput } from './cells.js';
import { applyVerdicts, judgeColumns, outerColumns, type Verdict } from './column-rules.js';
import { type Dataset, datasetFromParts } from './dataset.js';
import type { DatasetOptions } from './dataset-options.js';
import { blankRows, chooseFeatures, reportColumns } from './features.js';
import { numberGroups } from './groups.js';
import { isMissingText } from './number-text.js';
import type { Origin, RowsLeftOut } from './origin.js';
import { codeOutcome } from './outcome.js';
import { findRepeatedPatients, type RepeatedPatients } from './repeated-patients.js';
import { seal } from './seal.js';
import { Table } from './table.js';

function valuesOf(table: Table, option: string, source: string | ArrayLike<CellInput>): ArrayLike<CellInput> {
  if (typeof source === 'string')
    return table.kind(source) === 'numeric' ? table.numbers(source) : table.strings(source);
  if (source.length === table.rowCount) return source;
  throw new DxError('BAD_DATA', `dataset: "${option}" has ${source.length} values for ${table.rowCount} rows.`, {
    option,
  });
}

function codeGroups(table: Table, group: string | ArrayLike<CellInput>, rows: Int32Array): Int32Array {
  const values = valuesOf(table, 'group', group);
  const column = typeof group === 'string' ? group : undefined;
  const names = Array.from(rows, (row) => {
    const name = Number.isNaN(values[row]) ? '' : String(values[row] ?? '').trim();
    if (name !== '' && (column !== undefined || !isMissingText(name))) return name;
    const message = `The group is missing at row index ${row}. Give every row a group, or leave it out.`;
    throw new DxError('BAD_DATA', message, { column, row, option: 'group' });
  });
  const codes = numberGroups(names);
  const isDecimal = values instanceof Float64Array && values.some((value) => value % 1 > 0);
  if (column === undefined || !isDecimal || codes[codes.length - 1] === codes.length - 1) return codes;
  const remedy = `Read it with { types: { ${show(column)}: 'text' } }.`;
  const message = `The group ${show(column)} was read as numbers, which makes 1.1 and 1.10 one patient. ${remedy}`;
  throw new DxError('BAD_DATA', message, { column, option: 'types' });
}

function groupPatients(table: Table, features: Table, outcome: Float64Array, warn: Warn): RepeatedPatients | undefined {
  const patients = findRepeatedPatients(table, features, outcome);
  if (!patients) return undefined;
  const { column, isPart, count } = patients;
  warn(
    'REPEATED_PATIENTS',
    `${isPart ? 'Part of column' : 'Column'} ${show(column)} shows ${count} patients in ${outcome.length} rows, so each patient's rows ` +
      'are kept within one fold. If that is wrong, set "group" to another column, or to false.',
    { column, option: 'group' },
  );
  return patients;
}

// A survey's export has the questions' wording in a second header row.
function refuseSecondHeader(table: Table, outcome: DatasetOptions['outcome']): void {
  if (typeof outcome !== 'string' || table.kind(outcome) !== 'categorical' || table.rowCount < 10) return;
  const labelled = table.namesAt(outerColumns(table)).filter((name) => table.kind(name) === 'categorical');
  const standsAlone = (name: string): boolean => {
    const cells = table.strings(name);
    return cells[0] !== null && cells.indexOf(cells[0], 1) < 0;
  };
  if (labelled.length < 2 || !labelled.every(standsAlone)) return;
  const message = `The first row has labels that no other row has, in ${showList(labelled)}, so it looks like a second header. Delete it, or leave it out with table.filter.`;
  throw new DxError('BAD_DATA', message, { column: outcome, row: 0 });
}

function readColumns(table: Table, names: readonly string[]): Table {
  const chosen = table.select(names);
  const keepsKind = ([position, verdict]: [number, Verdict]): boolean =>
    'columns' in verdict && verdict.columns[0][1].kind === chosen.blockAt(position).kind;
  return applyVerdicts(chosen, new Map([...judgeColumns(chosen, false)].filter(keepsKind)));
}

function asTable(source: Table | MatrixInput | readonly object[]): Table {
  if (source instanceof Table) return source;
  if (isMatrix(source)) return tableFromMatrix(source);
  checkOption('dataset', 'table', source, { ...aList(), allowed: 'a table, records or rows of numbers' });
  return tableFromRows(source);
}

function checkDatasetOptions(options: DatasetOptions): DatasetOptions {
  const column = { ...either(aString(), aList()), allowed: 'a column name or an array' };
  const label = either(aString(), numberThat('a number'), aBoolean());
  const checked = checkOptions('dataset', options, {
    outcome: column,
    positive: label,
    negative: either(label, listOf(label, 1)),
    classes: either(oneOf('all'), listOf(label, 2)),
    ordered: aBoolean(),
    againstRest: aBoolean(),
    features: listOf(aString(), 1),
    exclude: listOf(aString()),
    group: either(column, oneOf(false)),
  });
  checkOption('dataset', 'outcome', checked.outcome, column);
  return checked;
}

// Losing rows of one class alone shifts the prevalence, and hints that a gap depends on the diagnosis.
function sharedOutcome({ outcome, classes }: Target, rows: readonly number[]): string {
  const first = outcome[rows[0]];
  const isShared = rows.length >= FEWEST_PATIENTS && rows.every((row) => outcome[row] === first);
  return isShared
    ? ` All have the outcome ${show(classes[first])}, so that class is rarer here than in the table.`
    : '';
}

/** The rows that have an outcome and at least one feature, those that have no outcome, and the count of each loss. */
function chooseRows(
  target: Target,
  features: Table,
  warn: Warn,
): Pick<Origin, 'rows' | 'leftOut'> & { omitted: Int32Array } {
  const codes = target.outcome;
  const omitted = indicesWhere(codes.length, (row) => Number.isNaN(codes[row]));
  const labelled = indicesWhere(codes.length, (row) => !Number.isNaN(codes[row]));
  const blank = new Set(blankRows(features, labelled));
  if (blank.size === labelled.length) {
    throw new DxError('BAD_DATA', 'Every feature is missing in every row that has an outcome.', {
      column: features.names[0],
      option: 'features',
    });
  }
  const leftOut: RowsLeftOut[] = [];
  const losses = [
    ['NO_OUTCOME', 'no outcome', [...omitted]],
    ['NO_FEATURES', 'every feature missing', [...blank]],
  ] as const;
  for (const [code, reason, rows] of losses.filter((loss) => loss[2].length > 0)) {
    warn(code, `Left out ${plural(rows.length, 'row')} with ${reason}.${sharedOutcome(target, rows)}`, { rows });
    leftOut.push({ reason, rows: rows.length });
  }
  return { rows: blank.size > 0 ? labelled.filter((row) => !blank.has(row)) : labelled, omitted, leftOut };
}

/** Says which column of a table is the diagnosis and which are features. Records and rows of numbers serve too. */
export function dataset(source: Table | MatrixInput | readonly object[], given: DatasetOptions): Dataset {
  const options = { ...checkDatasetOptions(given) };
  const { outcome, group } = options;
  const outcomeName = typeof outcome === 'string' ? outcome : undefined;
  const table = asTable(source);
  refuseSecondHeader(table, outcome);
  const target = codeOutcome(valuesOf(table, 'outcome', outcome), options, outcomeName);
  const { outcome: codes, classes, ordered } = target;
  const { warnings, warn } = collectWarnings();
  const features = chooseFeatures(table, options, warn);
  const { rows, omitted, leftOut } = chooseRows(target, features.table, warn);
  const onRows = (whole: Table): Table => (rows.length < whole.rowCount ? whole.take(rows) : whole);
  const used = onRows(features.table);
  const known = gather(codes, rows);
  const others = table.pick(outerColumns(table).filter((position) => table.names[position] !== outcome));
  const patients = group === undefined ? groupPatients(onRows(others), used, known, warn) : undefined;
  const origin: Origin = {
    table,
    rows,
    leftOut,
    options,
    read: (names) => readColumns(table, names),
    columns: () => reportColumns(table, features, options, patients?.column),
  };
  const data = datasetFromParts({
    table: used,
    outcome: known,
    classes: Object.freeze(classes),
    ordered,
    outcomeName,
    group: group === undefined || group === false ? patients?.group : codeGroups(table, group, rows),
    unlabelled: omitted.length > 0 ? () => features.table.take(omitted) : undefined,
    origin: () => origin,
    // Groups from similarityGroups carry warnings of their own.
    warnings: [...table.warnings, ...((group as { warnings?: Warning[] } | undefined)?.warnings ?? []), ...warnings],
  });
  return seal(data);
}
