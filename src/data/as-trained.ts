// Reads new patients' cells as a column's training cells were read.
import { DxError } from '../core/errors.js';
import { show } from '../core/text.js';
import { plainCell } from './cells.js';
import { dayFromText } from './dates.js';
import { isMissingCell } from './missing.js';
import { numberFromText, truthFromText } from './number-text.js';
import { pairFromText, quantityFromText, unitKey } from './quantity.js';
import type { Reading } from './reading.js';
import type { Table } from './table.js';

function checkUnit(name: string, unit: string | undefined, reading: Reading, row?: number): void {
  if (unit === undefined || (reading.unit !== undefined && unitKey(unit) === unitKey(reading.unit))) return;
  // Plain training numbers are in the unit that their header gives, as in "Glucose (mg/dL)".
  if (
    unitKey(name)
      .split(/[()[\]]/)
      .includes(unitKey(unit), 1) &&
    !reading.unit
  )
    return;
  const trained = reading.unit === undefined ? 'plain numbers' : show(reading.unit);
  const found = `Column ${show(name)} is in ${show(unit)}${row === undefined ? '' : ` at row index ${row}`}`;
  const remedy = 'Give the number alone, in the unit of the training data.';
  throw new DxError('NOT_NUMERIC', `${found}, but the model was trained on ${trained}. ${remedy}`, {
    column: name,
    row,
  });
}

function numberOfText(name: string, text: string, row: number, reading: Reading): number | undefined {
  if (isMissingCell(text, reading)) return NaN;
  if (reading.date) return dayFromText(text, reading.date) ?? numberFromText(text);
  const plain = numberFromText(text) ?? truthFromText(text);
  if (plain !== undefined) return plain;
  if (reading.part) return pairFromText(text)?.[reading.part.index];
  const quantity = quantityFromText(text);
  checkUnit(name, quantity?.unit, reading, row);
  return quantity?.value;
}

/** One value of a numeric input, with NaN for missing. `name` is the column or key that the value came from. */
export function numberAsTrained(name: string, value: unknown, row: number, reading: Reading = {}): number {
  const cell = plainCell(name, value, row);
  if (typeof cell === 'number' && !reading.date && !reading.part) return reading.missing?.includes(cell) ? NaN : cell;
  const text = String(cell).trim();
  const number = numberOfText(name, text, row, reading);
  // One number cannot stand for both parts of a pair.
  const lacksPart = reading.part?.of === name && !Number.isNaN(number) && !pairFromText(text);
  if (number !== undefined && !lacksPart) return reading.missing?.includes(number) ? NaN : number;
  const wanted = reading.date ? 'dates' : reading.part?.of === name ? 'pairs such as 120/80' : 'numbers';
  const message = `Column ${show(name)} must hold ${wanted}, but has ${show(cell)} at row index ${row}. Correct it, or leave it blank.`;
  throw new DxError('NOT_NUMERIC', message, { column: name, row });
}

/** A table's column as a numeric input, however the table typed it. */
export function numbersAsTrained(table: Table, name: string, reading: Reading = {}): Float64Array {
  const position = table.position(name);
  checkUnit(name, table.blockAt(position).reading?.unit, reading);
  return new Float64Array(table.rowCount).map((_, row) =>
    numberAsTrained(name, table.cellAt(position, row), row, reading),
  );
}

/** One value of a categorical input as trimmed text, or null if it is missing. Match it to a level by `levelKey`. */
export function labelAsTrained(name: string, value: unknown, row: number, reading: Reading = {}): string | null {
  const cell = plainCell(name, value, row);
  const text = Number.isNaN(cell) ? '' : String(cell).trim();
  return isMissingCell(text, reading) ? null : text;
}

/** Refuses a table's column in which a word that training knew as a label, such as "null", may have become a gap. */
export function refuseLostLabels(table: Table, position: number, { labels }: Reading = {}): void {
  const block = table.blockAt(position);
  if (!labels || block.reading?.missing?.length === 0) return;
  const lost = labels.find((label) => block.kind === 'numeric' || block.marks?.includes(label));
  const column = table.names[position];
  const row = lost === undefined ? -1 : table.strings(column).indexOf(null);
  if (row < 0) return;
  throw new DxError(
    'AMBIGUOUS_LEVEL',
    `Column ${show(column)} is missing at row index ${row}, but ${show(lost)} is one of its categories, and may have ` +
      `been read as missing. Read the file with { missing: { ${show(column)}: [] } }.`,
    { column, row, option: 'missing' },
  );
}
