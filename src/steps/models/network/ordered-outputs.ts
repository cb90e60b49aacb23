// Ordered classes share one direction in the hidden layer: the logit of grade k is k x a score + a bias of its own, so
// each grade's log odds against the one below rise with the same score (the adjacent-categories model).
// That is a softmax whose output weights are tied.
import type { Architecture } from './network.js';

/** Evenly spaced scores for the grades, with a sum of 0 and a length of 1. */
export function gradeScore(grade: number, grades: number): number {
  return (grade - (grades - 1) / 2) * Math.sqrt(12 / (grades * (grades * grades - 1)));
}

/** Projects a network's weights, or derivatives by them, onto those that are tied. They lie `stride` numbers apart. */
export function tieToOrder(values: Float64Array, { hidden, outputs = 1 }: Architecture, stride = 1): void {
  const step = (hidden + 1) * stride;
  const first = values.length - outputs * step;
  for (let at = first; at < first + hidden * stride; at++) {
    let shared = 0;
    for (let k = 0; k < outputs; k++) shared += gradeScore(k, outputs) * values[at + k * step];
    for (let k = 0; k < outputs; k++) values[at + k * step] = gradeScore(k, outputs) * shared;
  }
}
