import * as v from 'valibot';
import type { TransformApplier } from '../../recipe/applier.js';
import { rewriteColumns, sameNames } from '../../recipe/columns.js';
import { finiteNumbers, names, stateSchema } from '../../recipe/state-schema.js';

/** What `rankTransform` learnt: a rising broken line for each column. */
export interface RankTransformState {
  readonly columns: readonly string[];
  /** The lines' knots, column after column: smoothed training values, and what each becomes. */
  readonly values: Float64Array;
  readonly ranks: Float64Array;
  /** Column j has the knots from `starts[j]` up to `starts[j + 1]`. */
  readonly starts: Int32Array;
  /** Absent in a format 1 file, whose knots are the training values themselves. */
  readonly smoothed?: boolean;
}

function interpolate({ values, ranks }: RankTransformState, first: number, last: number, value: number): number {
  if (Number.isNaN(value) || last < first) return NaN;
  if (value <= values[first]) return ranks[first];
  if (value >= values[last]) return ranks[last];
  let below = first;
  // Arithmetic in place of a branch, which would be mispredicted half the time.
  for (let span = last - first; span > 1; span -= span >> 1)
    below += (span >> 1) & -Number(values[below + (span >> 1)] <= value);
  const share = (value - values[below]) / (values[below + 1] - values[below]);
  return ranks[below] + share * (ranks[below + 1] - ranks[below]);
}

/** Replaces values by their place among the training values. */
export const rankTransformApplier: TransformApplier<'rankTransform', RankTransformState> = {
  kind: 'rankTransform',
  schema: () =>
    stateSchema<RankTransformState>(
      { columns: names(), values: finiteNumbers(), ranks: finiteNumbers(), starts: v.instance(Int32Array) },
      ({ columns, values, ranks, starts }) =>
        ranks.length === values.length &&
        starts.length === columns.length + 1 &&
        starts.every((start, j) => start >= (starts[j - 1] ?? 0) && start <= values.length),
    ),
  needs: sameNames,
  discloses: ({ smoothed }) => (smoothed ? undefined : "patients' exact values, from a format 1 file. Fit it again"),
  apply: (state, table) =>
    rewriteColumns(table, state.columns, (column, j) => {
      const first = state.starts[j];
      const last = state.starts[j + 1] - 1;
      for (let row = 0; row < column.length; row++) column[row] = interpolate(state, first, last, column[row]);
    }),
};
