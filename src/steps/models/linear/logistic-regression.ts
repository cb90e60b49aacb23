import { concatenate } from '../../../core/arrays.js';
import { aBoolean, checkOptions } from '../../../core/options.js';
import { normalCdf } from '../../../core/special/normal-cdf.js';
import { showList } from '../../../core/text.js';
import type { Dataset } from '../../../data/dataset.js';
import { defineStep, type ModelFactory } from '../../../recipe/define-step.js';
import type { FitContext, ModelStep } from '../../../recipe/step.js';
import type { Scaling } from '../../preprocess/scale-apply.js';
import { aDecay, chooseDecay, type Decay, decayList, plannedDecayFits, withDesign } from '../decay-search.js';
import { scaledDesign } from '../design.js';
import { coefficientsAsGiven, learnInputScaling } from '../input-scaling.js';
import { asItIs, toRowSpace } from '../row-space.js';
import { fitByNewton, type NewtonFit } from './logistic-newton.js';
import { type LogisticRegressionState, logisticRegressionApplier } from './logistic-regression-apply.js';

/** Options of `logisticRegression`. */
export interface LogisticRegressionOptions {
  /** The ridge penalty: -logLik + decay / 2 x the squared weights. Default 0, a plain fit; `auto` lets inner folds choose. */
  decay?: Decay;
  /** Standardise the inputs, so that the penalty treats them alike. Default true. */
  scale?: boolean;
}

const OWNER = 'logisticRegression';
const AUTOMATIC_DECAYS = [0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000];

// The combinations of the scaled coefficients that give the intercept and slopes in the columns' own units.
function* contrastsOf({ center, factor }: Scaling): Generator<Float64Array> {
  yield concatenate([[1], center.map((value, j) => -value * factor[j])]);
  for (let j = 0; j < factor.length; j++) yield new Float64Array(factor.length + 1).fill(factor[j], j + 1, j + 2);
}

function waldTests(
  coefficients: Float64Array,
  { variances, logLik, rank }: NewtonFit,
): Partial<LogisticRegressionState> {
  const standardErrors = coefficients.map((value, j) =>
    j > 0 && value === 0 && rank < coefficients.length ? NaN : Math.sqrt(variances[j]),
  );
  const z = coefficients.map((value, j) => value / standardErrors[j]);
  return { standardErrors, z, pValues: z.map((value) => 2 * normalCdf(-Math.abs(value))), aic: 2 * rank - 2 * logLik };
}

function warnOfTrouble(
  { separated, converged, rank, coefficients, variances }: NewtonFit,
  columns: readonly string[],
  { warn }: FitContext,
): void {
  if (separated) {
    const lost = columns.filter((_, j) => Number.isNaN(variances[j + 1]));
    const which = lost.length > 0 && lost.length < columns.length ? ` for ${showList(lost)}` : '';
    const remedy = `Use ${OWNER}({ decay: 'auto' }).`;
    warn(
      'SEPARATION',
      `${OWNER}: the columns separate the classes${which && ' in some rows'}, so no finite estimate exists${which} and the probabilities are too sure. ${remedy}`,
    );
  } else if (!converged) {
    warn('NOT_CONVERGED', `${OWNER} did not converge. Raise "decay".`);
  } else if (rank < coefficients.length) {
    warn(
      'COLLINEAR',
      `${OWNER}: some columns are constant or follow from the others. Their coefficients are 0, with no standard error.`,
    );
  }
}

async function fitLogistic(
  data: Dataset,
  options: LogisticRegressionOptions,
  context: FitContext,
): Promise<LogisticRegressionState> {
  const decays = decayList(options.decay ?? 0, AUTOMATIC_DECAYS);
  // A ridge step needs only products, so for it the row space pays once the columns are twice the rows.
  const isWide = data.table.names.length > (decays.includes(0) ? 1 : 2) * data.rowCount;
  // A tall fit is standardised even with `scale: false`, for its conditioning, and the penalty is converted instead.
  const scaling = learnInputScaling(OWNER, data.table, options.scale !== false || !isWide);
  const convertsPenalty = options.scale === false && !isWide;
  const design = scaledDesign(OWNER, data.table, scaling);
  const space = isWide ? await toRowSpace(design, data.rowCount, context.signal) : asItIs(design);
  const trial = (decay: number): ModelStep<typeof OWNER, LogisticRegressionState> =>
    logisticRegression({ decay, scale: false });
  const { decay, decaySearch } =
    decays.length > 1
      ? await chooseDecay(decays, trial, convertsPenalty ? data : withDesign(data, space.design), context)
      : { decay: decays[0], decaySearch: undefined };

  const penalty = new Float64Array(space.design.width + 1).fill(decay, 1);
  if (convertsPenalty)
    penalty.set(
      scaling.factor.map((factor) => decay * (factor * factor || 1)),
      1,
    );
  const isTestable = decay === 0 && !isWide;
  const examples = { design: space.design, outcome: data.outcome, weights: data.weights };
  const result = await fitByNewton(examples, penalty, isTestable ? contrastsOf(scaling) : [], context.signal);
  warnOfTrouble(result, scaling.columns, context);

  const bias = result.coefficients[0];
  const [weights] = await space.restore([result.coefficients.slice(1)]);
  const coefficients = coefficientsAsGiven(scaling, weights, bias);
  const { logLik, separated } = result;
  return {
    ...scaling,
    weights,
    bias,
    coefficients,
    logLik,
    separated,
    decay,
    decaySearch,
    ...(isTestable && waldTests(coefficients, result)),
  };
}

/** Logistic regression: plain, with standard errors and p-values, or with a ridge penalty. The baseline to beat. */
export const logisticRegression: ModelFactory<
  'logisticRegression',
  LogisticRegressionOptions,
  LogisticRegressionState
> = /* @__PURE__ */ defineStep({
  applier: logisticRegressionApplier,
  description: 'logistic regression',
  checkOptions: (options: LogisticRegressionOptions) =>
    checkOptions(OWNER, options, { decay: aDecay(), scale: aBoolean() }),
  usesOutcome: true,
  plan: ({ decay = 0 }) => plannedDecayFits(decayList(decay, AUTOMATIC_DECAYS)) + 1,
  fit: fitLogistic,
});
