// What the filters share: their options, and which of the judged columns they keep.
import { gather, gatherIntegers, indicesWhere } from '../../../core/arrays.js';
import { DxError, type Warn } from '../../../core/errors.js';
import { aFraction, numberThat, type Rules, wholeNumber } from '../../../core/options.js';
import { pause } from '../../../core/pause.js';
import { selectRank } from '../../../core/quantile.js';
import { show } from '../../../core/text.js';
import type { Table } from '../../../data/table.js';
import { type ColumnOptions, checkColumnOptions } from '../../../recipe/columns.js';
import { aPattern, type FilterOptions } from '../judged-columns.js';
import { selectionOf } from '../selection.js';
import type { Scorer } from './column-scores.js';
import type { FilterState } from './filter-apply.js';

/** How many columns to keep, best first. Ties go to the earlier column. */
export interface Quota {
  /** This share of the judged columns, rounded up. */
  fraction?: number;
  /** At most this many. */
  count?: number;
}

/** A quota, or a score to beat. */
export interface Cut extends Quota {
  /** Those whose score is above this. */
  above?: number;
}

const CELLS_BETWEEN_PAUSES = 2 ** 22;

/** The rules of a quota. */
export function quotaRules(): Rules<Quota> {
  return { fraction: aFraction(), count: wholeNumber(1) };
}

/** The rules of a cut. */
export function cutRules(): Rules<Cut> {
  return { ...quotaRules(), above: numberThat('a number') };
}

/** Checks a filter's options, of which only one may say how many to keep. */
export function checkFilterOptions<Options extends FilterOptions>(
  owner: string,
  given: Options,
  rules: Rules<Omit<Options, keyof FilterOptions>>,
): Options {
  const all = { ...rules, exceptMatching: aPattern() } as Rules<Omit<Options, keyof ColumnOptions>>;
  const options = checkColumnOptions(owner, given, all);
  const [first, second] = Object.keys(cutRules()).filter((name) => name in options);
  if (second)
    throw new DxError('BAD_OPTION', `${owner} takes ${show(first)} or ${show(second)}, not both.`, { option: second });
  return options;
}

/** Works through columns a few at a time, with pauses between. */
export async function inChunks(
  table: Table,
  positions: Int32Array,
  signal: AbortSignal | undefined,
  work: (positions: Int32Array, offset: number) => void,
): Promise<void> {
  if (table.rowCount === 0) throw new DxError('TOO_FEW_ROWS', 'A filter was given no rows to learn from.');
  const size = Math.ceil(CELLS_BETWEEN_PAUSES / table.rowCount);
  for (let offset = 0; offset < positions.length; offset += size) {
    work(positions.subarray(offset, offset + size), offset);
    await pause(signal);
  }
}

/** The score of each column. */
export async function scoreColumns(
  table: Table,
  positions: Int32Array,
  scorer: Scorer,
  signal?: AbortSignal,
): Promise<Float64Array> {
  const scores = new Float64Array(positions.length);
  await inChunks(table, positions, signal, (some, offset) => scorer(table, some, scores.subarray(offset)));
  return scores;
}

/** How many of `judged` columns a quota allows. */
export function quotaOf({ fraction = 1, count }: Quota, judged: number): number {
  // In doubles 0.07 x 100 is a little over 7.
  return count ?? Math.ceil(fraction * judged * (1 - 4 * Number.EPSILON));
}

/** The `count` indices among the candidates with the highest merit, in their order. */
export function keepBest(merit: Float64Array, candidates: Int32Array, count: number, onTie?: () => void): Int32Array {
  if (count >= candidates.length) return candidates;
  const values = gather(merit, candidates);
  const least = selectRank(values, values.length - count);
  let places = count;
  let tied = 0;
  for (let i = 0; i < values.length; i++) {
    if (values[i] > least) places--;
    else if (values[i] === least) tied++;
  }
  if (tied > places && places > Math.max(1, count / 2)) onTie?.();
  const isKept = (i: number): boolean =>
    merit[candidates[i]] > least || (merit[candidates[i]] === least && places-- > 0);
  return gatherIntegers(candidates, indicesWhere(candidates.length, isKept));
}

/** The judged columns, their scores, and the same turned so that higher is better. NaN is never kept. */
export interface Judgement {
  readonly table: Table;
  readonly positions: Int32Array;
  readonly scores: Float64Array;
  readonly merit: Float64Array;
}

/** Keeps the best of the columns that pass a test, up to a quota. */
export function keepColumns(
  owner: string,
  { table, positions, scores, merit }: Judgement,
  passing: Int32Array,
  quota: Quota,
  warn: Warn,
): FilterState {
  let kept = keepBest(merit, passing, quotaOf(quota, positions.length), () =>
    warn(
      'TIED_SCORES',
      `${owner} kept most columns by their order alone, as their scores tie. Use a score that tells them apart.`,
    ),
  );
  if (kept.length === 0 && positions.length > 0) {
    // A fold with no signal is a result to report, so the model after this must still have a column.
    const isAll = positions.length === table.names.length;
    if (isAll)
      kept = keepBest(
        merit,
        indicesWhere(merit.length, (i) => !Number.isNaN(merit[i])),
        1,
      );
    warn('NONE_PASSED', `No column passed ${owner}${kept.length > 0 ? ', so it kept the one that came closest' : ''}.`);
  }
  const selection = selectionOf(table, positions, gatherIntegers(positions, kept));
  return { ...selection, scores: gather(scores, kept), judged: positions.length };
}

/** Keeps the columns that make a cut. */
export function applyCut(owner: string, judgement: Judgement, cut: Cut, warn: Warn): FilterState {
  const { merit } = judgement;
  const { above = -Infinity } = cut;
  return keepColumns(
    owner,
    judgement,
    indicesWhere(merit.length, (i) => merit[i] > above),
    cut,
    warn,
  );
}
