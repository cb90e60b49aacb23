import { concatenate, extent, mean, range, variance } from '../../../core/arrays.js';
import { checkOptions, either, listOf, oneOf, positiveNumber, wholeNumber } from '../../../core/options.js';
import { selectRank } from '../../../core/quantile.js';
import { deriveSeed } from '../../../core/random.js';
import { ALL_TARGETS, targetKind } from '../../../core/target.js';
import type { Dataset } from '../../../data/dataset.js';
import type { Table } from '../../../data/table.js';
import { visitColumns } from '../../../recipe/columns.js';
import { defineStep, type ModelFactory } from '../../../recipe/define-step.js';
import type { FitContext } from '../../../recipe/step.js';
import type { Scaling } from '../../preprocess/scale-apply.js';
import { type Decay, decayList, plannedDecayFits } from '../decay-search.js';
import { type Design, refuseText, scaledDesign } from '../design.js';
import { chooseRidge } from '../linear/choose-ridge.js';
import { toEquations } from '../linear/equations.js';
import { likelihoodOf } from '../linear/likelihood.js';
import { biasesOf } from '../linear/linear-apply.js';
import { openRegression, withRegression } from '../linear/regression.js';
import { fitRidge, type Sample } from '../linear/ridge.js';
import { asItIs } from '../row-space.js';
import { type FourierBasis, featureCount, featureHeight, MOST_FREQUENCIES, withFeatures } from './fourier-features.js';
import { type FourierRidgeState, fourierRidgeApplier } from './fourier-ridge-apply.js';

/** Options of `fourierRidge`. */
export interface FourierRidgeOptions {
  /** The ridge penalty. Its inverse is the prior variance of the log odds. Default `auto`: inner folds choose. */
  decay?: Decay;
  /** The count of random frequencies. Default 8 for each column, from 48 to 256, and fewer on very long tables. */
  frequencies?: number;
  /** The kernel's width, as a share of the rows' root mean square distance from their centre. Default 0.7. */
  bandwidth?: number;
}

const OWNER = 'fourierRidge';
const AUTOMATIC_DECAYS = [0.01, 0.05, 0.25, 1, 5];
// This share of the prior variance goes to the columns themselves, as most risks are close to linear.
const LINEAR_SHARE = 0.3;
// The random waves are themselves an approximation, so more digits would be wasted.
const TOLERANCE = 0.1;
const MOST_WAVE_CELLS = 2 ** 23;
const WINSORISED_SHARE = 0.02;
// The scaled distance between the two values of an indicator. Standardising would make a rare level an outlier.
const INDICATOR_GAP = 1.5;

// The mean and deviation once the extremes are pulled in. Both are found on values from 0 to 1, where no square overflows.
function robustScale(values: Float64Array): { center: number; factor: number; spread: number } {
  const [least, greatest] = extent(values);
  if (!(greatest > least)) return { center: 0, factor: 0, spread: 0 };
  const isIndicator = values.every((value) => value === least || value === greatest);
  const outer = isIndicator ? 0 : Math.floor(WINSORISED_SHARE * values.length);
  const inner = [selectRank(values, outer), selectRank(values, values.length - 1 - outer)];
  const [low, high] = inner[1] > inner[0] ? inner : [least, greatest];
  for (let row = 0; row < values.length; row++)
    values[row] = Math.min(1, Math.max(0, (values[row] - low) / (high - low)));
  const deviation = Math.sqrt(variance(values));
  const stretch = isIndicator ? INDICATOR_GAP : 1 / deviation;
  return { center: low + mean(values) * (high - low), factor: stretch / (high - low), spread: stretch * deviation };
}

function learnScaling(table: Table): Scaling & { radius: number } {
  // With no columns it fits the intercept alone, as any ridge regression does.
  if (table.names.length > 0) refuseText(OWNER, table);
  const center = new Float64Array(table.names.length);
  const factor = center.slice();
  let squares = 0;
  visitColumns(table, range(center.length), (values, j) => {
    const found = robustScale(values);
    // Left at 0 for a column with a gap, which reading the design then refuses.
    if (!Number.isFinite(found.factor + found.center)) return;
    center[j] = found.center;
    factor[j] = found.factor;
    squares += found.spread ** 2;
  });
  return { columns: table.names, center, factor, radius: Math.sqrt(squares) || 1 };
}

function featureDesign(basis: FourierBasis, table: Table): Design {
  const { rowCount } = table;
  const height = featureHeight(rowCount);
  const width = featureCount(basis);
  const values = new Float64Array(height * width);
  withFeatures(basis, scaledDesign(OWNER, table, basis), {}, (visitFeatures) =>
    visitFeatures((block, first, count) => values.set(block.subarray(0, count * height), first * height)),
  );
  const read: Design['read'] = (column, out, offset) =>
    out.set(values.subarray(column * height, column * height + rowCount), offset);
  return { rowCount, width, read };
}

async function fitWeights(
  sample: Sample,
  decay: number,
  signal: AbortSignal | undefined,
): Promise<Pick<FourierRidgeState, 'weights' | 'intercepts'>> {
  const { design, target } = sample;
  const likelihood = likelihoodOf(target, true);
  const { coefficients } = await withRegression(openRegression(design, likelihood, true), (regression) =>
    fitRidge(regression, likelihood, sample, decay, { signal, tolerance: TOLERANCE }),
  );
  const equations = await toEquations(coefficients, likelihood, target, asItIs(design));
  // The first of unordered classes is the reference, with an equation of zeros.
  const zeros = Number(targetKind(target) === 'multiclass');
  return {
    weights: Float32Array.from(concatenate([new Float64Array(zeros * design.width), equations.weights])),
    intercepts: concatenate([new Float64Array(zeros), biasesOf(equations)]),
  };
}

async function fitFourierRidge(
  data: Dataset,
  options: FourierRidgeOptions,
  context: FitContext,
): Promise<FourierRidgeState> {
  const { radius, ...scaling } = learnScaling(data.table);
  const width = scaling.columns.length;
  const affordable = Math.floor(MOST_WAVE_CELLS / (2 * data.rowCount));
  const { frequencies = Math.max(48, Math.min(256, 8 * width, affordable)), bandwidth = 0.7 } = options;
  const basis = { ...scaling, seed: deriveSeed(context.seed, 'waves'), frequencies, bandwidth: bandwidth * radius };
  // A feature's penalty is the square of its unit, so these are the inverses of the prior deviations.
  const units = new Float64Array(featureCount(basis))
    .fill(Math.sqrt(frequencies / (1 - LINEAR_SHARE)))
    .fill(radius / Math.sqrt(LINEAR_SHARE), 0, width);
  const sample = { design: featureDesign(basis, data.table), target: data, units };
  const decays = decayList(options.decay ?? 'auto', AUTOMATIC_DECAYS);
  const choice = decays.length > 1 ? await chooseRidge(decays, sample, context) : { decay: decays[0] };
  return { ...basis, ...(await fitWeights(sample, choice.decay, context.signal)), ...choice };
}

/**
 * Ridge logistic regression on random Fourier features, which approximates a Gaussian kernel machine. It finds smooth
 * curves and interactions, and unlike `grnn` it stores no patient.
 */
export const fourierRidge: ModelFactory<'fourierRidge', FourierRidgeOptions, FourierRidgeState> =
  /* @__PURE__ */ defineStep({
    applier: fourierRidgeApplier,
    description: 'ridge logistic regression on random Fourier features (a Gaussian kernel)',
    checkOptions: (options: FourierRidgeOptions) =>
      checkOptions(OWNER, options, {
        decay: either(positiveNumber(), listOf(positiveNumber(), 1), oneOf('auto')),
        frequencies: wholeNumber(1, MOST_FREQUENCIES),
        bandwidth: positiveNumber(),
      }),
    usesOutcome: true,
    targets: ALL_TARGETS,
    plan: ({ decay = 'auto' }) => plannedDecayFits(decayList(decay, AUTOMATIC_DECAYS)) + 1,
    fit: fitFourierRidge,
  });
