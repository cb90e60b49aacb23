import { concatenate, sum } from '../../../core/arrays.js';
import { DxError } from '../../../core/errors.js';
import { aBoolean, aShare, checkOptions, either, listOf, numberThat, oneOf } from '../../../core/options.js';
import { ALL_TARGETS } from '../../../core/target.js';
import type { Dataset } from '../../../data/dataset.js';
import { defineStep, type ModelFactory } from '../../../recipe/define-step.js';
import { scaledDesign } from '../design.js';
import { coefficientsAsGiven, learnInputScaling } from '../input-scaling.js';
import { toRowSpace } from '../row-space.js';
import { type LdaState, ldaApplier } from './lda-apply.js';
import { findDiscriminant } from './lda-direction.js';
import { classTotals } from './likelihood.js';

/** Options of `lda`. */
export interface LdaOptions {
  /** The classes' prior probabilities, in the order of `classes` (of two, the negative first). Default: their shares of the training rows. */
  priors?: 'equal' | readonly number[];
  /**
   * Shrinks the covariance towards a sphere, from 0 to 1; `auto` is Ledoit and Wolf's rule. Default 0, or `auto` where
   * the columns are too many for the rows.
   */
  shrinkage?: number | 'auto';
  /** Standardise the inputs, so that shrinkage treats them alike. Default true. */
  scale?: boolean;
}

function priorsOf({ priors }: LdaOptions, data: Dataset): readonly number[] {
  if (priors === undefined) return classTotals(data);
  if (priors === 'equal') return data.classes.map(() => 1);
  if (priors.length === data.classes.length) return priors;
  const message = `lda: "priors" has ${priors.length} shares for ${data.classes.length} classes. Give one for each.`;
  throw new DxError('BAD_OPTION', message, { option: 'priors' });
}

/** Linear discriminant analysis: normal classes with one covariance. It accepts collinear and wide data, and ignores any order of the classes. */
export const lda: ModelFactory<'lda', LdaOptions, LdaState> = /* @__PURE__ */ defineStep({
  applier: ldaApplier,
  description: 'linear discriminant analysis',
  checkOptions(options: LdaOptions) {
    const shares = {
      allowed: 'a share for each class, the negative one first, that sum to 1',
      test: (value: unknown) => listOf(aShare(), 2).test(value) && Math.abs(sum(value as number[]) - 1) < 1e-6,
    };
    return checkOptions('lda', options, {
      priors: either(oneOf('equal'), shares),
      shrinkage: either(
        oneOf('auto'),
        numberThat('a number from 0 to 1', (value) => value >= 0 && value <= 1),
      ),
      scale: aBoolean(),
    });
  },
  usesOutcome: true,
  targets: ALL_TARGETS,
  async fit(data, options, { signal, warn }) {
    const priors = priorsOf(options, data);
    const scaling = learnInputScaling('lda', data.table, options.scale);
    const width = scaling.columns.length;
    const space = await toRowSpace(scaledDesign('lda', data.table, scaling), data.rowCount, signal);
    const asked = options.shrinkage ?? (width > data.rowCount - priors.length ? 'auto' : 0);
    const { directions, biases, shrinkage, degenerate } = await findDiscriminant(
      space.design,
      data,
      width,
      asked,
      signal,
    );
    if (degenerate) {
      const cause = 'some combination of the columns differs between the classes and is constant within each';
      warn('SEPARATION', `lda: ${cause}, so the covariance was shrunk. Check that no column gives the outcome away.`);
    }
    const weights = concatenate(await space.restore(directions));
    const bias = Float64Array.from(biases, (value, k) => value + Math.log(priors[k + 1] / priors[0]));
    const linear = { ...scaling, weights, bias: bias.length > 1 ? bias : bias[0] };
    const shares = priors.map((prior) => prior / sum(priors));
    return { ...linear, coefficients: coefficientsAsGiven(linear), priors: shares, shrinkage };
  },
});
