import { indicesWhere, range } from '../../../core/arrays.js';
import { DxError } from '../../../core/errors.js';
import { aBoolean, checkOptions, either, nonNegativeNumber, oneOf } from '../../../core/options.js';
import { ALL_TARGETS } from '../../../core/target.js';
import { showList } from '../../../core/text.js';
import type { Dataset } from '../../../data/dataset.js';
import { defineStep, type ModelFactory } from '../../../recipe/define-step.js';
import { refuseAbsentClass } from '../../../recipe/folds.js';
import type { FitContext } from '../../../recipe/step.js';
import type { Scaling } from '../../preprocess/scale-apply.js';
import { aDecay, type Decay, type DecayChoice, decayList, plannedDecayFits } from '../decay-search.js';
import { scaledDesign } from '../design.js';
import { coefficientsAsGiven, learnInputScaling } from '../input-scaling.js';
import { asItIs, type RowSpace, toRowSpace } from '../row-space.js';
import { chooseRidge } from './choose-ridge.js';
import { hasSettled } from './contrast.js';
import { covarianceRoot, errorKindOf } from './covariance.js';
import { toEquations } from './equations.js';
import { fitByFirth } from './firth.js';
import { fitLasso, LASSO_FOLDS } from './lasso.js';
import { type Likelihood, likelihoodOf } from './likelihood.js';
import type { Maximum } from './logistic-newton.js';
import { logisticRegressionApplier } from './logistic-regression-apply.js';
import type { LogisticRegressionState } from './logistic-regression-state.js';
import { withoutReferenceLevels } from './reference-levels.js';
import { openRegression, type Regression, withRegression } from './regression.js';
import { fitRidge, type Sample } from './ridge.js';
import { reasonForNoTests, waldTests } from './wald-tests.js';

/** Options of `logisticRegression`. */
export interface LogisticRegressionOptions {
  /** The ridge penalty: -logLik + decay / 2 x the squared weights. Default 0, a plain fit; `auto` lets inner folds choose. */
  decay?: Decay;
  /**
   * The lasso penalty: -logLik + lasso x the absolute weights, which drops columns. It is glmnet's lambda times the
   * rows; `auto` lets five inner folds choose. With a `decay` as well, it is the elastic net. Default 0.
   */
  lasso?: number | 'auto';
  /** Firth's correction, which keeps estimates finite when the columns separate two classes. Default false. */
  firth?: boolean;
  /** Standardise the inputs, so that the penalty treats them alike. Default true. */
  scale?: boolean;
}

/** The data as the fit sees it. */
interface Prepared extends Sample {
  readonly target: Dataset;
  readonly scaling: Scaling;
  readonly space: RowSpace;
  readonly isWide: boolean;
}

const OWNER = 'logisticRegression';
const AUTOMATIC_DECAYS = [0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000];
const PENALISED = 'a penalty shrinks the estimates, so they have no p-values or intervals';

async function prepare(
  data: Dataset,
  scale: boolean,
  isPenalised: boolean,
  isWide: boolean,
  signal?: AbortSignal,
): Promise<Prepared> {
  // A tall fit is standardised even with `scale: false`, for its conditioning, and the penalty is converted instead.
  // A penalised fit with no columns is the limit of one with useless columns: the intercept alone.
  const scaling =
    isPenalised && data.table.names.length === 0
      ? { columns: [], center: new Float64Array(0), factor: new Float64Array(0) }
      : learnInputScaling(OWNER, data.table, scale || !isWide);
  const design = scaledDesign(OWNER, data.table, scaling);
  const space = isWide ? await toRowSpace(design, data.rowCount, signal) : asItIs(design);
  const units =
    scale || isWide ? new Float64Array(space.design.width).fill(1) : scaling.factor.map((factor) => factor || 1);
  return { design: space.design, target: data, units, scaling, space, isWide };
}

function warnOfTrouble(
  { drift, converged, rank, coefficients }: Maximum,
  prepared: Prepared,
  { warn }: FitContext,
): void {
  const { columns } = prepared.scaling;
  if (drift) {
    const size = columns.length + 1;
    const sets = prepared.target.ordered ? 1 : coefficients.length / size;
    const drifts = (j: number): boolean => range(sets).some((k) => !hasSettled([[k * size + 1 + j, 1]], drift));
    const lost = prepared.isWide ? columns : columns.filter((_, j) => drifts(j));
    const which = lost.length > 0 && lost.length < columns.length ? ` for ${showList(lost)}` : '';
    const canCorrect = prepared.target.classes.length === 2 && !prepared.isWide;
    const firth = canCorrect ? `${OWNER}({ firth: true }) for Firth's correction, or ` : '';
    warn(
      'SEPARATION',
      `${OWNER}: the columns separate the classes${which && ' in some rows'}, so no finite estimate exists${which} and the probabilities are too sure. Use ${firth}${OWNER}({ decay: 'auto' }).`,
      { option: canCorrect ? 'firth' : 'decay', ...(lost.length === 1 && { column: lost[0] }) },
    );
  } else if (!converged) {
    warn('NOT_CONVERGED', `${OWNER} did not converge. Raise "decay".`, { option: 'decay' });
  } else if (rank < coefficients.length) {
    const aliased = prepared.isWide ? [] : columns.filter((_, j) => coefficients[j + 1] === 0);
    const spare = withoutReferenceLevels(prepared.target.table, aliased);
    if (aliased.length > 0 && spare.length === 0) return;
    const which = spare.length > 0 ? ` (${showList(spare)})` : '';
    warn(
      'COLLINEAR',
      `${OWNER}: some columns are constant or follow from the others${which}. Their coefficients are 0, with no standard error.`,
      spare.length === 1 ? { column: spare[0] } : {},
    );
  }
}

// What only an unpenalised fit has: tests of its coefficients, and what a comparison of likelihoods needs.
function infer(
  state: LogisticRegressionState,
  { coefficients, drift, rank, logLik }: Maximum,
  regression: Regression,
  likelihood: Likelihood,
  { design, target: data }: Prepared,
): Partial<LogisticRegressionState> {
  const aliased = indicesWhere(design.width, (j) => rank < coefficients.length && coefficients[j + 1] === 0);
  const outcomeChecksum = data.outcome.reduce((total, label) => (31 * total + label + 1) % 1_000_003, 0);
  const summary = { aic: 2 * rank - 2 * logLik, parameters: rank, outcomeChecksum, aliased, drift };
  const noPValues = state.decaySearch ? 'the outcome was read to choose the penalty' : reasonForNoTests(data);
  if (noPValues) {
    const none = (): Float64Array => state.coefficients.map(() => NaN);
    return { ...summary, errors: errorKindOf(data), standardErrors: none(), z: none(), pValues: none(), noPValues };
  }
  const zeros = new Float64Array(coefficients.length);
  regression.solve(likelihood.curve, zeros, zeros);
  const uncertainty = { covarianceRoot: covarianceRoot(regression, likelihood, design, coefficients, data), drift };
  return Object.assign(summary, waldTests(state, state.coefficients, uncertainty, data));
}

async function stateOf(
  maximum: Maximum,
  likelihood: Likelihood,
  prepared: Prepared,
  choice: DecayChoice,
  context: FitContext,
): Promise<LogisticRegressionState> {
  warnOfTrouble(maximum, prepared, context);
  const equations = await toEquations(maximum.coefficients, likelihood, prepared.target, prepared.space);
  const linear = Object.assign(equations, prepared.scaling);
  const separated = maximum.drift !== undefined;
  return Object.assign(
    linear,
    { coefficients: coefficientsAsGiven(linear), logLik: maximum.logLik, separated },
    choice,
  );
}

async function fitSparse(
  prepared: Prepared,
  asked: number | 'auto',
  decay: number,
  context: FitContext,
): Promise<LogisticRegressionState> {
  const likelihood = likelihoodOf(prepared.target, true);
  const { maximum, ...choice } = await fitLasso(prepared, likelihood, asked, decay, context);
  const state = await stateOf(maximum, likelihood, prepared, { decay }, context);
  const { columns, weights } = state;
  const kept = new Set(indicesWhere(weights.length, (at) => weights[at] !== 0).map((at) => at % columns.length));
  return { ...state, ...choice, selected: columns.filter((_, j) => kept.has(j)), noPValues: PENALISED };
}

async function fitLogistic(
  data: Dataset,
  { decay: asked = 0, lasso, firth = false, scale = true }: LogisticRegressionOptions,
  context: FitContext,
): Promise<LogisticRegressionState> {
  const { signal } = context;
  if (data.classes.length > 2) refuseAbsentClass('The data', data);
  const decays = decayList(asked, AUTOMATIC_DECAYS);
  // A rotation would change the lasso, so it never works in the row space.
  if (lasso) return fitSparse(await prepare(data, scale, true, false), lasso, decays[0], context);
  const isRidge = !decays.includes(0);
  // A ridge step needs only products, so for it the row space pays once the columns are twice the rows.
  const isWide = data.table.names.length > (isRidge ? 2 : 1) * data.rowCount;
  const prepared = await prepare(data, scale, isRidge, isWide, signal);
  const choice = decays.length > 1 ? await chooseRidge(decays, prepared, context) : { decay: decays[0] };
  const likelihood = likelihoodOf(data, choice.decay > 0);
  return withRegression(openRegression(prepared.design, likelihood, choice.decay > 0), async (regression) => {
    const maximum = firth
      ? await fitByFirth(regression, likelihood, prepared.design, signal)
      : await fitRidge(regression, likelihood, prepared, choice.decay, { signal });
    const state = await stateOf(maximum, likelihood, prepared, choice, context);
    // Spreading a state this large takes as long as a small fit.
    if (choice.decay > 0) return Object.assign(state, { noPValues: PENALISED });
    if (isWide) return Object.assign(state, { noPValues: 'there are more columns than rows' });
    return Object.assign(state, infer(state, maximum, regression, likelihood, prepared), firth && { firth });
  });
}

function checkRegressionOptions(given: LogisticRegressionOptions): LogisticRegressionOptions {
  const options = checkOptions(OWNER, given, {
    decay: aDecay(),
    lasso: either(nonNegativeNumber(), oneOf('auto')),
    firth: aBoolean(),
    scale: aBoolean(),
  });
  const { decay = 0, lasso, firth } = options;
  if (firth && (decay || lasso)) {
    const message = `${OWNER}: Firth's correction is itself a penalty, so it takes no "decay" or "lasso". Use one or the other.`;
    throw new DxError('BAD_OPTION', message, { option: 'firth' });
  }
  if (lasso && typeof decay !== 'number') {
    const message = `${OWNER}: with "lasso", "decay" must be one number. To choose among several, use tune.`;
    throw new DxError('BAD_OPTION', message, { option: 'decay' });
  }
  return options;
}

function describeRegression({ decay, lasso, firth }: LogisticRegressionOptions): string {
  if (firth) return "logistic regression with Firth's correction";
  return lasso ? `logistic regression with ${decay ? 'an elastic-net' : 'a lasso'} penalty` : 'logistic regression';
}

/**
 * Logistic regression: plain, with standard errors and p-values, or penalised. It is multinomial on three or more
 * classes, and has proportional odds on ordered ones.
 */
export const logisticRegression: ModelFactory<
  'logisticRegression',
  LogisticRegressionOptions,
  LogisticRegressionState
> = /* @__PURE__ */ defineStep({
  applier: logisticRegressionApplier,
  description: describeRegression,
  checkOptions: checkRegressionOptions,
  usesOutcome: true,
  targets: ({ firth }: LogisticRegressionOptions) => (firth ? ['binary' as const] : ALL_TARGETS),
  plan: ({ decay = 0, lasso }) =>
    (lasso === 'auto' ? LASSO_FOLDS : plannedDecayFits(decayList(decay, AUTOMATIC_DECAYS))) + 1,
  fit: fitLogistic,
});
