// A model's answer is a matrix with a row for each patient and a column for each class, stored row after row.
// Two classes need only the positive one's column, which keeps the common case a plain list of probabilities.
import { indexOfMax } from './arrays.js';
import type { Classes, Target } from './target.js';

/** Probabilities, row after row: the positive class's for two classes, and otherwise one for each class. */
export type Scores = Float64Array;

/** How many probabilities are stored for each row. */
export function scoreWidth({ classes }: Classes): number {
  return classes.length === 2 ? 1 : classes.length;
}

/** A copy of one class's column. */
export function classScores(target: Classes, scores: Scores, classIndex: number): Float64Array {
  const width = scoreWidth(target);
  if (width === 1) return classIndex === 1 ? scores.slice() : scores.map((probability) => 1 - probability);
  return new Float64Array(scores.length / width).map((_, row) => scores[row * width + classIndex]);
}

/** The probability that each row's own class was given. */
export function likelihoods(target: Target, scores: Scores): Float64Array {
  const width = scoreWidth(target);
  return width === 1
    ? target.outcome.map((label, row) => (label ? scores[row] : 1 - scores[row]))
    : target.outcome.map((label, row) => scores[row * width + label]);
}

/** Each row's predicted class: of two, the positive one from the threshold up; of more, the likeliest. */
export function predictedClasses(target: Classes, scores: Scores, threshold: number): Float64Array {
  const width = scoreWidth(target);
  if (width === 1) return scores.map((probability) => Number(probability >= threshold));
  return new Float64Array(scores.length / width).map((_, row) =>
    indexOfMax(scores.subarray(row * width, (row + 1) * width)),
  );
}
