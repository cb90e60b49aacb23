import { concatenate, dot, extent, range, sum } from '../../../core/arrays.js';
import { DxError } from '../../../core/errors.js';
import { checkOptions, wholeNumber } from '../../../core/options.js';
import { pause, pauseIsDue } from '../../../core/pause.js';
import type { Dataset } from '../../../data/dataset.js';
import { patientsOf } from '../../../data/patients.js';
import { defineStep, type ModelFactory } from '../../../recipe/define-step.js';
import { refuseAbsentClass } from '../../../recipe/folds.js';
import { likelihoodOf } from '../linear/likelihood.js';
import { type BandedFit, type Candidate, candidateOf, searchForward } from './banded-regression.js';
import { findBands } from './bands.js';
import {
  bandsOf,
  type PointsScoreState,
  pointsScoreApplier,
  type ScoreItem,
  totalCount,
  totalsOf,
} from './points-score-apply.js';

/** Options of `pointsScore`. */
export interface PointsScoreOptions {
  /** The most inputs it may use. Default 8; it takes fewer if the rest add nothing. */
  maxFeatures?: number;
  /** The most bands for a number. Default 5. */
  bands?: number;
  /** The points for the strongest input's worst band. Default 10. */
  maxPoints?: number;
}

const OWNER = 'pointsScore';

async function findCandidates(data: Dataset, mostBands: number, signal?: AbortSignal): Promise<Candidate[]> {
  const { table } = data;
  const visits = patientsOf(data);
  const candidates: Candidate[] = [];
  for (let position = 0; position < table.names.length; position++) {
    const bands = findBands(table, position, mostBands, visits);
    if (bands) candidates.push(candidateOf(bands, bandsOf(bands, table)));
    if (pauseIsDue()) await pause(signal);
  }
  if (candidates.length > 0) return candidates;
  const cause = 'no column can be parted into two bands of at least five patients';
  throw new DxError('TOO_FEW_ROWS', `${OWNER}: ${cause}. Give more patients, or columns that vary.`);
}

// Rounds an input's effects to points, and joins neighbouring bands that get the same.
function itemOf({ bands, shares }: Candidate, effects: Float64Array, perPoint: number): ScoreItem {
  const [least] = extent(effects);
  const points = effects.map((effect) => Math.round((effect - least) / perPoint));
  const otherwise = Math.round(dot(points, shares));
  if (!bands.cuts) return { ...bands, points: [...points], otherwise };
  return {
    column: bands.column,
    cuts: bands.cuts.filter((_, cut) => points[cut] !== points[cut + 1]),
    points: [...points].filter((value, band) => value !== points[band - 1]),
    otherwise,
  };
}

function toPoints({ chosen, effects, intercepts }: BandedFit, data: Dataset, maxPoints: number): PointsScoreState {
  const widest = Math.max(...effects.map((ofBands) => extent(ofBands)[1] - extent(ofBands)[0]));
  const perPoint = widest / maxPoints || 1;
  const all = chosen.map((candidate, i) => itemOf(candidate, effects[i], perPoint));
  const items = all.filter(({ points }, i) => i === 0 || points.some(Boolean));
  // A point keeps the shrunken log odds that it was rounded from: a refit to the totals would undo the shrinkage.
  const averageTotal = sum(totalsOf(items, data.table)) / data.rowCount;
  const totals = Float64Array.from(range(totalCount(items)));
  const linear = intercepts.map((intercept, m) =>
    totals.map((total) => intercept + (m === 0 ? perPoint * (total - averageTotal) : 0)),
  );
  return { items, risks: likelihoodOf(data, true).scores(concatenate(linear)) };
}

/**
 * A score that can be added up on paper: whole points for bands of a few inputs, and a risk for each total. It takes
 * numbers, categories and gaps as they are, and two classes or ordered ones. Print the model to see its tables.
 */
export const pointsScore: ModelFactory<'pointsScore', PointsScoreOptions, PointsScoreState> =
  /* @__PURE__ */ defineStep({
    applier: pointsScoreApplier,
    description: 'a points score, from a ridge regression on bands of inputs chosen by forward selection',
    checkOptions: (options: PointsScoreOptions) =>
      checkOptions(OWNER, options, {
        maxFeatures: wholeNumber(1, 30),
        bands: wholeNumber(2, 10),
        maxPoints: wholeNumber(1, 100),
      }),
    usesOutcome: true,
    targets: ['binary', 'ordinal'],
    async fit(data, { maxFeatures = 8, bands = 5, maxPoints = 10 }: PointsScoreOptions, { signal }) {
      refuseAbsentClass('The data', data);
      const candidates = await findCandidates(data, bands, signal);
      return toPoints(await searchForward(candidates, data, maxFeatures, signal), data, maxPoints);
    },
  });
