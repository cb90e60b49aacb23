import { indexOfMax, indicesWhere, range } from '../../../core/arrays.js';
import { aBoolean, checkOptions } from '../../../core/options.js';
import { pause, pauseIsDue } from '../../../core/pause.js';
import type { Dataset } from '../../../data/dataset.js';
import { defineStep, type ModelFactory } from '../../../recipe/define-step.js';
import { refuseAbsentClass } from '../../../recipe/folds.js';
import type { FitContext } from '../../../recipe/step.js';
import { scaledDesign } from '../design.js';
import { learnInputScaling } from '../input-scaling.js';
import { type GrnnState, grnnApplier } from './grnn-apply.js';
import { calibrate } from './grnn-calibration.js';
import { aSpread, type LeftOut, leaveOut, meanSquaredError, spreadList } from './grnn-leave-out.js';
import { type GrnnRows, valuesOf } from './grnn-points.js';

/** Options of `grnn`. */
export interface GrnnOptions {
  /** The distance at which a row's weight halves, or a list to choose from. Default: a list that suits the data. */
  spread?: number | readonly number[];
  /** Calibrate the output on left-out rows. Default: true unless `spread` is given. */
  calibrate?: boolean;
  /** Standardise the inputs. Default true. */
  scale?: boolean;
}

const OWNER = 'grnn';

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

/**
 * A general regression neural network: the share of positives among the training rows, weighted by nearness.
 * The fitted model, and so its file, contains those rows.
 */
export const grnn: ModelFactory<'grnn', GrnnOptions, GrnnState> = /* @__PURE__ */ defineStep({
  applier: grnnApplier,
  description: 'a general regression neural network',
  checkOptions(options: GrnnOptions) {
    const rules = { spread: aSpread(), calibrate: aBoolean(), scale: aBoolean() };
    return checkOptions(OWNER, options, rules);
  },
  usesOutcome: true,
  async fit(all, options, context) {
    const kept = indicesWhere(all.rowCount, (row) => !all.weights || all.weights[row] > 0);
    const data = kept.length < all.rowCount ? all.take(kept) : all;
    refuseAbsentClass(`${OWNER}: the data`, data);
    const scaling = learnInputScaling(OWNER, data.table, options.scale);
    const inputs = valuesOf(scaledDesign(OWNER, data.table, scaling));
    const rows = { inputs, targets: data.outcome.slice(), weights: data.weights?.slice() ?? data.outcome.map(() => 1) };
    const spreads = spreadList(options.spread);
    const calibrates = options.calibrate ?? !spreads;
    const remembered = { ...scaling, ...rows, rows: kept };
    if (spreads?.length === 1 && !calibrates) return { ...remembered, spread: spreads[0] };
    const leftOut = await withPauses(leaveOut(rows, unitsToLeaveOut(data, context), spreads), context.signal);
    return { ...remembered, ...chooseSpread(rows, leftOut, calibrates) };
  },
});
