import { DxError } from '../core/errors.js';
import { isList } from '../core/options.js';
import { pause } from '../core/pause.js';
import { show } from '../core/text.js';

/** Scores one candidate. Higher is better. */
export type Scorer<Candidate> = (candidate: Candidate) => number | Promise<number>;

/** Scores several candidates at once, and returns the scores in their order. */
export type BatchScorer<Candidate> = (candidates: Candidate[]) => ArrayLike<number> | Promise<ArrayLike<number>>;

async function scoreInTurn<Candidate>(
  one: Scorer<Candidate>,
  candidates: readonly Candidate[],
  signal?: AbortSignal,
): Promise<number[]> {
  const scores: number[] = [];
  for (const candidate of candidates) {
    scores.push(await one(candidate));
    await pause(signal);
  }
  return scores;
}

/**
 * A search's way to score, from whichever it was given: the option `name`, or its batch form. That function sees
 * copies, so it cannot disturb the search, and must give finite numbers.
 */
export function batchScorer<Candidate extends { slice(): Candidate }>(
  owner: string,
  name: string,
  { one, all, signal }: { one?: Scorer<Candidate>; all?: BatchScorer<Candidate>; signal?: AbortSignal },
): (candidates: readonly Candidate[]) => Promise<number[]> {
  if (!one === !all)
    throw new DxError('BAD_OPTION', `${owner} needs either "${name}" or "${name}All".`, { option: name });
  return async (candidates) => {
    await pause(signal);
    if (candidates.length === 0) return [];
    const copies = candidates.map((candidate) => candidate.slice());
    const scores = await (one ? scoreInTurn(one, copies, signal) : all?.(copies));
    signal?.throwIfAborted();
    if (!isList(scores) || scores.length !== candidates.length) {
      throw new DxError('BAD_SCORE', `${owner}: "${name}All" must return a list of ${candidates.length} scores.`, {
        option: `${name}All`,
      });
    }
    return Array.from(scores, (score, index) => {
      if (Number.isFinite(score)) return score;
      const given = show(Array.from(candidates[index] as unknown as ArrayLike<number>));
      throw new DxError('BAD_SCORE', `${owner}: the ${name} of ${given} must be a finite number, not ${show(score)}.`, {
        option: name,
      });
    });
  };
}
