import { indicesWhere, range } from '../../../core/arrays.js';
import { aBoolean, checkOptions } from '../../../core/options.js';
import { pause, pauseIsDue } from '../../../core/pause.js';
import { ALL_TARGETS } from '../../../core/target.js';
import type { Dataset } from '../../../data/dataset.js';
import { defineStep, type ModelFactory } from '../../../recipe/define-step.js';
import { refuseAbsentClass } from '../../../recipe/folds.js';
import type { FitContext } from '../../../recipe/step.js';
import { scaledDesign } from '../design.js';
import { learnInputScaling } from '../input-scaling.js';
import { valuesOf } from './distances.js';
import { type GrnnState, grnnApplier } from './grnn-apply.js';
import { aSpread, type SpreadChoice, searchSpreads } from './spread-search.js';

/** Options of `grnn`. */
export interface GrnnOptions extends Pick<SpreadChoice, 'spread'> {
  /** Calibrate the output on left-out rows. Default: true unless `spread` is given. */
  calibrate?: boolean;
  /** Standardise the inputs. Default true. */
  scale?: boolean;
}

const OWNER = 'grnn';

function unitsToLeaveOut({ group, rowCount }: Dataset, { warn }: FitContext): Int32Array {
  if (group?.some((unit) => unit !== group[0])) return group;
  if (group)
    warn('ONE_GROUP', `${OWNER} was given one group, so it left out single rows. Its spread may be too narrow.`, {
      option: 'group',
    });
  return range(rowCount);
}

async function withPauses<Result>(work: Generator<void, Result>, signal?: AbortSignal): Promise<Result> {
  try {
    for (let step = work.next(); ; step = work.next()) {
      if (step.done) return step.value;
      if (pauseIsDue()) await pause(signal);
    }
  } finally {
    work.return(undefined as never);
  }
}

/**
 * A general regression neural network: the share of each class among the training rows, weighted by nearness.
 * The fitted model, and so its file, contains those rows.
 */
export const grnn: ModelFactory<'grnn', GrnnOptions, GrnnState> = /* @__PURE__ */ defineStep({
  applier: grnnApplier,
  description: 'a general regression neural network',
  checkOptions: (options: GrnnOptions) =>
    checkOptions(OWNER, options, { spread: aSpread(), calibrate: aBoolean(), scale: aBoolean() }),
  targets: ALL_TARGETS,
  usesOutcome: true,
  async fit(all, { spread, calibrate = spread === undefined, scale }, context) {
    const kept = indicesWhere(all.rowCount, (row) => !all.weights || all.weights[row] > 0);
    const data = kept.length < all.rowCount ? all.take(kept) : all;
    refuseAbsentClass(`${OWNER}: the data`, data);
    const scaling = learnInputScaling(OWNER, data.table, scale);
    const rows = {
      inputs: valuesOf(scaledDesign(OWNER, data.table, scaling)),
      targets: data.outcome.slice(),
      ...(data.classes.length > 2 && { outputs: data.classes.length }),
      weights: data.weights?.slice() ?? data.outcome.map(() => 1),
    };
    const search = searchSpreads(rows, () => unitsToLeaveOut(data, context), {
      spread,
      calibrate,
      ordered: data.ordered,
    });
    return { ...scaling, ...rows, rows: kept, ...(await withPauses(search, context.signal)) };
  },
});
