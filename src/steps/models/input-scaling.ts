import { concatenate, dot, range } from '../../core/arrays.js';
import type { Table } from '../../data/table.js';
import { learnRangeScaling } from '../preprocess/range-scale.js';
import type { Scaling } from '../preprocess/scale-apply.js';
import { learnStandardScaling } from '../preprocess/standardize.js';
import { refuseText } from './design.js';
import { biasesOf, type LinearState } from './linear/linear-apply.js';

/** The scaling that a model gives all its inputs: to mean 0 and deviation 1, to the range -1 to 1, or none. */
export function learnInputScaling(owner: string, table: Table, scale: boolean | 'range' = true): Scaling {
  refuseText(owner, table);
  const width = table.names.length;
  if (scale === 'range') return learnRangeScaling(table, range(width), 2);
  if (scale) return learnStandardScaling(table, range(width));
  return { columns: table.names, center: new Float64Array(width), factor: new Float64Array(width).fill(1) };
}

/** A linear model over scaled columns, as each equation's intercept and then its slopes in the columns' own units. */
export function coefficientsAsGiven(state: LinearState): Float64Array {
  const { center, factor, weights } = state;
  const equations = Array.from(biasesOf(state), (bias, k) => {
    const first = state.ordered ? 0 : k * factor.length;
    const slopes = factor.map((stretch, j) => weights[first + j] * stretch);
    return [[bias - dot(slopes, center)], slopes];
  });
  return concatenate(equations.flat());
}
