import { aBoolean, checkOption, checkOptions } from '../core/options.js';
import type { Label } from '../core/target.js';
import type { Cell } from '../data/blocks.js';
import { tableFromRows } from '../data/build.js';
import { type Dataset, isDataset } from '../data/dataset.js';
import { columnsOf } from '../data/describe-dataset.js';
import { Table } from '../data/table.js';
import type { Predictions } from '../recipe/model.js';
import type { Study } from '../study/study.js';
import type { Performance } from '../validate/performance.js';

/** What can be exported. */
export type Exportable = Table | Dataset | Predictions | Performance | Study;

/** Options of `toCsv`. */
export interface ToCsvOptions {
  /** With false, the line of names is left out, as for every batch of a file but the first. */
  header?: boolean;
}

type Column = readonly [name: string, cellAt: (row: number) => Cell | Label];

// A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
// Laboratory grades such as "++", "+/-" and "-ve", and signed numbers, name no cell and call nothing.
const HARMLESS = /^([+-][+\-/ ]*|[+-]ve|[+-]\d+([.,]\d+)?%?)$/i;

function field(cell: Cell | Label): string {
  if (typeof cell !== 'string') return cell === null || Number.isNaN(cell) ? '' : String(cell);
  const text = FORMULA_START.test(cell) && !HARMLESS.test(cell) ? `'${cell}` : cell;
  return /[",;|\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function figureRows({ metrics }: Performance, model?: string): object[] {
  return Object.entries(metrics).map(([metric, figure]) => ({ ...(model && { model }), metric, ...figure }));
}

function checkExportable(owner: string, value: Exportable): void {
  const test = (): boolean =>
    value instanceof Table ||
    isDataset(value) ||
    (value instanceof Object && ['probabilities', 'metrics', 'baseline'].some((key) => key in value));
  checkOption(owner, 'value', value, { allowed: 'a table, a data set, predictions, a validation or a study', test });
}

function tableColumns(table: Table): Column[] {
  return table.names.map((name, position) => [name, (row) => table.cellAt(position, row)]);
}

// The group, the features and the outcome: what it takes to make the same data set again.
function datasetColumns(data: Dataset): Column[] {
  const { table, group, classes, outcome } = data;
  const unused = (name: string): string => (table.has(name) ? unused(`${name}_`) : name);
  const features: Column[] = [
    ...tableColumns(table),
    [unused(data.outcomeName ?? 'outcome'), (row) => classes[outcome[row]]],
  ];
  const groupName = data.origin?.().options.group;
  if (typeof groupName === 'string')
    return table.has(groupName) ? features : [...tableColumns(columnsOf(data, [groupName])), ...features];
  return group ? [[unused('group'), (row) => group[row]], ...features] : features;
}

function predictionColumns({ probability, label, risk, probabilities }: Predictions): Column[] {
  return [
    ['probability', (row) => probability[row]],
    ['label', (row) => label[row]],
    ['risk', (row) => risk[row]],
    ...Object.entries(probabilities).map(([name, values]): Column => [`probability_${name}`, (row) => values[row]]),
  ];
}

function gridOf(value: Exportable): { columns: Column[]; rowCount: number } {
  if (value instanceof Table) return { columns: tableColumns(value), rowCount: value.rowCount };
  if (isDataset(value)) return { columns: datasetColumns(value), rowCount: value.rowCount };
  if ('probabilities' in value) return { columns: predictionColumns(value), rowCount: value.label.length };
  const figures =
    'metrics' in value
      ? figureRows(value)
      : [...figureRows(value.validation, 'model'), ...figureRows(value.baseline, 'baseline')];
  return gridOf(tableFromRows(figures));
}

/**
 * A table, a data set or predictions as CSV; of a validation or a study, its figures. Text that a spreadsheet would run
 * gets a leading apostrophe.
 */
export function toCsv(value: Exportable, options: ToCsvOptions = {}): string {
  checkExportable('toCsv', value);
  const { header = true } = checkOptions('toCsv', options, { header: aBoolean() });
  const { columns, rowCount } = gridOf(value);
  // An empty line would be no row at all.
  const line = (fields: readonly string[]): string => `${fields.join(',') || 'NA'}\r\n`;
  const lines = Array.from({ length: rowCount }, (_, row) => line(columns.map(([, cellAt]) => field(cellAt(row)))));
  return (header ? line(columns.map(([name]) => field(name))) : '') + lines.join('');
}

/** The same as JSON, in full: tables and data sets become records, and NaN becomes null. A study's model is left to `saveModel`. */
export function toJson(value: Exportable): string {
  checkExportable('toJson', value);
  if (isDataset(value)) {
    const columns = datasetColumns(value);
    const record = (row: number): object => Object.fromEntries(columns.map(([name, cellAt]) => [name, cellAt(row)]));
    return JSON.stringify(Array.from({ length: value.rowCount }, (_, row) => record(row)));
  }
  const plain = (_: string, item: unknown): unknown =>
    item instanceof Table ? item.toRows() : ArrayBuffer.isView(item) ? Array.from(item as Float64Array) : item;
  return JSON.stringify('model' in value ? { ...value, model: undefined } : value, plain);
}
