import { pause } from '../core/pause.js';
import type { Block } from '../data/blocks.js';
import { type Dataset, type DatasetParts, datasetFromParts } from '../data/dataset.js';
import { Table, type TableParts } from '../data/table.js';
import { allocate, packTable, type WholeBlocks } from './pack-table.js';
import { decodeError, encodeError, type WireError } from './wire.js';

/** A data set as plain data. */
export interface PackedData extends Omit<DatasetParts, 'table' | 'unlabelled' | 'warnings'> {
  readonly table: TableParts;
  readonly unlabelled?: TableParts;
  /** Why the rows without an outcome could not be made. It matters only to a step that asks for them. */
  readonly unlabelledError?: WireError;
}

/** The values or codes of a block. */
export type Cells = Float64Array | Int32Array;

type Span = readonly [buffer: ArrayBufferLike, byteOffset: number, length: number];

/** Packed data with spans for its cells, and the name by which workers remember it. */
export interface Parcel {
  readonly id: string;
  readonly data: PackedData;
}

// Smaller blocks are quicker to copy again than to track.
const LARGE_BLOCK = 2 ** 17;
const CELLS_PER_COPY = 2 ** 21;

/** A data set as plain data, holding only what it shows, unless `whole` lets a block go as it is. */
export async function packData(data: Dataset, signal?: AbortSignal, whole?: WholeBlocks): Promise<PackedData> {
  const { outcome, classes, ordered, outcomeName, group, weights } = data;
  const packed = {
    table: await packTable(data.table, signal, whole),
    outcome,
    classes,
    ordered,
    outcomeName,
    group,
    weights,
  };
  let unlabelled: Table | undefined;
  try {
    unlabelled = data.unlabelled?.();
  } catch (error) {
    return { ...packed, unlabelledError: { ...encodeError(error), stack: undefined } };
  }
  return { ...packed, unlabelled: unlabelled && (await packTable(unlabelled, signal, whole)) };
}

/** The data set in a parcel's `data`. */
export function unpackData(sent: Parcel['data']): Dataset {
  const { table, unlabelled, unlabelledError, ...rest } = mapCells(sent, viewOf);
  const makeUnlabelled = (): Table => {
    if (unlabelledError) throw decodeError(unlabelledError);
    return new Table(unlabelled as TableParts);
  };
  return datasetFromParts({
    ...rest,
    table: new Table(table),
    unlabelled: unlabelled || unlabelledError ? makeUnlabelled : undefined,
    warnings: [],
  });
}

/** The data with the cells of each block exchanged: for their place in a buffer, or back. */
export function mapCells<From, To>(data: PackedData, change: (cells: From, isNumeric: boolean) => To): PackedData {
  const mapBlock = (block: Block): Block =>
    block.kind === 'numeric'
      ? { ...block, values: change(block.values as From, true) as Float64Array }
      : { ...block, codes: change(block.codes as From, false) as Int32Array };
  const mapTable = (table: TableParts): TableParts => ({ ...table, blocks: table.blocks.map(mapBlock) });
  return { ...data, table: mapTable(data.table), unlabelled: data.unlabelled && mapTable(data.unlabelled) };
}

/** The cells in a part of a buffer. */
export function viewOf(span: Span, isNumeric: boolean): Cells {
  return isNumeric ? new Float64Array(...span) : new Int32Array(...span);
}

/** Packed data, ready to be sent. Deno visits every cell of a typed array in a message, but takes a buffer whole. */
export function parcelOf(id: string, data: PackedData): Parcel {
  return { id, data: mapCells(data, ({ buffer, byteOffset, length }: Cells): Span => [buffer, byteOffset, length]) };
}

async function copyToShared(values: Float64Array): Promise<Float64Array> {
  const shared = new Float64Array(allocate(values.byteLength));
  for (let from = 0; from < values.length; from += CELLS_PER_COPY) {
    shared.set(values.subarray(from, from + CELLS_PER_COPY), from);
    await pause();
  }
  return shared;
}

/** Moves a large block to shared memory once most of it is wanted. Every later view of it then costs nothing. */
function shareLargeBlocks(): WholeBlocks | undefined {
  if (!globalThis.SharedArrayBuffer) return undefined;
  const copies = new WeakMap<Float64Array, Promise<Float64Array>>();
  return async ({ values }, shown) => {
    if (values.buffer instanceof SharedArrayBuffer) return values;
    const isWorthIt = values.length >= LARGE_BLOCK && shown > values.length / 2;
    if (isWorthIt && !copies.has(values)) copies.set(values, copyToShared(values));
    return copies.get(values);
  };
}

/** A function that packs data sets for other threads, each once however often it is asked. */
export function createPacker(): (data: Dataset) => Promise<Parcel> {
  const whole = shareLargeBlocks();
  const parcels = new WeakMap<Dataset, Promise<Parcel>>();
  let count = 0;
  const pack = async (data: Dataset): Promise<Parcel> =>
    parcelOf(String(count++), await packData(data, undefined, whole));
  return (data) => {
    if (!parcels.has(data)) parcels.set(data, pack(data));
    return parcels.get(data) as Promise<Parcel>;
  };
}
