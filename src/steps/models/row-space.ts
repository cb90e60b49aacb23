// With more columns than rows, the rows span a small subspace. Weight decay, and every trainer but Rprop, is unchanged
// by a rotation, so a model can be trained on the rows' coordinates in that subspace and its weights mapped back.
// If X X' = L L', those coordinates are the rows of L, and a direction v among them is X' inverse(L') v.
import { gather, indicesWhere } from '../../core/arrays.js';
import { pause, pauseIsDue } from '../../core/pause.js';
import { algebraKernels } from '../../kernels/algebra.js';
import { type Algebra, addOuterProducts, DEPENDENT_BELOW } from '../../kernels/matrix.js';
import { openWorkspace, padded } from '../../kernels/workspace.js';
import type { Design } from './design.js';

/** A design in the coordinates of its own rows. */
export interface RowSpace {
  readonly design: Design;
  /** Maps weight vectors over those coordinates to weight vectors over the original columns. */
  restore(directions: readonly Float64Array[]): Promise<Float64Array[]>;
  /** The other way: the coordinates of the part of each weight vector that the rows can see. */
  project(directions: readonly Float64Array[]): Promise<Float64Array[]>;
}

const COLUMNS_PER_BLOCK = 64;
const BLOCK_BYTES = 8 * COLUMNS_PER_BLOCK;

/** What is done with each block of columns, and at the end. */
interface Pass<Result> {
  visit(from: number, count: number): void;
  finish(): Result;
}

// Passes the design through kernel memory a block of columns at a time.
async function streamColumns<Name extends string, Result>(
  design: Design,
  lengths: Record<Name, number>,
  signal: AbortSignal | undefined,
  job: (kernels: Algebra, arrays: Record<Name | 'block', Float64Array>) => Pass<Result>,
): Promise<Result> {
  const height = padded(design.rowCount);
  const { kernels, arrays, close } = openWorkspace<Algebra, Name | 'block'>(algebraKernels, {
    ...lengths,
    block: COLUMNS_PER_BLOCK * height,
  });
  try {
    const { visit, finish } = job(kernels, arrays);
    for (let from = 0; from < design.width; from += COLUMNS_PER_BLOCK) {
      const count = Math.min(COLUMNS_PER_BLOCK, design.width - from);
      for (let j = 0; j < count; j++) design.read(from + j, arrays.block, j * height);
      visit(from, count);
      if (pauseIsDue()) await pause(signal);
    }
    return finish();
  } finally {
    close();
  }
}

/** The Cholesky factor of the first `spanning` rows' inner products, and its columns that are not zero. */
interface Factor {
  readonly design: Design;
  readonly spanning: number;
  readonly lower: Float64Array;
  readonly kept: Int32Array;
  readonly signal: AbortSignal | undefined;
}

async function factorRows(design: Design, spanning: number, signal: AbortSignal | undefined): Promise<Factor> {
  const height = padded(design.rowCount);
  const lengths = { gram: spanning * height, scratch: height };
  const lower = await streamColumns(design, lengths, signal, (kernels, { gram, scratch, block }) => ({
    visit: (_, count) => addOuterProducts(kernels, gram, spanning, block, count, height),
    finish() {
      kernels.cholesky(gram.byteOffset, spanning, 8 * height, DEPENDENT_BELOW, scratch.byteOffset);
      return gram.slice();
    },
  }));
  return { design, spanning, lower, kept: indicesWhere(spanning, (j) => lower[j * height + j] > 0), signal };
}

// Streams the design past the factor. Each direction has a column of `byRow`, and a block's worth of `byColumn`.
function streamDirections(
  { design, lower, signal }: Factor,
  count: number,
  job: (
    kernels: Algebra,
    arrays: Record<'factor' | 'byRow' | 'byColumn' | 'block', Float64Array>,
    bytes: number,
  ) => Pass<Float64Array[]>,
): Promise<Float64Array[]> {
  const height = padded(design.rowCount);
  const lengths = { factor: lower.length, byRow: count * height, byColumn: count * COLUMNS_PER_BLOCK };
  return streamColumns(design, lengths, signal, (kernels, arrays) => {
    arrays.factor.set(lower);
    return job(kernels, arrays, 8 * height);
  });
}

function restore(rows: Factor, directions: readonly Float64Array[]): Promise<Float64Array[]> {
  const { design, spanning, kept } = rows;
  const count = directions.length;
  return streamDirections(rows, count, (kernels, { factor, byRow, byColumn, block }, bytes) => {
    directions.forEach((direction, d) => {
      for (let k = 0; k < kept.length; k++) byRow[(d * bytes) / 8 + kept[k]] = direction[k];
      kernels.solveUpper(factor.byteOffset, spanning, bytes, byRow.byteOffset + d * bytes);
    });
    const restored = directions.map(() => new Float64Array(design.width));
    const visit = (from: number, columns: number): void => {
      const out = byColumn.fill(0).byteOffset;
      kernels.addDots(out, BLOCK_BYTES, byRow.byteOffset, bytes, count, block.byteOffset, bytes, columns, bytes);
      for (let d = 0; d < count; d++) {
        for (let j = 0; j < columns; j++) restored[d][from + j] = byColumn[d * COLUMNS_PER_BLOCK + j];
      }
    };
    return { visit, finish: () => restored };
  });
}

// The coordinates v that give each row the same sum as the weights w do: L v = X w.
function project(rows: Factor, directions: readonly Float64Array[]): Promise<Float64Array[]> {
  const count = directions.length;
  return streamDirections(rows, count, (kernels, { factor, byRow, byColumn, block }, bytes) => {
    const sumsAt = byRow.byteOffset;
    const weightsAt = byColumn.byteOffset;
    const visit = (from: number, columns: number): void => {
      for (let d = 0; d < count; d++) byColumn.set(directions[d].subarray(from, from + columns), d * COLUMNS_PER_BLOCK);
      kernels.addCombinations(sumsAt, bytes, count, weightsAt, BLOCK_BYTES, 8, block.byteOffset, bytes, columns, bytes);
    };
    const solve = (_: Float64Array, d: number): Float64Array => {
      kernels.solveLower(factor.byteOffset, rows.spanning, bytes, sumsAt + d * bytes);
      return gather(byRow.subarray((d * bytes) / 8), rows.kept);
    };
    return { visit, finish: () => directions.map(solve) };
  });
}

/** The design in the space of its first `spanning` rows; later rows are projected on it. A tall design is left as it is. */
export async function toRowSpace(design: Design, spanning: number, signal?: AbortSignal): Promise<RowSpace> {
  if (design.width <= spanning) return asItIs(design);
  const factor = await factorRows(design, spanning, signal);
  const { lower, kept } = factor;
  const rowCount = design.rowCount;
  const height = padded(design.rowCount);
  const read = (column: number, out: Float64Array, offset: number): void =>
    out.set(lower.subarray(kept[column] * height, kept[column] * height + rowCount), offset);
  return {
    design: { rowCount, width: kept.length, read },
    restore: (directions) => restore(factor, directions),
    project: (directions) => project(factor, directions),
  };
}

/** A design in its own columns, for training that a rotation would change. */
export function asItIs(design: Design): RowSpace {
  const same = async (directions: readonly Float64Array[]): Promise<Float64Array[]> => [...directions];
  return { design, restore: same, project: same };
}
