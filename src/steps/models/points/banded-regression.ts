// A ridge regression on bands, and the forward search for its inputs. A number's bands lie on a trend, from which
// each step may stray a little: that is nearly as steady as a straight line, and can still bend where the data insist.
import { dot, sum } from '../../../core/arrays.js';
import type { WeightedTarget } from '../../../core/target.js';
import type { Design } from '../design.js';
import { likelihoodOf } from '../linear/likelihood.js';
import { openRegression, withRegression } from '../linear/regression.js';
import { fitRidge } from '../linear/ridge.js';
import type { Bands } from './points-score-apply.js';

/** An input that a score could use. */
export interface Candidate {
  readonly bands: Bands;
  /** Each row's band, or -1. */
  readonly rows: Int8Array;
  /** Each band's share of the rows that have one. */
  readonly shares: Float64Array;
}

/** A fit to some candidates. */
export interface BandedFit {
  readonly chosen: readonly Candidate[];
  /** For each of them, each band's log odds less the average patient's. */
  readonly effects: readonly Float64Array[];
  /** The average patient's linear predictors. */
  readonly intercepts: readonly number[];
  /** Laplace's approximation to the log marginal likelihood, which charges an input for the freedom it brings. */
  readonly evidence: number;
  /** The loss's first and second derivatives by each row's log odds. */
  readonly slope: Float64Array;
  readonly curvature: Float64Array;
}

// Prior standard deviations, in log odds: of a trend for each standard deviation, a step's straying, and a level.
const TREND = 1;
const STRAYING = 0.3;
const LEVEL = 0.7;
// Only so many candidates, the most promising, are fitted at each step.
const MOST_TRIED = 20;

/** A candidate, from each row's band. */
export function candidateOf(bands: Bands, rows: Int8Array): Candidate {
  const counts = new Float64Array(bands.levels?.length ?? (bands.cuts?.length ?? 0) + 1);
  for (const band of rows) if (band >= 0) counts[band]++;
  const total = sum(counts);
  return { bands, rows, shares: counts.map((count) => count / total) };
}

// The candidate's columns, as a value for each band: centred, so that a gap is 0, and scaled to need a ridge of 1.
function codingsOf({ bands, shares }: Candidate): Float64Array[] {
  const centred = (value: (band: number) => number): Float64Array => {
    const values = shares.map((_, band) => value(band));
    const average = dot(values, shares);
    return values.map((each) => each - average);
  };
  if (!bands.cuts) return Array.from(shares, (_, level) => centred((band) => LEVEL * Number(band === level)));
  const places = centred((band) => band);
  const deviation = Math.sqrt(
    dot(
      places.map((place) => place * place),
      shares,
    ),
  );
  const steps = Array.from(bands.cuts, (_, cut) => centred((band) => STRAYING * Number(band > cut)));
  // A rare flag's tiny deviation must not make its one step nearly free.
  return [places.map((place) => (TREND * place) / Math.max(0.5, deviation)), ...steps];
}

async function fitBands(
  chosen: readonly Candidate[],
  target: WeightedTarget,
  signal?: AbortSignal,
): Promise<BandedFit> {
  const rowCount = target.outcome.length;
  const columns = chosen.flatMap((candidate) => codingsOf(candidate).map((coding) => ({ candidate, coding })));
  const read: Design['read'] = (j, out, offset) => {
    const { candidate, coding } = columns[j];
    for (let row = 0; row < rowCount; row++)
      out[offset + row] = candidate.rows[row] < 0 ? 0 : coding[candidate.rows[row]];
  };
  const design = { rowCount, width: columns.length, read };
  const likelihood = likelihoodOf(target, true);
  return withRegression(openRegression(design, likelihood, false), async (regression) => {
    const sample = { design, target, units: new Float64Array(design.width).fill(1) };
    const { coefficients, logLik } = await fitRidge(regression, likelihood, sample, 1, { signal, tolerance: 1e-6 });
    const weights = coefficients.subarray(1, 1 + design.width);
    const effects = chosen.map((candidate) =>
      candidate.shares.map((_, band) =>
        sum(columns.map((column, j) => (column.candidate === candidate ? weights[j] * column.coding[band] : 0))),
      ),
    );
    const linear = new Float64Array(likelihood.predictors * rowCount);
    const slope = new Float64Array(linear.length);
    regression.multiply(coefficients, linear);
    likelihood.evaluate(linear, slope);
    likelihood.curve(linear.fill(0).fill(1, 0, rowCount));
    return {
      chosen,
      effects,
      intercepts: regression.starts.slice(0, -1).map((start) => coefficients[start]),
      evidence: logLik - dot(weights, weights) / 2 - sum(regression.pivots().map((pivot) => Math.log(pivot || 1))),
      slope,
      curvature: linear,
    };
  });
}

// A rough score statistic: the greater of that for a trend, and that for any difference among the bands.
function promiseOf({ rows, shares }: Candidate, { slope, curvature }: BandedFit): number {
  const gradients = new Float64Array(shares.length);
  const information = new Float64Array(shares.length);
  for (let row = 0; row < rows.length; row++) {
    if (rows[row] < 0) continue;
    gradients[rows[row]] += slope[row];
    information[rows[row]] += curvature[row];
  }
  const middle = sum(information.map((value, band) => value * band)) / (sum(information) || 1);
  const places = shares.map((_, band) => band - middle);
  const trend = dot(places, gradients) ** 2 / (1 + sum(information.map((value, band) => value * places[band] ** 2)));
  const any = sum(gradients.map((value, band) => value ** 2 / (1 + information[band])));
  return Math.max(trend, any - (shares.length - 2));
}

/** Adds the input that most raises the evidence, until none does or there are enough. It takes at least one. */
export async function searchForward(
  candidates: readonly Candidate[],
  target: WeightedTarget,
  most: number,
  signal?: AbortSignal,
): Promise<BandedFit> {
  let current = await fitBands([], target, signal);
  while (current.chosen.length < Math.min(most, candidates.length)) {
    const ranked = candidates
      .filter((candidate) => !current.chosen.includes(candidate))
      .map((candidate) => ({ candidate, promise: promiseOf(candidate, current) }))
      .sort((a, b) => b.promise - a.promise);
    const fits: BandedFit[] = [];
    for (const { candidate } of ranked.slice(0, MOST_TRIED))
      fits.push(await fitBands([...current.chosen, candidate], target, signal));
    const best = fits.reduce((leader, fit) => (fit.evidence > leader.evidence ? fit : leader));
    if (current.chosen.length > 0 && best.evidence <= current.evidence) break;
    current = best;
  }
  return current;
}
