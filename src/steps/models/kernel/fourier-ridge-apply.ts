import * as v from 'valibot';
import type { ModelApplier } from '../../../recipe/applier.js';
import { finiteNumbers } from '../../../recipe/state-schema.js';
import { scalingSchema } from '../../preprocess/scale-apply.js';
import type { DecayChoice } from '../decay-search.js';
import { type Design, scaledDesign } from '../design.js';
import { scoresFromSums, suitsIntercepts } from '../log-odds.js';
import { inRowChunks } from '../row-chunks.js';
import { type FourierBasis, featureCount, featureHeight, MOST_FREQUENCIES, withFeatures } from './fourier-features.js';

/** What `fourierRidge` learnt. It holds no training row: the features come from the seed. */
export interface FourierRidgeState extends FourierBasis, DecayChoice {
  /** A weight for each scaled column, then each cosine and sine. Classes with no order have a set each. */
  readonly weights: Float32Array;
  /** Added to the weighted sums: for each class, or with one set of weights, for being above each class. */
  readonly intercepts: Float64Array;
}

// So many rows of a block of waves stay in the cache. The count is no power of two, which would crowd its sets.
const ROWS_PER_CHUNK = 504;

function weightedSums(state: FourierRidgeState, design: Design, sets: number): Float64Array {
  const height = featureHeight(design.rowCount);
  const bytes = 8 * height;
  const lengths = { sums: sets * height, weights: state.weights.length };
  return withFeatures(state, design, lengths, (visitFeatures, kernels, { sums, weights }) => {
    weights.set(state.weights);
    const setBytes = 8 * featureCount(state);
    visitFeatures(({ byteOffset }, first, count) => {
      const weightsAt = weights.byteOffset + 8 * first;
      kernels.addCombinations(sums.byteOffset, bytes, sets, weightsAt, setBytes, 8, byteOffset, bytes, count, bytes);
    });
    const byRow = new Float64Array(sets * design.rowCount);
    for (let row = 0; row < design.rowCount; row++)
      for (let k = 0; k < sets; k++) byRow[row * sets + k] = sums[k * height + row];
    return byRow;
  });
}

/** Draws the waves again from the seed, and weighs them. */
export const fourierRidgeApplier: ModelApplier<'fourierRidge', FourierRidgeState> = {
  kind: 'fourierRidge',
  schema: () =>
    scalingSchema<FourierRidgeState>(
      {
        seed: v.union([v.string(), v.number()]),
        frequencies: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MOST_FREQUENCIES)),
        bandwidth: v.pipe(v.number(), v.gtValue(0)),
        weights: v.instance(Float32Array),
        intercepts: finiteNumbers(),
      },
      (state) =>
        state.weights.every(Number.isFinite) &&
        suitsIntercepts(state.weights.length / featureCount(state), state.intercepts),
    ),
  needs: ({ columns }) => columns,
  predict(state, table) {
    const sets = state.weights.length / featureCount(state);
    const sums = inRowChunks(table, ROWS_PER_CHUNK, (rows) =>
      weightedSums(state, scaledDesign('fourierRidge', rows, state), sets),
    );
    return scoresFromSums(sums, sets, state.intercepts);
  },
};
