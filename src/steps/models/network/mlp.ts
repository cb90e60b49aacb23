import { dot, mean } from '../../../core/arrays.js';
import { DxError } from '../../../core/errors.js';
import { deriveSeed } from '../../../core/random.js';
import { ALL_TARGETS, type Target } from '../../../core/target.js';
import type { Dataset } from '../../../data/dataset.js';
import { defineStep, type ModelFactory } from '../../../recipe/define-step.js';
import type { FitContext, ModelStep } from '../../../recipe/step.js';
import type { Scaling } from '../../preprocess/scale-apply.js';
import { chooseDecay, decayList, plannedDecayFits, withDesign } from '../decay-search.js';
import { type Design, scaledDesign } from '../design.js';
import { learnInputScaling } from '../input-scaling.js';
import { type MlpState, mlpPredictor, type TrainedNetwork } from './mlp-apply.js';
import { checkMlpOptions, type MlpOptions } from './mlp-options.js';
import { weightCount } from './network.js';
import { outputsFor } from './network-problem.js';
import { gradeScore } from './ordered-outputs.js';
import { trainingSpace, trainNetwork } from './train-network.js';

// From a weak prior to one that leaves little but a linear model, in steps of about three.
const AUTOMATIC_DECAYS = [0.1, 0.3, 1, 3, 10, 30];
// Ranking the decays takes less precision than the final fit.
const SEARCH_TOLERANCE = 2e-3;
const MOST_WEIGHTS = 4e7;

// What the outputs are to follow: the outcome, its grade's score, or each class against the rest.
function outputTargets({ classes, ordered, outcome }: Target): Float64Array[] {
  if (classes.length === 2) return [outcome];
  if (ordered) return [outcome.map((grade) => gradeScore(grade, classes.length))];
  return classes.map((_, index) => outcome.map((label) => Number(label === index)));
}

// From about this decay up, all weights 0 is a minimum, and the network would give every patient the same probability.
function collapsingDecay(
  { width, rowCount, read }: Design,
  target: Target,
  { activation, loss, trainer }: MlpOptions,
): number {
  const column = new Float64Array(rowCount);
  const residuals = outputTargets(target).map((values) => {
    const center = mean(values);
    return values.map((value) => value - center);
  });
  const squares = new Float64Array(residuals.length);
  for (let j = 0; j < width; j++) {
    read(j, column, 0);
    for (let k = 0; k < residuals.length; k++) squares[k] += dot(column, residuals[k]) ** 2;
  }
  const share = mean(target.outcome);
  const squaredSlope = target.classes.length === 2 ? 2 * share * (1 - share) : 2 / target.classes.length;
  const lossSlope = loss === 'squared' || trainer === 'lm' ? squaredSlope : 1;
  return Math.sqrt(Math.max(...squares)) * lossSlope * (activation === 'logsig' ? 0.25 : 1);
}

async function findDecay(
  data: Dataset,
  scaling: Scaling,
  options: MlpOptions,
  context: FitContext,
): ReturnType<typeof chooseDecay> {
  const decays = decayList(options.decay ?? 'auto', AUTOMATIC_DECAYS);
  if (decays.length === 1) return { decay: decays[0] };
  const { design } = await trainingSpace(
    scaledDesign('mlp', data.table, scaling),
    data.rowCount,
    options,
    context.signal,
  );
  const trial = (decay: number): ModelStep<'mlp', MlpState> =>
    mlp({ tolerance: SEARCH_TOLERANCE, ...options, decay, starts: 1, scale: false });
  const limit = typeof options.decay === 'object' ? Infinity : 0.7 * collapsingDecay(design, data, options);
  const usable = decays.filter((decay, index) => decay < limit || index === 0);
  context.progress(((decays.length - usable.length) * plannedDecayFits(decays)) / decays.length);
  return chooseDecay(usable, trial, withDesign(data, design), context);
}

async function trainStarts(
  data: Dataset,
  options: MlpOptions,
  starts: number,
  context: FitContext,
): Promise<TrainedNetwork[]> {
  const recipe = mlp({ ...options, starts: 1 });
  const tasks = Array.from({ length: starts }, (_, start) => ({
    recipe,
    seed: deriveSeed(context.seed, 'start', start),
    keepFitted: true,
  }));
  const results = await context.run(data, tasks);
  return results.flatMap(({ fitted }) => (fitted?.state as MlpState | undefined)?.networks ?? []);
}

/** A network with one hidden layer. With no options it scales its inputs and finds its own weight decay. */
export const mlp: ModelFactory<'mlp', MlpOptions, MlpState> = /* @__PURE__ */ defineStep({
  applier: mlpPredictor,
  description: 'a neural network with one hidden layer',
  checkOptions: (options: MlpOptions) => checkMlpOptions(options),
  usesOutcome: true,
  targets: ALL_TARGETS,
  plan: ({ decay = 'auto', starts = 1 }) => plannedDecayFits(decayList(decay, AUTOMATIC_DECAYS)) + starts,
  async fit(data, options, context) {
    const {
      hidden = 8,
      activation = 'tanh',
      starts = 1,
      loss = options.trainer === 'lm' ? 'squared' : 'crossEntropy',
    } = options;
    const scaling = learnInputScaling('mlp', data.table, options.scale);
    const architecture = { hidden, activation, ...outputsFor(data) };
    if (weightCount(scaling.columns.length, hidden, architecture.outputs) > MOST_WEIGHTS) {
      throw new DxError(
        'TOO_LARGE',
        `mlp: the network would have more than ${MOST_WEIGHTS} weights. Lower "hidden", or filter the columns.`,
        { option: 'hidden' },
      );
    }
    const { decay, decaySearch } = await findDecay(data, scaling, options, context);
    const networks =
      starts > 1
        ? await trainStarts(data, { ...options, decay }, starts, context)
        : [await trainNetwork(data, scaling, { ...architecture, loss, decay }, options, context)];
    const converged = networks.every(({ stoppedBy }) => stoppedBy !== 'epochs');
    if (!converged && options.tolerance !== 0) {
      const remedy = 'Raise "epochs" or "decay", or set "tolerance: 0" if a fixed count of epochs is meant.';
      context.warn('NOT_CONVERGED', `mlp ran out of epochs before it converged. ${remedy}`, { option: 'epochs' });
    }
    return { ...scaling, ...architecture, decay, decaySearch, networks, history: networks[0].history, converged };
  },
});
