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
  for (let i = 0; i < truth.length; i++) {
    const [label, score] = [truth[i], scores[i]];
    if (label !== 0 && label !== 1 && typeof label !== 'boolean') {
      throw new DxError(
        'BAD_DATA',
        `${owner}: the true class at index ${i} is ${show(label)}. Give 1 and 0, or booleans.`,
      );
    }
    if (typeof score !== 'number' || Number.isNaN(score)) {
      throw new DxError(
        'BAD_DATA',
        `${owner}: the score at index ${i} is ${show(score)}. Leave out rows with no score.`,
      );
    }
  }
  const asDoubles = (values: Truth): Float64Array =>
    values instanceof Float64Array ? values : new Float64Array(values as ArrayLike<number>);
  return [asDoubles(truth), asDoubles(scores)];
}
