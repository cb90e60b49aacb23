// The bins that let one pass over the distances serve every spread. kernels/distance-bins.ts explains the method.
import { extent } from '../../../core/arrays.js';
import { TERMS } from '../../../kernels/distance-bins.js';
import { padded } from '../../../kernels/workspace.js';

const BINS_PER_OCTAVE = 8;
// Beside a weight of 1, e^-45 is lost in rounding.
const NEGLIGIBLE = 45;

/** Where the bins lie for some rates. */
export interface BinPlan {
  readonly rates: Float64Array;
  /** The power of two at which the first bin starts. */
  readonly start: number;
  /** The last bin takes the distances that count for nothing. */
  readonly count: number;
}

/** Bins that are narrow enough for the greatest rate, and reach far enough for the least. */
export function planBins(rates: Float64Array): BinPlan {
  const [least, greatest] = extent(rates);
  const start = 2 ** Math.floor(Math.log2(2 / greatest));
  const octaves = Math.ceil(Math.log2(NEGLIGIBLE / least + 2 * start) - Math.log2(start));
  return { rates, start, count: BINS_PER_OCTAVE * octaves + 1 };
}

/** The kernel memory that the bins need. */
export function binLengths({ rates, count }: BinPlan): Record<'rates' | 'edges' | 'series' | 'bins', number> {
  const height = padded(rates.length);
  return { rates: height, edges: 2 * count, series: count * TERMS * height, bins: 4 * count * TERMS };
}

/** Writes each bin's centre and scale, and the Taylor series of each rate's weight about that centre. */
export function layOutBins(
  { rates, start, count }: BinPlan,
  arrays: Readonly<Record<'rates' | 'edges' | 'series', Float64Array>>,
): void {
  const { edges, series } = arrays;
  const height = arrays.rates.length;
  arrays.rates.set(rates);
  for (let bin = 0, octave = start; bin < count; bin++) {
    const halfWidth = octave / (2 * BINS_PER_OCTAVE);
    edges[2 * bin] = octave + (2 * (bin % BINS_PER_OCTAVE) + 1) * halfWidth;
    edges[2 * bin + 1] = 1 / halfWidth;
    for (let k = 0; k < rates.length; k++) {
      const exponent = rates[k] * (edges[2 * bin] - edges[0]);
      if (exponent > NEGLIGIBLE) continue;
      for (let power = 0, term = Math.exp(-exponent); power < TERMS; power++) {
        series[(bin * TERMS + power) * height + k] = term;
        term *= (-rates[k] * halfWidth) / (power + 1);
      }
    }
    if ((bin + 1) % BINS_PER_OCTAVE === 0) octave *= 2;
  }
}
