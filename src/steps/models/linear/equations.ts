import { concatenate } from '../../../core/arrays.js';
import { type Classes, targetKind } from '../../../core/target.js';
import type { RowSpace } from '../row-space.js';
import type { Likelihood } from './likelihood.js';
import type { LinearState } from './linear-apply.js';
import { coefficientStarts } from './regression.js';

/** A fit's coefficients as a model keeps them: over the table's columns, and with the first class as the reference. */
export async function toEquations(
  coefficients: Float64Array,
  likelihood: Likelihood,
  target: Classes,
  space: RowSpace,
): Promise<Pick<LinearState, 'weights' | 'bias' | 'ordered'>> {
  const starts = coefficientStarts(likelihood, space.design.width);
  const parts = starts.slice(1).map((end, m) => coefficients.slice(starts[m], end));
  const equations =
    parts.length < target.classes.length
      ? parts
      : parts.slice(1).map((part) => part.map((value, j) => value - parts[0][j]));
  const slopes = equations.slice(0, likelihood.sloped).map((equation) => equation.slice(1));
  const weights = concatenate(await space.restore(slopes));
  const intercepts = Float64Array.from(equations, (equation) => equation[0]);
  if (targetKind(target) === 'binary') return { weights, bias: intercepts[0] };
  if (!target.ordered) return { weights, bias: intercepts };
  return { weights, bias: intercepts.map((added, m) => (m > 0 ? intercepts[0] + added : added)), ordered: true };
}
