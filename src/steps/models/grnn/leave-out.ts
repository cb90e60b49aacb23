// Each row's prediction from the other groups, at many spreads, in one pass over the pairs. The distances are held a
// square block at a time, and each serves both rows of its pair. kernels/distance-bins.ts explains the bins.
import { extent } from '../../../core/arrays.js';
import { TERMS } from '../../../kernels/distance-bins.js';
import { addressesOf, padded, staggered } from '../../../kernels/workspace.js';
import { type GrnnRows, openPoints, rateOf, responsesOf } from './distances.js';

// A long line fills the bins well before they are emptied; a block must still fit the last-level cache.
const LONGEST_SIDE = 1024;
const LINES_PER_STRIP = 32;
const BINS_PER_OCTAVE = 8;
// Beside a weight of 1, e^-45 is lost in rounding.
const NEGLIGIBLE = 45;

// Writes each bin's centre and scale, and the Taylor series of each rate's weight about that centre.
function layOutBins(rates: Float64Array, start: number, edges: Float64Array, series: Float64Array): void {
  for (let bin = 0, octave = start; bin < edges.length / 2; bin++) {
    if (bin > 0 && bin % BINS_PER_OCTAVE === 0) octave *= 2;
    const halfWidth = octave / (2 * BINS_PER_OCTAVE);
    edges[2 * bin] = octave + (2 * (bin % BINS_PER_OCTAVE) + 1) * halfWidth;
    edges[2 * bin + 1] = 1 / halfWidth;
    for (let k = 0; k < rates.length; k++) {
      const exponent = rates[k] * (edges[2 * bin] - edges[0]);
      if (exponent > NEGLIGIBLE) continue;
      for (let power = 0, term = Math.exp(-exponent); power < TERMS; power++) {
        series[(bin * TERMS + power) * padded(rates.length) + k] = term;
        term *= (-rates[k] * halfWidth) / (power + 1);
      }
    }
  }
}

// Each row's moment over its mass, which lie `step` numbers apart.
function ratios(sums: Float64Array, step: number, count: number): Float64Array {
  const means = new Float64Array(count);
  for (let row = 0; row < count; row++) means[row] = sums[(2 * row + 1) * step] / sums[2 * row * step];
  return means;
}

/**
 * Leaves each group out in turn; there must be two or more. Returns the rows' predictions by spread, then output.
 * It yields now and then, so that a caller may pause.
 */
export function* leaveOut(rows: GrnnRows, group: Int32Array, spreads: Float64Array): Generator<void, Float64Array[][]> {
  const responses = responsesOf(rows);
  const height = padded(group.length);
  const side = padded(height / Math.ceil(height / LONGEST_SIDE));
  const line = 8 * staggered(side);
  // The bins are narrow enough for the greatest rate, and reach far enough for the least.
  const spreadRates = spreads.map(rateOf);
  const [least, greatest] = extent(spreadRates);
  const start = 2 ** Math.floor(Math.log2(2 / greatest));
  const binCount = BINS_PER_OCTAVE * Math.ceil(Math.log2(NEGLIGIBLE / least + 2 * start) - Math.log2(start)) + 1;
  const rateCount = padded(spreads.length);
  const { kernels, arrays, measure, close } = openPoints(rows, greatest, {
    rates: rateCount,
    edges: 2 * binCount,
    series: binCount * TERMS * rateCount,
    bins: 4 * binCount * TERMS,
    tile: (side * line) / 8,
    groups: height,
    scratch: side + 2,
    // These three have a slot for each row of each output.
    pairs: 2 * height * responses.length,
    nearest: 2 * height * responses.length,
    sums: 2 * rateCount * height * responses.length,
  });
  const { rates, edges, series, groups, pairs, nearest, sums } = arrays;
  const at = addressesOf(arrays);

  // Adds the block's lines, which hold the distances from the rows at `ownFrom` to those at `otherFrom`, to their sums.
  const addLines = (ownFrom: number, otherFrom: number): void => {
    for (let first = 0; first < height * responses.length; first += height) {
      for (let row = ownFrom; row < Math.min(ownFrom + side, height); row++) {
        const sumsAt = at.sums + 16 * (first + row) * rateCount;
        kernels.fillBins(
          at.bins + 16 * (row & 1),
          at.edges,
          binCount,
          at.tile + (row - ownFrom) * line,
          8 * Math.min(side, height - otherFrom),
          at.pairs + 16 * (first + otherFrom),
          at.groups + 8 * otherFrom,
          at.groups + 8 * row,
          at.nearest + 16 * (first + row),
          sumsAt,
          at.rates,
          8 * rateCount,
          at.scratch,
        );
        if (row & 1) kernels.addBins(sumsAt - 16 * rateCount, at.bins, binCount, at.series, 8 * rateCount);
      }
    }
  };

  try {
    rates.set(spreadRates);
    layOutBins(spreadRates, start, edges, series);
    groups.fill(NaN).set(group);
    nearest.fill(Number.MAX_VALUE);
    for (const [output, response] of responses.entries()) {
      for (let row = 0; row < group.length; row++) {
        pairs[2 * (output * height + row)] = rows.weights[row];
        pairs[2 * (output * height + row) + 1] = rows.weights[row] * response[row];
      }
    }
    for (let a = 0; a < height; a += side) {
      const lines = Math.min(side, height - a);
      for (let b = 0; b <= a; b += side) {
        for (let top = 0; top < lines; top += LINES_PER_STRIP) {
          const count = Math.min(LINES_PER_STRIP, lines - top);
          measure(at.tile + top * line, line, a + top, count, b, a === b ? top + count : side);
          yield;
        }
        if (a !== b) addLines(a, b);
        kernels.transpose(at.tile, line, side, Number(a === b));
        addLines(b, a);
      }
    }
    return Array.from(spreads, (_, k) =>
      responses.map((_, output) => ratios(sums.subarray(2 * output * height * rateCount + k), rateCount, group.length)),
    );
  } finally {
    close();
  }
}
