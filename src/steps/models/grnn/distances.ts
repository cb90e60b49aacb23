// A GRNN's training rows in kernel memory, and the distances to them.

import { extent, mean } from '../../../core/arrays.js';
import { classIndicator } from '../../../core/target.js';
import { grnnKernels } from '../../../kernels/grnn.js';
import { openWorkspace, padded, type Workspace } from '../../../kernels/workspace.js';
import type { Design } from '../design.js';

/** The rows that a GRNN remembers. */
export interface GrnnRows {
  /** The scaled inputs, column after column. */
  readonly inputs: Float64Array;
  readonly targets: Float64Array;
  /** With three or more classes, their count. A target is then a class's index. */
  readonly outputs?: number;
  /** How much each row counts; always above 0. */
  readonly weights: Float64Array;
}

/** A workspace that holds the training rows, and after them any queries. */
export interface Points<Name extends string> extends Workspace<typeof grnnKernels.plain, Name> {
  /** The count of training rows, padded. The queries are numbered from it. */
  readonly height: number;
  /** Writes at `out` a line of squared distances for each of some points. Both runs start at a multiple of four. */
  measure(out: number, lineBytes: number, from: number, count: number, otherFrom: number, otherCount: number): void;
}

// Products lose about 1e-16 of the longest squared length, which shows in a weight once rate x that length is large.
const MOST_FOR_PRODUCTS = 1e5;
const QUERIES_PER_TILE = 16;

/** The rate at which the log of a weight falls with squared distance: the weight halves at one spread. */
export function rateOf(spread: number): number {
  return Math.min(1e300, Math.max(1e-300, Math.LN2 / (spread * spread)));
}

/** A design's columns, end to end. */
export function valuesOf(design: Design): Float64Array {
  const values = new Float64Array(design.rowCount * design.width);
  for (let j = 0; j < design.width; j++) design.read(j, values, j * design.rowCount);
  return values;
}

/** What each output averages: the targets, or 1 for the rows of its class and 0 for the rest. */
export function responsesOf({ targets, outputs }: GrnnRows): Float64Array[] {
  if (!outputs) return [targets];
  return Array.from({ length: outputs }, (_, index) => classIndicator(targets, index));
}

// Writes a column into the kernels' panels, from the point `first` on. The norms, if given, gain its squares.
function pack(
  panels: Float64Array,
  width: number,
  j: number,
  first: number,
  column: Float64Array,
  center: number,
  norms?: Float64Array,
): void {
  for (let row = 0; row < column.length; row++) {
    const value = column[row] - center;
    panels[(first + (row & ~3)) * width + 4 * j + (row & 3)] = value;
    if (norms) norms[row] += value * value;
  }
}

/**
 * Opens a workspace with the rows, any queries, and arrays of some lengths. Distances are good enough for `rate`.
 * Where that is finite a query's may all be off by a constant, which changes no prediction.
 */
export function openPoints<Name extends string>(
  { inputs, targets: { length: count } }: GrnnRows,
  rate: number,
  lengths: Readonly<Record<Name, number>>,
  queries: Float64Array = new Float64Array(0),
): Points<Name> {
  const width = inputs.length / count;
  const queryCount = queries.length / width;
  const height = padded(count);
  const own = { panels: (height + padded(queryCount)) * width, norms: height + queryCount };
  const workspace = openWorkspace<typeof grnnKernels.plain, Name | keyof typeof own>(grnnKernels, {
    ...lengths,
    ...own,
  });
  const { kernels } = workspace;
  const { panels, norms } = workspace.arrays;
  for (let j = 0; j < width; j++) {
    const column = inputs.subarray(j * count, (j + 1) * count);
    const center = mean(column);
    pack(panels, width, j, 0, column, center, norms);
    pack(panels, width, j, height, queries.subarray(j * queryCount, (j + 1) * queryCount), center);
  }
  const byProducts = rate * extent(norms)[1] <= MOST_FOR_PRODUCTS;
  const measure: Points<Name>['measure'] = (out, line, from, lines, otherFrom, others) => {
    const a = panels.byteOffset + 8 * from * width;
    const b = panels.byteOffset + 8 * otherFrom * width;
    const normsAt = norms.byteOffset;
    if (byProducts)
      kernels.distancesByProducts(
        out,
        line,
        a,
        normsAt + 8 * from,
        padded(lines),
        b,
        normsAt + 8 * otherFrom,
        others,
        width,
      );
    else kernels.distancesByDifferences(out, line, a, lines, b, others, width);
  };
  return { ...workspace, height, measure };
}

/**
 * Shows `visit` each query's squared distances to all the training rows, and a function that gives an output's
 * weighted mean there. The queries are columns, end to end.
 */
export function visitDistances(
  rows: GrnnRows,
  queries: Float64Array,
  rate: number,
  visit: (line: Float64Array, query: number, meanOf: (output: number) => number) => void,
): void {
  const count = rows.targets.length;
  const queryCount = (queries.length * count) / rows.inputs.length;
  const responses = responsesOf(rows);
  const lengths = {
    tile: Math.min(QUERIES_PER_TILE, padded(queryCount)) * padded(count),
    masses: count,
    moments: responses.length * padded(count),
    scratch: 2,
  };
  const { kernels, arrays, height, measure, close } = openPoints(rows, rate, lengths, queries);
  try {
    const { tile, masses, moments, scratch } = arrays;
    const bytes = 8 * height;
    masses.set(rows.weights);
    for (const [k, response] of responses.entries())
      moments.set(
        response.map((y, row) => y * masses[row]),
        k * height,
      );
    for (let query = 0; query < queryCount; query++) {
      const place = query % QUERIES_PER_TILE;
      if (place === 0)
        measure(tile.byteOffset, bytes, height + query, Math.min(QUERIES_PER_TILE, queryCount - query), 0, height);
      const line = tile.subarray(place * height, (place + 1) * height).fill(Infinity, count);
      visit(line, query, (k) =>
        kernels.weightedMean(
          line.byteOffset,
          bytes,
          rate,
          masses.byteOffset,
          moments.byteOffset + k * bytes,
          scratch.byteOffset,
        ),
      );
    }
  } finally {
    close();
  }
}
