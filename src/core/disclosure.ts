// What a shared file may say of a column: nothing that fewer than five patients have in common.
import { extent } from './arrays.js';
import { countBelow, selectRank } from './quantile.js';

/** The fewest patients who must share a level, a bin or a value before a model or a report may hold it. */
export const FEWEST_PATIENTS = 5;

// Values this close, as a share of their size, differ only by rounding.
const ROUNDING = 1e-9;

/** The multiple of a round step (1, 2 or 5 times a power of ten), without the error of a binary product. */
function multiple(count: number, step: number): number {
  return Number((count * step).toPrecision(12)) + 0;
}

function roundStep(most: number): number {
  const power = Number(`1e${Math.floor(Math.log10(most))}`);
  return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

/** The greatest multiple of a step that is below a value, even after rounding. */
function multipleBelow(value: number, step: number): number {
  return multiple(Math.ceil(value / step - 1e-5) - 1, step);
}

function roundDown(value: number, step: number): number {
  if (value === 0) return 0;
  // A small positive value keeps its order of size, by which a wrong unit is noticed.
  const ownStep = value > 0 ? Math.min(step, roundStep(Math.max(value / 2, 1e-300))) : step;
  return Math.max(multipleBelow(value, ownStep), value > 0 ? 0 : -Number.MAX_VALUE);
}

/** Round numbers strictly outside a range, by at most a tenth of its width. An end at zero stays there. */
export function roundOutwards(least: number, greatest: number): [number, number] {
  const size = Math.max(Math.abs(least), Math.abs(greatest));
  const step = roundStep(Math.max(greatest / 10 - least / 10 || size / 10, size * ROUNDING, 1e-300));
  return [roundDown(least, step), 0 - roundDown(-greatest, step)];
}

/** The range of some values, rounded outwards at each end that fewer than five share. NaN is passed over. */
export function safeRange(values: ArrayLike<number>): [number, number] {
  const [least, greatest] = extent(values);
  if (least > greatest) return [least, greatest];
  let atLeast = 0;
  let atGreatest = 0;
  for (let i = 0; i < values.length; i++) {
    if (values[i] === least) atLeast++;
    if (values[i] === greatest) atGreatest++;
  }
  const [low, high] = roundOutwards(least, greatest);
  return [atLeast < FEWEST_PATIENTS ? low : least, atGreatest < FEWEST_PATIENTS ? high : greatest];
}

/** Whether at least five of the sorted values equal the one at a rank. */
function isCommon(sorted: Float64Array, rank: number): boolean {
  let first = rank;
  while (first > 0 && rank - first < FEWEST_PATIENTS && sorted[first - 1] === sorted[rank]) first--;
  return sorted[first + FEWEST_PATIENTS - 1] === sorted[rank];
}

/** A value, moved into the gap beside it if it is within `slack` of one of the sorted values. */
function offPatients(sorted: Float64Array, value: number, slack: number): number {
  const below = countBelow(sorted, value - slack);
  if (!(sorted[below] <= value + slack)) return value;
  let above = below;
  while (sorted[above] === sorted[below]) above++;
  const neighbour = above < sorted.length ? sorted[above] : (sorted[below - 1] ?? roundOutwards(value, value)[1]);
  return 0.75 * sorted[below] + 0.25 * neighbour;
}

/** The mean of the five sorted values around a position, less their least and greatest, which may be outliers. */
function smoothAt(sorted: Float64Array, position: number): number {
  const width = FEWEST_PATIENTS - 2;
  const start = Math.max(1, Math.min(position - (width - 1) / 2, sorted.length - 1 - width));
  const first = Math.floor(start);
  let value = 0;
  for (let rank = first; rank < first + width; rank++) value += sorted[rank] / width;
  if (start > first) value += (start - first) * (sorted[first + width] / width - sorted[first] / width);
  const slack = Math.min(Math.abs(value) * ROUNDING, (sorted[first + width] - sorted[first - 1]) / 1000);
  return offPatients(sorted, value, slack);
}

/**
 * A quantile of sorted values with no NaN. Where five patients share it, it is R's type 7. Elsewhere it is the mean
 * of the values around that, and is no patient's value. Of fewer than five values, only the rounded range counts. Use it for knots.
 */
export function safeQuantile(sorted: Float64Array, share: number): number {
  if (sorted.length === 0) return NaN;
  if (sorted.length < FEWEST_PATIENTS) {
    const [low, high] = safeRange(sorted);
    return offPatients(sorted, (1 - share) * low + share * high, 0);
  }
  const position = share * (sorted.length - 1);
  const rank = Math.round(position);
  return isCommon(sorted, rank) ? sorted[rank] : smoothAt(sorted, position);
}

/** `safeQuantile` at one half, in linear time. Reorders the values, which must hold no NaN. */
export function safeMedian(values: Float64Array): number {
  const outer = Math.max(0, (values.length >> 1) - 2 * FEWEST_PATIENTS);
  if (outer > 0) {
    selectRank(values, outer);
    selectRank(values.subarray(outer), values.length - 2 * outer - 1);
  }
  return safeQuantile(values.subarray(outer, values.length - outer).sort(), 0.5);
}

/**
 * Rising cut points that part sorted values with no NaN into at most `bins` bins of about equal size. Every bin has
 * at least five patients, and no cut equals a patient's value.
 */
export function safeCuts(sorted: Float64Array, bins: number): Float64Array {
  const cuts: number[] = [];
  const count = sorted.length;
  let taken = 0;
  for (let rank = FEWEST_PATIENTS; rank <= count - FEWEST_PATIENTS && cuts.length < bins - 1; rank++) {
    if (sorted[rank] === sorted[rank - 1] || rank - taken < FEWEST_PATIENTS) continue;
    // A run of ties that reaches past the ideal rank is cut at whichever of its ends is nearer.
    let end = rank + 1;
    while (end < count && sorted[end] === sorted[rank]) end++;
    const ideal = taken + (count - taken) / (bins - cuts.length);
    if (end <= count - FEWEST_PATIENTS && end - ideal < ideal - rank) continue;
    const besideTies = isCommon(sorted, rank - 1) || isCommon(sorted, rank);
    const cut = besideTies ? gapBeside(sorted, rank) : smoothAt(sorted, rank - 0.5);
    const below = countBelow(sorted, cut);
    if (sorted[below] === cut || below - taken < FEWEST_PATIENTS || count - below < FEWEST_PATIENTS) continue;
    cuts.push(cut);
    taken = below;
  }
  return Float64Array.from(cuts);
}

/** A cut in the gap below a rank. A plain midpoint beside a known value would give the other value away. */
function gapBeside(sorted: Float64Array, rank: number): number {
  const low = sorted[rank - 1];
  const high = sorted[rank];
  const middle = low / 2 + high / 2;
  if (isCommon(sorted, rank - 1) && isCommon(sorted, rank)) return middle;
  const step = roundStep(Math.max(high / 4 - low / 4, 1e-300));
  const rounded = multiple(Math.round(middle / step), step);
  return rounded > low && rounded < high ? rounded : middle;
}
