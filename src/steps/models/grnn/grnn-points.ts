// A GRNN's training rows in kernel memory, and the distances to them.
import { extent, mean } from '../../../core/arrays.js';
import { grnnKernels } from '../../../kernels/grnn.js';
import { openWorkspace, padded, type Workspace } from '../../../kernels/workspace.js';
import type { Design } from '../design.js';

/** The rows that a GRNN remembers. */
export interface GrnnRows {
  /** The scaled inputs, column after column. */
  readonly inputs: Float64Array;
  readonly targets: Float64Array;
  /** How much each row counts; always above 0. */
  readonly weights: Float64Array;
}

/** Points in the kernels' panels, with their squared lengths. */
export interface Panels {
  readonly values: Float64Array;
  readonly norms: Float64Array;
}

/** Some points against some training rows. Both runs start at a multiple of four. */
export interface Tile {
  /** The address of its first line, and the bytes from each line to the next. */
  readonly at: number;
  readonly line: number;
  readonly aFrom: number;
  readonly aCount: number;
  readonly bFrom: number;
  readonly bCount: number;
}

/** A workspace that holds the training rows. */
export interface Points<Name extends string = never>
  extends Workspace<typeof grnnKernels.plain, Name | 'tile' | 'given'> {
  readonly count: number;
  /** The count, padded. `given` has two lists of this length: the rows' masses, and their moments (mass x target). */
  readonly height: number;
  readonly training: Panels;
  /** What the targets were divided by. */
  readonly unit: number;
  /** Lays out other rows as the training rows are. */
  pack(design: Design, values: Float64Array): void;
  /** Writes the squared distances of a tile, good enough for `rate`. */
  measure(a: Panels, tile: Tile, rate: number): void;
}

// Products lose about 1e-16 of the longest squared length, which shows in a weight once rate x that length is large.
const MOST_FOR_PRODUCTS = 1e5;
const QUERIES_PER_TILE = 16;

/** The rate at which the log of a weight falls with squared distance: the weight halves at one spread. */
export function rateOf(spread: number): number {
  return Math.min(1e300, Math.max(1e-300, Math.LN2 / (spread * spread)));
}

function designOf(values: Float64Array, rowCount: number): Design {
  const read: Design['read'] = (column, out, offset) =>
    out.set(values.subarray(column * rowCount, (column + 1) * rowCount), offset);
  return { rowCount, width: values.length / rowCount, read };
}

/** A design's columns, end to end. */
export function valuesOf(design: Design): Float64Array {
  const values = new Float64Array(design.rowCount * design.width);
  for (let j = 0; j < design.width; j++) design.read(j, values, j * design.rowCount);
  return values;
}

// Dividing by a power of two rounds nothing.
function unitOf(values: Float64Array): number {
  const [least, greatest] = extent(values);
  return 2 ** Math.floor(Math.log2(Math.max(-least, greatest) || 1));
}

function packPanels(design: Design, center: Float64Array, values: Float64Array, norms?: Float64Array): void {
  const { rowCount, width } = design;
  const column = new Float64Array(rowCount);
  for (let j = 0; j < width; j++) {
    design.read(j, column, 0);
    if (norms) center[j] = mean(column);
    const shift = center[j];
    for (let row = 0; row < rowCount; row++) {
      const value = column[row] - shift;
      values[(row & ~3) * width + 4 * j + (row & 3)] = value;
      if (norms) norms[row] += value * value;
    }
  }
}

/** Opens a workspace with the rows, a tile, and any other arrays. */
export function openPoints<Name extends string>(
  { inputs, targets, weights }: GrnnRows,
  lengths: Readonly<Record<Name | 'tile', number>>,
): Points<Name> {
  const design = designOf(inputs, targets.length);
  const { rowCount: count, width } = design;
  const height = padded(count);
  const workspace = openWorkspace<typeof grnnKernels.plain, Name | 'tile' | 'given' | 'values' | 'norms'>(grnnKernels, {
    ...lengths,
    given: 2 * height,
    values: height * width,
    norms: height,
  });
  const { kernels } = workspace;
  const { given, values, norms } = workspace.arrays;
  const center = new Float64Array(width);
  packPanels(design, center, values, norms);
  const unit = unitOf(targets);
  const weightUnit = unitOf(weights);
  const longest = extent(norms)[1];
  for (let row = 0; row < count; row++) {
    given[row] = weights[row] / weightUnit;
    given[height + row] = given[row] * (targets[row] / unit);
  }
  const measure: Points['measure'] = (a, { at, line, aFrom, aCount, bFrom, bCount }, rate) => {
    const aAt = a.values.byteOffset + 8 * aFrom * width;
    const bAt = values.byteOffset + 8 * bFrom * width;
    if (rate * longest <= MOST_FOR_PRODUCTS) {
      const aNorms = a.norms.byteOffset + 8 * aFrom;
      const bNorms = norms.byteOffset + 8 * bFrom;
      kernels.distancesByProducts(at, line, aAt, aNorms, padded(aCount), bAt, bNorms, bCount, width);
    } else {
      kernels.distancesByDifferences(at, line, aAt, aCount, bAt, bCount, width);
    }
  };
  const pack: Points['pack'] = (rows, out) => packPanels(rows, center, out);
  return { ...workspace, count, height, training: { values, norms }, unit, pack, measure };
}

/**
 * Shows `visit` each query's squared distances to all the training rows, a few queries at a time. With a finite `rate`
 * a line may be off by a constant, which changes no prediction.
 */
export function visitDistances(
  rows: GrnnRows,
  queries: Design,
  rate: number,
  visit: (line: Float64Array, query: number, points: Points<'scratch'>) => void,
): void {
  const points = openPoints(rows, {
    tile: Math.min(QUERIES_PER_TILE, padded(queries.rowCount)) * padded(rows.targets.length),
    queries: padded(queries.rowCount) * queries.width,
    zeros: queries.rowCount,
    scratch: 2,
  });
  try {
    const { arrays, count, height } = points;
    points.pack(queries, arrays.queries);
    for (let from = 0; from < queries.rowCount; from += QUERIES_PER_TILE) {
      const lines = Math.min(QUERIES_PER_TILE, queries.rowCount - from);
      const tile = {
        at: arrays.tile.byteOffset,
        line: 8 * height,
        aFrom: from,
        aCount: lines,
        bFrom: 0,
        bCount: height,
      };
      points.measure({ values: arrays.queries, norms: arrays.zeros }, tile, rate);
      for (let i = 0; i < lines; i++) {
        visit(arrays.tile.subarray(i * height, (i + 1) * height).fill(Infinity, count), from + i, points);
      }
    }
  } finally {
    points.close();
  }
}
