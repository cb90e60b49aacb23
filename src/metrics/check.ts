import { DxError } from '../core/errors.js';
import { aList, checkOption } from '../core/options.js';
import { show } from '../core/text.js';

/** True classes: 1 and 0, or booleans. */
export type Truth = ArrayLike<number | boolean>;

/** Refuses truths that are not binary and scores that are not numbers, and returns both as doubles. */
export function checkScores(owner: string, truth: Truth, scores: ArrayLike<number>): [Float64Array, Float64Array] {
  checkOption(owner, 'truth', truth, aList());
  checkOption(owner, 'scores', scores, aList());
  if (truth.length !== scores.length) {
    throw new DxError('BAD_DATA', `${owner}: there are ${truth.length} true classes but ${scores.length} scores.`);
  }
  if (truth.length === 0) throw new DxError('TOO_FEW_ROWS', `${owner}: there are no rows. Give at least one.`);
  for (let i = 0; i < truth.length; i++) {
    const label = truth[i];
    const score = scores[i];
    // One test for both classes, as a branch on the class itself is mispredicted half the time.
    if (typeof label === 'number' ? label * (1 - label) !== 0 : typeof label !== 'boolean') {
      throw new DxError(
        'BAD_DATA',
        `${owner}: the true class at index ${i} is ${show(label)}. Give 1 and 0, or booleans.`,
        { row: i },
      );
    }
    if (typeof score !== 'number' || Number.isNaN(score)) {
      throw new DxError(
        'BAD_DATA',
        `${owner}: the score at index ${i} is ${show(score)}. Leave out rows with no score.`,
        { row: i },
      );
    }
  }
  const asDoubles = (values: Truth): Float64Array =>
    values instanceof Float64Array ? values : new Float64Array(values as ArrayLike<number>);
  return [asDoubles(truth), asDoubles(scores)];
}

/** The same, for a figure that sets positive rows against negative ones. */
export function checkRanking(owner: string, truth: Truth, scores: ArrayLike<number>): [Float64Array, Float64Array] {
  const checked = checkScores(owner, truth, scores);
  if (checked[0].includes(0) && checked[0].includes(1)) return checked;
  throw new DxError('TOO_FEW_ROWS', `${owner} needs at least one positive and one negative row.`);
}

/** The same, for scores that must be probabilities. */
export function checkProbabilities(
  owner: string,
  truth: Truth,
  given: ArrayLike<number>,
): [Float64Array, Float64Array] {
  const checked = checkScores(owner, truth, given);
  const stray = checked[1].findIndex((value) => value < 0 || value > 1);
  if (stray < 0) return checked;
  throw new DxError(
    'BAD_DATA',
    `${owner}: the value at index ${stray} is ${given[stray]}. Give probabilities from 0 to 1.`,
    { row: stray },
  );
}
