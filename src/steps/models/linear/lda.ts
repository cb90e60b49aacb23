import { aBoolean, aShare, checkOptions, either, listOf, numberThat, oneOf } from '../../../core/options.js';
import { defineStep, type ModelFactory } from '../../../recipe/define-step.js';
import { scaledDesign } from '../design.js';
import { coefficientsAsGiven, learnInputScaling } from '../input-scaling.js';
import { toRowSpace } from '../row-space.js';
import { type LdaState, ldaApplier } from './lda-apply.js';
import { classTotals, findDiscriminant } from './lda-direction.js';

/** Options of `lda`. */
export interface LdaOptions {
  /** The prior probabilities of the negative and the positive class. Default: their shares of the training rows. */
  priors?: 'equal' | readonly [number, number];
  /**
   * Shrinks the covariance towards a sphere, from 0 to 1; `auto` is Ledoit and Wolf's rule. Default 0, or `auto` where
   * the columns are too many for the rows.
   */
  shrinkage?: number | 'auto';
  /** Standardise the inputs, so that shrinkage treats them alike. Default true. */
  scale?: boolean;
}

/** Linear discriminant analysis: two normal classes with one covariance. It accepts collinear and wide data. */
export const lda: ModelFactory<'lda', LdaOptions, LdaState> = /* @__PURE__ */ defineStep({
  applier: ldaApplier,
  description: 'linear discriminant analysis',
  checkOptions(options: LdaOptions) {
    const twoShares = {
      allowed: 'two shares that sum to 1, the negative class first',
      test: (value: unknown) =>
        Array.isArray(value) &&
        value.length === 2 &&
        listOf(aShare()).test(value) &&
        Math.abs(value[0] + value[1] - 1) < 1e-6,
    };
    const checked = checkOptions('lda', options, {
      priors: either(oneOf('equal'), twoShares),
      shrinkage: either(
        oneOf('auto'),
        numberThat('a number from 0 to 1', (value) => value >= 0 && value <= 1),
      ),
      scale: aBoolean(),
    });
    return checked;
  },
  usesOutcome: true,
  async fit(data, options, { signal, warn }) {
    const scaling = learnInputScaling('lda', data.table, options.scale);
    const width = scaling.columns.length;
    const space = await toRowSpace(scaledDesign('lda', data.table, scaling), data.rowCount, signal);
    const examples = { design: space.design, outcome: data.outcome, weights: data.weights };
    const asked = options.shrinkage ?? (width > data.rowCount - 2 ? 'auto' : 0);
    const { direction, shrinkage, degenerate, ...found } = await findDiscriminant(examples, width, asked, signal);
    if (degenerate) {
      const cause = 'some combination of the columns differs between the classes and is constant within each';
      warn('SEPARATION', `lda: ${cause}, so the covariance was shrunk. Check that no column gives the outcome away.`);
    }
    const [negative, positive] = options.priors === 'equal' ? [1, 1] : (options.priors ?? classTotals(data));
    const [weights] = await space.restore([direction]);
    const bias = found.bias + Math.log(positive / negative);
    const priors = [negative / (negative + positive), positive / (negative + positive)] as const;
    return { ...scaling, weights, bias, coefficients: coefficientsAsGiven(scaling, weights, bias), priors, shrinkage };
  },
});
