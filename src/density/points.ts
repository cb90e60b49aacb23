import { extent, gather, range } from '../core/arrays.js';
import { histogram } from '../core/quantile.js';

/** Values in rising order, each with a weight above 0. */
export interface Points {
  readonly x: Float64Array;
  readonly weights: Float64Array;
}

const MOST_DENSE_BINS = 2 ** 18;
const TALLIES_PER_BIN = 16;

/** A sample in order. */
export function sortPoints(x: Float64Array, weights?: Float64Array): Points {
  if (!weights) return { x: x.toSorted(), weights: new Float64Array(x.length).fill(1) };
  const order = range(x.length)
    .filter((i) => weights[i] > 0)
    .sort((a, b) => x[a] - x[b]);
  return { x: gather(x, order), weights: gather(weights, order) };
}

function denseBins(
  x: Float64Array,
  weights: Float64Array | undefined,
  least: number,
  perStep: number,
  count: number,
): Float64Array {
  // Each bin's weight, and beside it the part of that which belongs to the next.
  const sums = new Float64Array(2 * count + 2);
  const add = (value: number, weight: number): void => {
    const place = (value - least) * perStep;
    const bin = place | 0;
    sums[2 * bin] += weight;
    sums[2 * bin + 1] += (place - bin) * weight;
  };
  if (weights) for (let i = 0; i < x.length; i++) add(x[i], weights[i]);
  else if (x.length < 4 * TALLIES_PER_BIN * count) for (let i = 0; i < x.length; i++) add(x[i], 1);
  else {
    // Counting to the nearest of far finer steps is much quicker than sharing out each of very many values.
    const perTally = perStep * TALLIES_PER_BIN;
    const tallies = histogram(x, least - 0.5 / perTally, perTally, count * TALLIES_PER_BIN);
    for (let at = 0; at < tallies.length; at++) if (tallies[at] > 0) add(least + at / perTally, tallies[at]);
  }
  return new Float64Array(count).map((_, bin) => sums[2 * bin] - sums[2 * bin + 1] + (bin > 0 ? sums[2 * bin - 1] : 0));
}

/**
 * Shares each value's weight between the two nearest points of a grid of that `step` (linear binning). Empty
 * bins are left out, so that a far outlier costs nothing.
 */
export function binPoints(
  x: Float64Array,
  weights: Float64Array | undefined,
  step: number,
  [least, greatest] = extent(x),
): Points {
  const perStep = 1 / step;
  if ((greatest - least) * perStep < MOST_DENSE_BINS) {
    const dense = denseBins(x, weights, least, perStep, Math.floor((greatest - least) * perStep) + 2);
    const used = range(dense.length).filter((bin) => dense[bin] > 0);
    return { x: Float64Array.from(used, (bin) => least + bin * step), weights: gather(dense, used) };
  }
  const bins = new Map<number, number>();
  x.forEach((value, i) => {
    const bin = Math.floor(value * perStep);
    const share = value * perStep - Math.floor(value * perStep);
    bins.set(bin, (bins.get(bin) ?? 0) + (1 - share) * (weights?.[i] ?? 1));
    bins.set(bin + 1, (bins.get(bin + 1) ?? 0) + share * (weights?.[i] ?? 1));
  });
  return sortPoints(
    Float64Array.from(bins.keys(), (bin) => bin * step),
    Float64Array.from(bins.values()),
  );
}
