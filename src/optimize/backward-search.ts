import { extent, indexOfMax, range } from '../core/arrays.js';
import { aFunction, aSignal, checkOption, checkOptions, nonNegativeNumber, wholeNumber } from '../core/options.js';
import { type BatchScorer, batchScorer, type Scorer } from './batch-scorer.js';

/** Options of `backwardSearch`. */
export interface BackwardSearchOptions {
  /** How many items there are. */
  count: number;
  /** Scores a subset, given as ascending indices. Higher is better. */
  score?: Scorer<number[]>;
  /** In place of `score`: scores many subsets at once, so that they can be spread over workers. */
  scoreAll?: BatchScorer<number[]>;
  /** The result is the smallest subset within this of the best score. Default 0. */
  tolerance?: number;
  signal?: AbortSignal;
}

/** The way down from all the items to one. */
export interface Elimination {
  /** The score at each size, from all the items down to one. */
  readonly history: readonly { readonly size: number; readonly score: number }[];
  /** Every item, in the order of its elimination. The last is the one that was left. */
  readonly eliminated: readonly number[];
}

/** What `backwardSearch` found. */
export interface BackwardSearchResult extends Elimination {
  /** The chosen subset, ascending. */
  readonly selected: readonly number[];
  /** Its score. It was picked for being high, so it is no estimate of performance. */
  readonly searchScore: number;
}

// Enough to keep every worker busy, without holding a whole round of a wide table in memory.
const SUBSETS_PER_BATCH = 256;

/** How many subsets a search over `count` items scores. */
export function subsetsScored(count: number): number {
  return (count * (count + 1)) / 2;
}

/** The smallest subset on the way down whose score is within `tolerance` of the best. */
export function smallestWithin({ history, eliminated }: Elimination, tolerance: number): BackwardSearchResult {
  const [, best] = extent(history.map(({ score }) => score));
  const round = history.findLastIndex(({ score }) => score >= best - tolerance);
  const selected = eliminated.slice(round).sort((a, b) => a - b);
  return { selected, searchScore: history[round].score, history, eliminated };
}

/** Backward elimination: drops the item that is least missed, again and again. A tie drops the later item. */
export async function backwardSearch(options: BackwardSearchOptions): Promise<BackwardSearchResult> {
  const owner = 'backwardSearch';
  const checked = checkOptions(owner, options, {
    count: wholeNumber(1),
    score: aFunction(),
    scoreAll: aFunction(),
    tolerance: nonNegativeNumber(),
    signal: aSignal(),
  });
  const { count, tolerance = 0, signal } = checked;
  checkOption(owner, 'count', count, wholeNumber(1));
  const scoreAll = batchScorer(owner, 'score', { one: checked.score, all: checked.scoreAll, signal });

  let kept = Array.from(range(count));
  const without = (item: number): number[] => kept.filter((other) => other !== item);
  const history = [{ size: count, score: (await scoreAll([kept]))[0] }];
  const eliminated: number[] = [];
  while (kept.length > 1) {
    const lastFirst = kept.toReversed();
    const scores: number[] = [];
    for (let from = 0; from < kept.length; from += SUBSETS_PER_BATCH) {
      scores.push(...(await scoreAll(lastFirst.slice(from, from + SUBSETS_PER_BATCH).map(without))));
    }
    const best = indexOfMax(scores);
    eliminated.push(lastFirst[best]);
    kept = without(lastFirst[best]);
    history.push({ size: kept.length, score: scores[best] });
  }
  return smallestWithin({ history, eliminated: [...eliminated, ...kept] }, tolerance);
}
