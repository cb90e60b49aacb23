import * as v from 'valibot';
import type { TransformApplier } from '../../recipe/applier.js';
import { sourcesOf } from '../../recipe/columns.js';
import { finiteNumbers, names, stateSchema } from '../../recipe/state-schema.js';

/** What `splines` learnt. */
export interface SplinesState {
  /** The columns that were given a curve. */
  readonly columns: readonly string[];
  /** Each one's knots, rising. */
  readonly knots: readonly Float64Array[];
}

/** The names of the columns that each column gains: `age'`, `age''` and so on, two fewer than its knots. */
export function splineNames({ columns, knots }: SplinesState): string[][] {
  return columns.map((name, i) => Array.from(knots[i].subarray(2), (_, term) => name + "'".repeat(term + 1)));
}

/**
 * A curved term of a restricted cubic spline, counting from 0 (Harrell, Regression Modeling Strategies). It is 0
 * below its own knot and straight beyond the last, and is divided by the knots' squared span to be in the units of x.
 */
export function splineTerm(knots: Float64Array, term: number, x: number): number {
  const last = knots[knots.length - 1];
  const span = last - knots[0];
  const own = (last - knots[term]) / span;
  const next = (last - knots[knots.length - 2]) / span;
  const beyond = (x - last) / span;
  // The cubes cancel past the last knot, where taking their difference would lose every digit of a far value.
  if (beyond > 0) return span * own * (own - next) * (own + next + 3 * beyond);
  const first = Math.max(0, (x - knots[term]) / span);
  const second = Math.max(0, beyond + next);
  return span * (first * first * first - (second * second * second * own) / next);
}

/** Adds the curved terms of each column. */
export const splinesApplier: TransformApplier<'splines', SplinesState> = {
  kind: 'splines',
  schema: () =>
    stateSchema<SplinesState>(
      { columns: names(), knots: v.array(finiteNumbers()) },
      ({ columns, knots }) =>
        knots.length === columns.length &&
        knots.every((list) => list.length >= 3 && list.every((knot, k) => k === 0 || knot > list[k - 1])),
    ),
  needs: (state, wanted) => sourcesOf(state.columns, splineNames(state), wanted),
  formula(state, output) {
    const outputs = splineNames(state);
    const i = outputs.findIndex((added) => added.includes(output));
    return i < 0 ? output : { column: state.columns[i], knots: state.knots[i], term: outputs[i].indexOf(output) };
  },
  apply(state, table) {
    const height = table.rowCount;
    const outputs = splineNames(state).map((added, i) => (table.has(state.columns[i]) ? added : []));
    const values = new Float64Array(height * outputs.flat().length);
    let at = 0;
    outputs.forEach((added, i) => {
      if (added.length === 0) return;
      const column = table.numbers(state.columns[i]);
      for (let term = 0; term < added.length; term++) {
        for (let row = 0; row < height; row++) {
          const value = splineTerm(state.knots[i], term, column[row]);
          // A table holds no infinity.
          values[at++] = Math.min(value, Number.MAX_VALUE);
        }
      }
    });
    return table.withBlock(outputs.flat(), { kind: 'numeric', values, height });
  },
};
