// Turns whatever a user gives to predict into the table that the model was trained on.

import { extent, indicesWhere } from '../core/arrays.js';
import { DxError, type Warn } from '../core/errors.js';
import { aRecord, checkOption, listOf } from '../core/options.js';
import { plural, show, showList } from '../core/text.js';
import { type Block, labelBlock } from '../data/blocks.js';
import { isMatrix, type MatrixInput, tableFromBlocks, tableFromMatrix } from '../data/build.js';
import { type CellInput, plainCell, refuseInfinity } from '../data/cells.js';
import { type Dataset, isDataset } from '../data/dataset.js';
import { missingColumns } from '../data/header.js';
import { isMissingText, numberFromText, truthFromText } from '../data/number-text.js';
import { Table } from '../data/table.js';
import type { InputSchema } from './input-schema.js';

/** New patients: a table, a data set, records, or rows of numbers. */
export type Patients = Table | Dataset | MatrixInput | readonly object[];

function asNumber(name: string, value: unknown, row: number): number {
  const cell = plainCell(name, value, row);
  const number = typeof cell === 'number' ? cell : (numberFromText(cell.trim()) ?? truthFromText(cell.trim()));
  if (number !== undefined) return number;
  throw new DxError(
    'NOT_NUMERIC',
    `Column ${show(name)} must hold numbers, but has ${show(cell)} at row index ${row}.`,
  );
}

function asText(name: string, value: unknown, row: number): string | null {
  const text = String(plainCell(name, value, row)).trim();
  return isMissingText(text) ? null : text;
}

function fromRecords({ names, least }: InputSchema, records: readonly Record<string, CellInput>[]): Table {
  checkOption('predict', 'patients', records, {
    ...listOf(aRecord()),
    allowed: 'a table, or a list of records or rows',
  });
  // A key that is left out may be a misspelling, so a missing value must be written as null.
  for (const record of records) {
    const absent = names.filter((name) => !Object.hasOwn(record, name));
    if (absent.length > 0) throw missingColumns(Object.keys(record), absent);
  }
  const numeric = names.filter((_, i) => !Number.isNaN(least[i]));
  const texts = names.filter((_, i) => Number.isNaN(least[i]));
  const height = records.length;
  const values = new Float64Array(height * numeric.length);
  numeric.forEach((name, column) => {
    for (let row = 0; row < height; row++) values[column * height + row] = asNumber(name, records[row][name], row);
  });
  refuseInfinity(values, numeric, height);
  const blocks: Block[] = texts.map((name) =>
    labelBlock(records.map((_, row) => asText(name, records[row][name], row))),
  );
  blocks.push({ kind: 'numeric', values, height });
  return texts.length > 0
    ? tableFromBlocks([...texts, ...numeric], height, blocks).select(names)
    : tableFromBlocks(names, height, blocks);
}

function fromRows({ names, positions, width }: InputSchema, rows: MatrixInput): Table {
  const table = tableFromMatrix(rows);
  if (table.names.length === width) return table.pick(positions).with({ names });
  if (table.names.length === names.length) return table.with({ names });
  const expected =
    width === names.length ? `${width}` : `${width} as in training, or the ${names.length} of model.inputs`;
  throw new DxError(
    'BAD_DATA',
    `Each row has ${plural(table.names.length, 'value')}, but the model takes ${expected}.`,
  );
}

/** The patients as a table of just the model's inputs, each of the type it had in training. */
export function conformInputs(schema: InputSchema, patients: Patients): Table {
  if (isDataset(patients)) return conformInputs(schema, patients.table);
  if (!(patients instanceof Table || isMatrix(patients)))
    return fromRecords(schema, patients as Record<string, CellInput>[]);
  let table = patients instanceof Table ? patients.select(schema.names) : fromRows(schema, patients);
  schema.names.forEach((name, i) => {
    const wantsNumbers = !Number.isNaN(schema.least[i]);
    if (wantsNumbers === (table.blockAt(i).kind === 'numeric')) return;
    const texts = table.strings(name);
    table = wantsNumbers
      ? table.withColumn(
          name,
          Float64Array.from(texts, (text, row) => asNumber(name, text, row)),
        )
      : table.withBlock([name], labelBlock(texts));
  });
  return table;
}

/** Warns of values outside the training range, where a model has nothing to go on. */
export function warnOutsideRange({ names, least, greatest }: InputSchema, table: Table, warn: Warn): void {
  const buffer = new Float64Array(table.rowCount);
  const outside = indicesWhere(names.length, (i) => {
    if (Number.isNaN(least[i])) return false;
    const [low, high] = extent(table.readNumbers(i, buffer));
    return low < least[i] || high > greatest[i];
  });
  if (outside.length === 0) return;
  const columns = showList(Array.from(outside, (i) => names[i]));
  warn(
    'OUTSIDE_RANGE',
    `Values lie outside the training range in ${columns}. Check their units; the model is extrapolating.`,
  );
}

/** Warns of rows that lack most of the inputs, whose answers come mainly from imputed values. */
export function warnOfBlankRows(table: Table, warn: Warn): void {
  const gaps = new Int32Array(table.rowCount);
  const buffer = new Float64Array(table.rowCount);
  for (let position = 0; position < table.names.length; position++) {
    if (table.blockAt(position).kind === 'numeric') table.readNumbers(position, buffer);
    else for (let row = 0; row < gaps.length; row++) buffer[row] = table.cellAt(position, row) === null ? NaN : 0;
    for (let row = 0; row < gaps.length; row++) if (Number.isNaN(buffer[row])) gaps[row]++;
  }
  const blank = indicesWhere(gaps.length, (row) => gaps[row] > table.names.length / 2);
  if (blank.length === 0) return;
  const place = table.rowCount > 1 ? ` at row index ${showList(Array.from(blank))}` : '';
  warn('MOSTLY_MISSING', `Most inputs are missing${place}, so the answer says little about the patient.`);
}
