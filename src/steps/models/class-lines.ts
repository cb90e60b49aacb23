// Platt's scaling for any count of classes: a line for each class against the rest, and then rows that add up to 1.
import * as v from 'valibot';
import { sum } from '../../core/arrays.js';
import { logistic } from '../../core/logistic.js';
import type { Scores } from '../../core/scores.js';
import { finiteNumber } from '../../recipe/state-schema.js';

/** New log odds = intercept + slope x old log odds. The line is the last class's: of two, the positive one's. */
export interface ClassLines {
  readonly intercept: number;
  readonly slope: number;
  /** With three or more classes, the lines of those before the last. */
  readonly others?: readonly ClassLines[];
}

/** The schema of those entries. */
export function classLineEntries(): v.ObjectEntries {
  const line = { intercept: finiteNumber(), slope: finiteNumber() };
  return { ...line, others: v.optional(v.pipe(v.array(v.object(line)), v.minLength(2))) };
}

/** Joins the lines of the columns of some scores. */
export function classLines(fitted: readonly ClassLines[]): ClassLines {
  const lines = fitted.map(({ intercept, slope }) => ({ intercept, slope }));
  return { ...lines[lines.length - 1], ...(lines.length > 1 && { others: lines.slice(0, -1) }) };
}

/** The probabilities that the lines make of each class's log odds. */
export function applyClassLines(last: ClassLines, logOdds: Float64Array): Scores {
  const lines = [...(last.others ?? []), last];
  const width = lines.length;
  const scores = logOdds.map((value, at) => logistic(lines[at % width].intercept + lines[at % width].slope * value));
  for (let start = 0; width > 1 && start < scores.length; start += width) {
    const total = sum(scores.subarray(start, start + width));
    for (let at = start; at < start + width; at++) scores[at] = total > 0 ? scores[at] / total : 1 / width;
  }
  return scores;
}
