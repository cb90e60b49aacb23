import { checkOption } from '../core/options.js';
import type { Cell } from '../data/blocks.js';
import { tableFromRows } from '../data/build.js';
import { Table } from '../data/table.js';
import type { Predictions } from '../recipe/model.js';
import type { Study } from '../study/study.js';
import type { Performance } from '../validate/performance.js';

/** What can be exported. */
export type Exportable = Table | Predictions | Performance | Study;

// A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;

function field(cell: Cell): string {
  if (typeof cell !== 'string') return cell === null || Number.isNaN(cell) ? '' : String(cell);
  const text = FORMULA_START.test(cell) ? `'${cell}` : cell;
  return /[",;|\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function figureRows({ metrics }: Performance, model?: string): object[] {
  return Object.entries(metrics).map(([metric, figure]) => ({ ...(model && { model }), metric, ...figure }));
}

function checkExportable(owner: string, value: Exportable): void {
  const test = (): boolean =>
    value instanceof Object && ['rowCount', 'probability', 'metrics', 'baseline'].some((key) => key in value);
  checkOption(owner, 'value', value, { allowed: 'a table, predictions, a validation or a study', test });
}

function gridOf(value: Exportable): Cell[][] {
  if (value instanceof Table) {
    return [
      [...value.names],
      ...Array.from({ length: value.rowCount }, (_, row) =>
        value.names.map((_name, position) => value.cellAt(position, row)),
      ),
    ];
  }
  if ('probability' in value)
    return [
      ['probability', 'label'],
      ...value.label.map((label, row) => [value.probability[row], typeof label === 'boolean' ? String(label) : label]),
    ];
  return gridOf(
    tableFromRows(
      'metrics' in value
        ? figureRows(value)
        : [...figureRows(value.validation, 'model'), ...figureRows(value.baseline, 'baseline')],
    ),
  );
}

/** A table or predictions as CSV; of a validation or a study, its figures. Text that a spreadsheet would run gets a leading apostrophe. */
export function toCsv(value: Exportable): string {
  checkExportable('toCsv', value);
  return gridOf(value)
    .map((cells) => `${cells.map(field).join(',') || 'NA'}\r\n`)
    .join('');
}

/** The same as JSON, in full: tables become records, and NaN becomes null. A study's model is left to `saveModel`. */
export function toJson(value: Exportable): string {
  checkExportable('toJson', value);
  const plain = (_: string, item: unknown): unknown =>
    item instanceof Table ? item.toRows() : ArrayBuffer.isView(item) ? Array.from(item as Float64Array) : item;
  return JSON.stringify('model' in value ? { ...value, model: undefined } : value, plain);
}
