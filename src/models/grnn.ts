import { dot, indexOfMax, indicesWhere, range, sum } from '../core/arrays.js';
import { aBoolean, aRecord, checkOptions, either, oneOf, positiveNumber, type Rule } from '../core/options.js';
import { pause, pauseIsDue } from '../core/pause.js';
import type { Dataset } from '../data/dataset.js';
import { refuseOneClass } from '../recipe/folds.js';
import { type FitContext, type ModelStep, makeStep, type StepDefinition } from '../recipe/step.js';
import { scaledDesign } from './design.js';
import { type GrnnState, grnnApplier } from './grnn-apply.js';
import { calibrate } from './grnn-calibration.js';
import { aSpread, type LeftOut, leaveOut, meanSquaredError, spreadList } from './grnn-leave-out.js';
import { type GrnnRows, valuesOf } from './grnn-points.js';
import { learnInputScaling } from './input-scaling.js';

/** Options of `grnn`. */
export interface GrnnOptions {
  /** The distance at which a row's weight halves, or a list to choose from. Default: a list that suits the data. */
  spread?: number | readonly number[];
  /** How much a row of each class counts. `balanced` gives the two classes the same total. Default: 1 and 1. */
  classWeights?: 'balanced' | { readonly positive: number; readonly negative: number };
  /** Calibrate the output on left-out rows. Default: true unless `spread` is given. */
  calibrate?: boolean;
  /** Standardise the inputs. Default true. */
  scale?: boolean;
}

const OWNER = 'grnn';

function aClassWeighting(): Rule {
  const test = (value: unknown): boolean =>
    aRecord().test(value) &&
    Object.keys(value as object)
      .sort()
      .join() === 'negative,positive' &&
    Object.values(value as object).every(positiveNumber().test);
  return either(oneOf('balanced'), { allowed: '{ positive, negative }, both above 0', test });
}

function rowWeights({ outcome, weights = outcome.map(() => 1) }: Dataset, { classWeights }: GrnnOptions): Float64Array {
  if (!classWeights) return weights.slice();
  const share = dot(weights, outcome) / sum(weights);
  const { positive, negative } =
    classWeights === 'balanced' ? { positive: 0.5 / share, negative: 0.5 / (1 - share) } : classWeights;
  return weights.map((weight, row) => weight * (outcome[row] ? positive : negative));
}

function unitsToLeaveOut({ group, rowCount }: Dataset, { warn }: FitContext): Int32Array {
  if (group?.some((unit) => unit !== group[0])) return group;
  if (group)
    warn('ONE_GROUP', `${OWNER} was given one group, so it left out single rows. Its spread may be too narrow.`);
  return range(rowCount);
}

async function withPauses(work: Generator<void, LeftOut>, signal?: AbortSignal): Promise<LeftOut> {
  try {
    for (let step = work.next(); ; step = work.next()) {
      if (step.done) return step.value;
      if (pauseIsDue()) await pause(signal);
    }
  } finally {
    work.return(undefined as never);
  }
}

function chooseSpread(
  rows: GrnnRows,
  { spreads, predictions }: LeftOut,
  calibrates: boolean,
): Pick<GrnnState, 'spread' | 'calibration' | 'spreadSearch' | 'searchScore'> {
  const trials = predictions.map((outputs) =>
    calibrates ? calibrate(rows, outputs) : { calibration: undefined, score: meanSquaredError(rows, outputs) },
  );
  const scores = Float64Array.from(trials, ({ score }) => score);
  const best = indexOfMax(scores.map((score) => -score));
  return {
    spread: spreads[best],
    calibration: trials[best].calibration,
    spreadSearch: { spreads, scores },
    searchScore: scores[best],
  };
}

/** Remembers the rows, and chooses a spread by leaving rows or groups out. */
export const grnnDefinition: StepDefinition<GrnnOptions, GrnnState> = {
  applier: grnnApplier,
  usesOutcome: true,
  async fit(all, options, context) {
    const kept = indicesWhere(all.rowCount, (row) => !all.weights || all.weights[row] > 0);
    const data = kept.length < all.rowCount ? all.take(kept) : all;
    refuseOneClass(`${OWNER}: the data`, data.outcome);
    const scaling = learnInputScaling(OWNER, data.table, options.scale);
    const inputs = valuesOf(scaledDesign(OWNER, data.table, scaling));
    const rows = { inputs, targets: data.outcome.slice(), weights: rowWeights(data, options) };
    const spreads = spreadList(options.spread);
    const calibrates = options.calibrate ?? !spreads;
    const remembered = { ...scaling, ...rows, rows: kept };
    if (spreads?.length === 1 && !calibrates) return { ...remembered, spread: spreads[0] };
    const leftOut = await withPauses(leaveOut(rows, unitsToLeaveOut(data, context), spreads), context.signal);
    return { ...remembered, ...chooseSpread(rows, leftOut, calibrates) };
  },
};

/**
 * A general regression neural network: the share of positives among the training rows, weighted by nearness.
 * The fitted model, and so its file, contains those rows.
 */
export function grnn(options: GrnnOptions = {}): ModelStep<'grnn', GrnnState> {
  const rules = { spread: aSpread(), classWeights: aClassWeighting(), calibrate: aBoolean(), scale: aBoolean() };
  const checked = checkOptions(OWNER, options, rules);
  const { classWeights } = checked;
  const copied = typeof classWeights === 'object' && { classWeights: Object.freeze({ ...classWeights }) };
  return makeStep('model', grnnDefinition, { ...checked, ...copied });
}
