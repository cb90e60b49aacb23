import * as v from 'valibot';
import { addScaled, gather } from '../../../core/arrays.js';
import { logistic, softmaxRows } from '../../../core/logistic.js';
import type { Scores } from '../../../core/scores.js';
import { findNames } from '../../../data/header.js';
import type { Table } from '../../../data/table.js';
import type { ModelApplier } from '../../../recipe/applier.js';
import { finiteNumber, finiteNumbers, names } from '../../../recipe/state-schema.js';
import { type Scaling, scalingSchema } from '../../preprocess/scale-apply.js';
import { scaledDesign } from '../design.js';

/**
 * A model whose log odds are `bias` plus `weights` times the scaled columns. With more than two classes there is an
 * equation for each class after the first: the log odds against the first or, if ordered, of that grade or a higher.
 */
export interface LinearState extends Scaling {
  /** One equation's weights after another's. Ordered classes share one set. */
  readonly weights: Float64Array;
  /** With more than two classes, one for each equation. */
  readonly bias: number | Float64Array;
  /** Whether the classes are grades with proportional odds. */
  readonly ordered?: boolean;
  /** The columns to which the lasso left a weight. */
  readonly selected?: readonly string[];
}

/** Each equation's bias. */
export function biasesOf({ bias }: Pick<LinearState, 'bias'>): Float64Array {
  return typeof bias === 'number' ? Float64Array.of(bias) : bias;
}

/** How many sets of weights a model has. */
export function weightSets(state: Pick<LinearState, 'bias' | 'ordered'>): number {
  return state.ordered ? 1 : biasesOf(state).length;
}

/** The probabilities of grades, where the log odds of being above grade m are a row's sum plus intercept m. */
export function gradeScores(sums: Float64Array, intercepts: ArrayLike<number>): Scores {
  const count = intercepts.length + 1;
  const scores = new Float64Array(sums.length * count);
  for (let row = 0; row < sums.length; row++) {
    for (let grade = 0; grade < count; grade++) {
      const below = grade > 0 ? intercepts[grade - 1] : Infinity;
      const above = grade < count - 1 ? intercepts[grade] : -Infinity;
      // As a product, the difference of two probabilities near 1 keeps its digits.
      scores[row * count + grade] =
        logistic(sums[row] + below) * logistic(-sums[row] - above) * -Math.expm1(above - below);
    }
  }
  return scores;
}

function usedColumns({ columns, selected }: LinearState): readonly string[] {
  return selected?.length ? selected : columns;
}

function weightedSums(owner: string, state: LinearState, table: Table, starts: Float64Array): Float64Array[] {
  const { columns, center, factor, weights } = state;
  const used = usedColumns(state);
  const positions = findNames(columns, used);
  const scaling = { columns: used, center: gather(center, positions), factor: gather(factor, positions) };
  const design = scaledDesign(owner, table, scaling);
  const sums = Array.from(starts, (start) => new Float64Array(table.rowCount).fill(start));
  const column = new Float64Array(table.rowCount);
  for (let j = 0; j < design.width; j++) {
    design.read(j, column, 0);
    for (let k = 0; k < sums.length; k++)
      addScaled(sums[k], sums[k], weights[k * columns.length + positions[j]], column);
  }
  return sums;
}

function predictLinear(owner: string, state: LinearState, table: Table): Scores {
  const biases = biasesOf(state);
  if (state.ordered) return gradeScores(weightedSums(owner, state, table, Float64Array.of(0))[0], biases);
  const sums = weightedSums(owner, state, table, biases);
  if (sums.length === 1) return sums[0].map(logistic);
  const count = sums.length + 1;
  const logits = new Float64Array(table.rowCount * count);
  for (let k = 1; k < count; k++)
    for (let row = 0; row < table.rowCount; row++) logits[row * count + k] = sums[k - 1][row];
  softmaxRows(logits, count);
  return logits;
}

/** The applier of a linear model. */
export function linearApplier<Kind extends string, State extends LinearState>(
  kind: Kind,
  own: Pick<ModelApplier<Kind, State>, 'sheets' | 'regression'> = {},
): ModelApplier<Kind, State> {
  return {
    kind,
    schema: () =>
      scalingSchema<State>(
        {
          weights: finiteNumbers(),
          bias: v.union([finiteNumber(), finiteNumbers()]),
          ordered: v.optional(v.boolean()),
          selected: v.optional(names()),
        },
        (state) =>
          state.weights.length === weightSets(state) * state.columns.length &&
          !findNames(state.columns, usedColumns(state)).includes(-1),
      ),
    needs: usedColumns,
    selected: ({ selected }) => selected,
    predict: (state, table) => predictLinear(kind, state, table),
    ...own,
  };
}
