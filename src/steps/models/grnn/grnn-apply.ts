import * as v from 'valibot';
import type { ModelApplier } from '../../../recipe/applier.js';
import { finiteNumbers } from '../../../recipe/state-schema.js';
import { type Scaling, scalingSchema } from '../../preprocess/scale-apply.js';
import { applyClassLines, type ClassLines, classLineEntries } from '../class-lines.js';
import { type Design, predictInChunks } from '../design.js';
import { type GrnnRows, rateOf, valuesOf, visitDistances } from './distances.js';

/** The spreads that were tried, and each one's loss on rows that were left out. */
export interface SpreadSearch {
  readonly spreads: Float64Array;
  readonly scores: Float64Array;
}

/** What `grnn` learnt: the training rows themselves, and a spread. */
export interface GrnnState extends Scaling, GrnnRows {
  /** The distance, in scaled inputs, at which a row's weight halves. */
  readonly spread: number;
  /** Each remembered row's index in the training data. Rows of weight 0 are not kept. */
  readonly rows: Int32Array;
  /** The line from the softened log odds of an output to the log odds of its class. */
  readonly calibration?: ClassLines;
  readonly spreadSearch?: SpreadSearch;
  /** The chosen spread's loss in the search. It flatters, and is no estimate of performance. */
  readonly searchScore?: number;
}

// A narrow kernel gives shares of exactly 0 and 1, whose log odds would be infinite.
const SOFTENING = 0.01;

/** Log odds that stay finite at 0 and 1. */
export function softLogOdds(share: number): number {
  return Math.log((share + SOFTENING) / (1 - share + SOFTENING));
}

/** Each query's mean of the targets, or share of each class, weighted by 2^(-distance² / spread²). */
export function predictGrnn(rows: GrnnRows, spread: number, queries: Design): Float64Array {
  const { outputs = 1 } = rows;
  const output = new Float64Array(queries.rowCount * outputs);
  visitDistances(rows, valuesOf(queries), rateOf(spread), (_, query, meanOf) => {
    for (let k = 0; k < outputs; k++) output[query * outputs + k] = meanOf(k);
  });
  return output;
}

/** Predicts the weighted share of each class among the training rows, calibrated if the fit was. */
export const grnnApplier: ModelApplier<'grnn', GrnnState> = {
  kind: 'grnn',
  schema: () =>
    scalingSchema<GrnnState>(
      {
        inputs: finiteNumbers(),
        targets: finiteNumbers(),
        weights: finiteNumbers(),
        rows: v.instance(Int32Array),
        spread: v.pipe(v.number(), v.gtValue(0)),
        calibration: v.optional(v.object(classLineEntries())),
        outputs: v.optional(v.pipe(v.number(), v.integer(), v.minValue(3))),
      },
      (state) =>
        state.inputs.length > 0 &&
        state.inputs.length === state.rows.length * state.columns.length &&
        [state.targets, state.weights].every(({ length }) => length === state.rows.length) &&
        (state.outputs ?? 1) <= state.rows.length &&
        state.weights.every((weight) => weight > 0),
    ),
  holdsTrainingRows: true,
  needs: ({ columns }) => columns,
  predict(state, table) {
    const { spread, calibration } = state;
    // Each chunk lays out the training rows anew, so it should be no smaller than they are.
    const predict = (design: Design): Float64Array => predictGrnn(state, spread, design);
    const shares = predictInChunks('grnn', table, state, predict, state.targets.length);
    return calibration ? applyClassLines(calibration, shares.map(softLogOdds)) : shares;
  },
};
