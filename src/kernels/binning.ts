// The byte that stands for a value in a tree: 0 for a missing one, and otherwise 1 + the count of cuts below it.
import { read } from './lanes.js';

/** The bin of a value among `count` rising cuts. */
export function binOf(value: f64, cuts: i32, count: i32): i32 {
  let below = 0;
  // The span halves whatever the value is, so the search has no branch to mispredict.
  for (let span = count + 1; span > 1; span -= span >> 1) {
    const half = span >> 1;
    below += half & -(read(cuts + 8 * (below + half - 1)) < value ? 1 : 0);
  }
  return value < Infinity ? below + 1 : 0;
}
