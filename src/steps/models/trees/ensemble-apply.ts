// What a forest and boosted trees have in common once fitted: the stored trees, and the sum of their leaves.
import * as v from 'valibot';
import type { Warn } from '../../../core/errors.js';
import type { Table } from '../../../data/table.js';
import { treeScoringKernels } from '../../../kernels/tree-scoring.js';
import { asWholes } from '../../../kernels/wholes.js';
import { padded, withWorkspace } from '../../../kernels/workspace.js';
import type { StateSchema } from '../../../recipe/applier.js';
import { finiteNumbers, names, stateSchema } from '../../../recipe/state-schema.js';
import {
  type LevelScores,
  levelScoresSchema,
  readLevelScores,
  warnOfUnscoredLevels,
} from '../../encode/level-scores-apply.js';
import { inRowChunks } from '../row-chunks.js';

/** How a categorical column becomes an input of the trees. */
export interface CodedInput extends LevelScores {
  /** The index of the input. */
  readonly input: number;
  /** The score of any other level, and of a missing one. NaN counts as a missing value. */
  readonly otherwise: number;
}

/** Trees, and the inputs that they split. */
export interface Ensemble {
  /** The column behind each input. A categorical column may be behind several. */
  readonly columns: readonly string[];
  readonly coded: readonly CodedInput[];
  /** The cut points. Those of input j run from `starts[j]` up to `starts[j + 1]`. */
  readonly cuts: Float64Array;
  readonly starts: Int32Array;
  /**
   * The trees' nodes in preorder: 0 for a leaf, or 1 + 2 x the split + whether missing values go right. Splits are
   * numbered through the inputs: first the one between missing values and the rest, then one for each cut.
   */
  readonly nodes: Uint16Array | Uint32Array;
  /** `width` values for each leaf. */
  readonly leaves: Float32Array;
  readonly width: number;
}

/** The most cuts of one input, so that a bin, a missing value and the mark of a leaf all fit a byte. */
export const MOST_CUTS = 253;

const LEAF = 255;
// A block of rows stays in the cache while every tree passes over it.
const ROWS_PER_BLOCK = 512;
const BYTES_PER_CHUNK = 2 ** 22;

/** The trees as the scoring kernel takes them. */
interface Layout {
  readonly roots: Int32Array;
  readonly nodes: Int32Array;
  readonly values: Float64Array;
}

const layouts = /* @__PURE__ */ new WeakMap<Ensemble['nodes'], Layout>();

function layOut({ columns, starts, nodes: stored, leaves, width }: Ensemble): Layout {
  const tests = new Int32Array(starts[columns.length] + columns.length);
  for (let input = 0, split = 0; input < columns.length; input++)
    for (let cut = 0; cut <= starts[input + 1] - starts[input]; cut++) tests[split++] = (input << 9) | cut;
  const nodes = new Int32Array(2 * stored.length);
  const values = new Float64Array(width * stored.length);
  const roots: number[] = [];
  const waiting: number[] = [];
  let free = 0;
  let leaf = 0;
  for (let index = 0; index < stored.length; index++) {
    if (waiting.length === 0) {
      roots.push(8 * free);
      waiting.push(free++);
    }
    const node = waiting.pop() as number;
    const split = stored[index] - 1;
    if (split < 0) {
      nodes[2 * node] = LEAF;
      nodes[2 * node + 1] = 8 * node;
      for (let k = 0; k < width; k++) values[width * node + k] = leaves[leaf++];
    } else {
      nodes[2 * node] = tests[split >> 1] | ((split & 1) << 8);
      nodes[2 * node + 1] = 8 * free;
      waiting.push(free + 1, free);
      free += 2;
    }
  }
  return { roots: Int32Array.from(roots), nodes, values };
}

function sumChunk(ensemble: Ensemble, layout: Layout, table: Table): Float64Array {
  const { columns, starts, width } = ensemble;
  const { rowCount } = table;
  const stride = 2 * columns.length;
  const lengths = {
    roots: layout.roots.length,
    nodes: layout.nodes.length / 2,
    values: layout.values.length,
    cuts: ensemble.cuts.length,
    column: rowCount,
    bytes: (padded(rowCount) * stride) / 8 + 1,
    out: padded(rowCount) * width,
  };
  const positions = table.positions(columns);
  const coded = new Map(ensemble.coded.map((coding) => [coding.input, coding]));
  return withWorkspace(treeScoringKernels, lengths, (kernels, { roots, nodes, values, cuts, column, bytes, out }) => {
    asWholes(roots).set(layout.roots);
    asWholes(nodes).set(layout.nodes);
    values.set(layout.values);
    cuts.set(ensemble.cuts);
    positions.forEach((position, input) => {
      const coding = coded.get(input);
      if (coding) readLevelScores(coding, table, position, coding.otherwise, column);
      else table.readNumbers(position, column);
      const firstCut = cuts.byteOffset + 8 * starts[input];
      const count = starts[input + 1] - starts[input];
      kernels.binInput(bytes.byteOffset + 2 * input, stride, column.byteOffset, rowCount, firstCut, count);
    });
    for (let row = 0; row < rowCount; row += ROWS_PER_BLOCK) {
      kernels.scoreRows(
        out.byteOffset + 8 * width * row,
        width,
        bytes.byteOffset + stride * row,
        stride,
        Math.min(ROWS_PER_BLOCK, rowCount - row),
        roots.byteOffset,
        roots.length,
        nodes.byteOffset,
        values.byteOffset,
      );
    }
    return out.slice(0, rowCount * width);
  });
}

/** Each row's `width` sums of its leaves, row after row, and the count of trees. */
export function sumLeaves(ensemble: Ensemble, table: Table, warn: Warn): { sums: Float64Array; trees: number } {
  warnOfUnscoredLevels(ensembleLevels(ensemble), table, warn);
  const layout = layouts.get(ensemble.nodes) ?? layOut(ensemble);
  layouts.set(ensemble.nodes, layout);
  const chunk = Math.max(ROWS_PER_BLOCK, Math.floor(BYTES_PER_CHUNK / (2 * ensemble.columns.length + 8)));
  const sums = inRowChunks(table, chunk, (rows) => sumChunk(ensemble, layout, rows));
  return { sums, trees: layout.roots.length };
}

function isWhole({ columns, coded, cuts, starts, nodes, leaves, width }: Ensemble): boolean {
  const mostNode = 2 * (cuts.length + columns.length);
  let open = 0;
  let leafCount = 0;
  for (const node of nodes) {
    if (node > mostNode) return false;
    open = (open || 1) + (node === 0 ? -1 : 1);
    leafCount += Number(node === 0);
  }
  const sizeFits = (end: number, j: number): boolean =>
    j === 0 ? end === 0 : end >= starts[j - 1] && end <= starts[j - 1] + MOST_CUTS;
  return (
    open === 0 &&
    leaves.length === width * leafCount &&
    leaves.every(Number.isFinite) &&
    starts.length === columns.length + 1 &&
    starts.every(sizeFits) &&
    starts[columns.length] === cuts.length &&
    coded.every(({ input }) => input in columns)
  );
}

/** The schema of a state that is an ensemble with further entries. */
export function ensembleSchema<State extends Ensemble>(
  entries: v.ObjectEntries,
  sizesAgree: (state: State) => boolean,
): StateSchema {
  const coding = { input: v.number(), otherwise: v.union([v.number(), v.nan()]) };
  return stateSchema<State>(
    {
      columns: names(),
      coded: v.array(levelScoresSchema(coding)),
      cuts: finiteNumbers(),
      starts: v.instance(Int32Array),
      nodes: v.union([v.instance(Uint16Array), v.instance(Uint32Array)]),
      leaves: v.instance(Float32Array),
      width: v.pipe(v.number(), v.integer(), v.minValue(1)),
      ...entries,
    },
    (state) => state.nodes.length > 0 && isWhole(state) && sizesAgree(state),
  );
}

/** The columns that the trees split. */
export function ensembleColumns({ columns }: Ensemble): string[] {
  return [...new Set(columns)];
}

/** The levels that the trees know, by column. */
export function ensembleLevels({ columns, coded }: Ensemble): [string, readonly string[]][] {
  return [...new Map(coded.map(({ input, levels }) => [columns[input], levels]))];
}
