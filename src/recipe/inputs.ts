// Turns whatever a user gives to predict into the table that the model was trained on.
import { DxError } from '../core/errors.js';
import { aRecord, checkOption, listOf } from '../core/options.js';
import { loosely, plural, show, showList } from '../core/text.js';
import { labelAsTrained, numberAsTrained, numbersAsTrained, refuseLostLabels } from '../data/as-trained.js';
import { type Block, type LabelBlock, labelBlock } from '../data/blocks.js';
import { isMatrix, type MatrixInput, rowsOf, tableFromBlocks } from '../data/build.js';
import { refuseInfinity } from '../data/cells.js';
import { type Dataset, isDataset } from '../data/dataset.js';
import { columnsOf } from '../data/describe-dataset.js';
import { findNames, missingColumns } from '../data/header.js';
import { codesOf } from '../data/levels.js';
import type { Reading } from '../data/reading.js';
import { Table } from '../data/table.js';
import { type InputSchema, readingsOf } from './input-schema.js';
import { type LevelMatcher, levelMatcher } from './match-level.js';

/** New patients: a table, a data set, records, or rows of numbers. */
export type Patients = Table | Dataset | MatrixInput | readonly object[];

/** A schema made ready for use. */
interface Reader {
  readonly names: readonly string[];
  /** The indices of the inputs that hold numbers, and of the others. */
  readonly numeric: readonly number[];
  readonly labelled: readonly number[];
  readonly readings: ReadonlyMap<number, Reading>;
  readonly matchers: ReadonlyMap<string, LevelMatcher>;
  /** A label that could be several levels passes as a new one, where it would be refused. */
  readonly lenient?: boolean;
}

// The code of a level that no row has yet been seen to have. A missing one is -1.
const UNMATCHED = -2;

const readers = /* @__PURE__ */ new WeakMap<InputSchema, Reader>();

function readerOf(schema: InputSchema): Reader {
  const { names, least, categories } = schema;
  const reader = readers.get(schema) ?? {
    names,
    numeric: [...names.keys()].filter((i) => !Number.isNaN(least[i])),
    labelled: [...names.keys()].filter((i) => Number.isNaN(least[i])),
    readings: readingsOf(schema),
    matchers: new Map(categories.map(({ name, levels }) => [name, levelMatcher(levels)])),
  };
  readers.set(schema, reader);
  return reader;
}

function levelOf(reader: Reader, input: number, value: unknown, row: number, wasNumber: boolean): string | null {
  const column = reader.names[input];
  const label = labelAsTrained(column, value, row, reader.readings.get(input));
  const levels = label === null ? [] : (reader.matchers.get(column)?.(label, wasNumber) ?? []);
  if (levels.length === 1) return levels[0];
  if (levels.length === 0 || (reader.lenient && !wasNumber)) return label;
  const found = `Column ${show(column)} has ${wasNumber ? label : show(label)} at row index ${row}`;
  const remedy = wasNumber
    ? `Give it as text, or read the file with { types: { ${show(column)}: 'categorical' } }.`
    : 'Spell it as the training data did.';
  throw new DxError('AMBIGUOUS_LEVEL', `${found}, which could be any of ${showList(levels)}. ${remedy}`, {
    column,
    row,
  });
}

/** An input's cells as labels. Each distinct cell is matched once, however many rows have it. */
function labelsOf(reader: Reader, input: number, table: Table, position: number): LabelBlock {
  refuseLostLabels(table, position, reader.readings.get(input));
  const wasNumber = table.blockAt(position).kind === 'numeric';
  const { codes, levels } = codesOf(table, position);
  const recoded = new Int32Array(levels.length).fill(UNMATCHED);
  const codeOf = new Map<string, number>();
  const result = new Int32Array(codes.length);
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row];
    if (code >= 0 && recoded[code] === UNMATCHED) {
      const level = levelOf(reader, input, levels[code], row, wasNumber);
      if (level !== null && !codeOf.has(level)) codeOf.set(level, codeOf.size);
      recoded[code] = level === null ? -1 : (codeOf.get(level) as number);
    }
    result[row] = code < 0 ? -1 : recoded[code];
  }
  const kind = reader.matchers.has(reader.names[input]) ? 'categorical' : 'text';
  return { kind, codes: result, levels: [...codeOf.keys()] };
}

/** The column or key that holds each input: its own, or that of the pair, such as 120/80, which it was split from. */
function sourceNames({ names, readings }: Reader, has: (name: string) => boolean): readonly string[] {
  if (readings.size === 0) return names;
  return names.map((name, i) => {
    const pair = readings.get(i)?.part?.of;
    return pair !== undefined && !has(name) && has(pair) ? pair : name;
  });
}

/** The table, with a column renamed where it alone differs from an absent input only in case, as "AGE" from "age". */
function withTrainedHeader({ names, readings }: Reader, table: Table): Table {
  if (!findNames(table.names, names).includes(-1)) return table;
  const pairs = [...readings.values()].flatMap(({ part }) => part?.of ?? []);
  const wanted = new Set([...names, ...pairs]);
  const absent = Map.groupBy(
    [...wanted].filter((name) => !table.has(name)),
    loosely,
  );
  const spare = Map.groupBy(
    table.names.filter((name) => !wanted.has(name)),
    loosely,
  );
  const trainedName = (name: string): string => {
    const inputs = absent.get(loosely(name));
    return !wanted.has(name) && inputs?.length === 1 && spare.get(loosely(name))?.length === 1 ? inputs[0] : name;
  };
  return table.with({ names: table.names.map(trainedName) });
}

function fromTable(reader: Reader, given: Table): Table {
  const { names, numeric, labelled, readings } = reader;
  const table = withTrainedHeader(reader, given);
  const sources = sourceNames(reader, (name) => table.has(name));
  const positions = table.positions(sources);
  const { blockOf, columnOf } = table.pick(positions).parts;
  const blocks = [...table.parts.blocks];
  const place = (input: number, block: Block): void => {
    blockOf[input] = blocks.push(block) - 1;
    columnOf[input] = 0;
  };
  for (const i of numeric) {
    const block = table.blockAt(positions[i]);
    if (block.kind === 'numeric' && !block.reading && !readings.has(i)) continue;
    const values = numbersAsTrained(table, sources[i], readings.get(i));
    place(i, { kind: 'numeric', values, height: table.rowCount });
  }
  for (const i of labelled) place(i, labelsOf(reader, i, table, positions[i]));
  return table.with({ names, blocks, blockOf, columnOf });
}

/** One patient's cell for each input, and the name under which each was given. */
type Cells = readonly [values: ArrayLike<unknown>, keys: readonly string[]];

function fromCells(reader: Reader, height: number, cellsOf: (row: number) => Cells): Table {
  const { names, numeric, labelled, readings } = reader;
  const values = new Float64Array(height * numeric.length);
  const labels = labelled.map(() => new Array<string | null>(height));
  for (let row = 0; row < height; row++) {
    const [cells, keys] = cellsOf(row);
    numeric.forEach((i, column) => {
      values[column * height + row] = numberAsTrained(keys[i], cells[i], row, readings.get(i));
    });
    labelled.forEach((i, column) => {
      labels[column][row] = levelOf(reader, i, cells[i], row, typeof cells[i] !== 'string');
    });
  }
  const numbers: Block = { kind: 'numeric', values, height };
  const numberNames = labelled.length === 0 ? names : numeric.map((i) => names[i]);
  refuseInfinity(values, numberNames, height);
  if (labelled.length === 0) return tableFromBlocks(names, height, [numbers]);
  const header = [...labelled.map((i) => names[i]), ...numberNames];
  return tableFromBlocks(header, height, [...labels.map(labelBlock), numbers]).select(names);
}

function fromRecords(reader: Reader, records: readonly Record<string, unknown>[]): Table {
  checkOption('predict', 'patients', records, {
    ...listOf(aRecord()),
    allowed: 'a table, or a list of records or rows',
  });
  return fromCells(reader, records.length, (row) => {
    const record = records[row];
    const has = (name: string): boolean => Object.hasOwn(record, name);
    const keys = sourceNames(reader, has);
    if (keys.every(has)) return [keys.map((key) => record[key]), keys];
    // A key that is left out may be a misspelling, so a missing value must be written as null.
    const absent = keys.filter((key) => !has(key));
    throw Object.assign(missingColumns(Object.keys(record), absent), { row });
  });
}

function fromRows(reader: Reader, { names, positions, width }: InputSchema, matrix: MatrixInput): Table {
  const rows = rowsOf(matrix);
  const given = rows[0]?.length ?? width;
  if (given === width || given === names.length) {
    const inputsOf = (row: number): unknown[] => names.map((_, i) => rows[row][given === width ? positions[i] : i]);
    return fromCells(reader, rows.length, (row) => [inputsOf(row), names]);
  }
  const expected =
    width === names.length ? `${width}` : `${width} as in training, or the ${names.length} of model.inputs`;
  throw new DxError('BAD_DATA', `Each row has ${plural(given, 'value')}, but the model takes ${expected}.`);
}

/** The patients as a table of just the model's inputs, each read as it was in training. */
export function conformInputs(schema: InputSchema, patients: Patients): Table {
  const reader = readerOf(schema);
  if (isDataset(patients)) {
    // A data set may have left out a column that the training rows had a use for.
    const table = withTrainedHeader(reader, patients.table);
    const hasAll = !findNames(table.names, schema.names).includes(-1);
    return fromTable({ ...reader, lenient: true }, hasAll ? table : columnsOf(patients, schema.names));
  }
  if (patients instanceof Table) return fromTable(reader, patients);
  if (isMatrix(patients)) return fromRows(reader, schema, patients);
  return fromRecords(reader, patients as Record<string, unknown>[]);
}
