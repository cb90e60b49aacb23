import { dropMissing } from '../core/arrays.js';
import { DxError } from '../core/errors.js';
import { checkOptions, oneOf, positiveNumber, type Rules, wholeNumber } from '../core/options.js';
import { aMissingRule, checkSample, type MissingOption } from '../core/sample.js';
import { visitColumns } from '../recipe/columns.js';
import type { Scorer } from './column-scores.js';

/** Which entropy is meant. */
export interface EntropyOptions {
  /**
   * `rounded` (the default): -Σ P log2 P over the shares of the distinct rounded values. `histogram256`: the same over
   * 256 levels from 0 to 1, as MATLAB's `entropy`. `energy`: -Σ x² ln x², as MATLAB's `wentropy`; it may be negative.
   */
  method?: 'rounded' | 'histogram256' | 'energy';
  /** For `rounded`: the decimals to keep. A half rounds up. Default 4. */
  decimals?: number;
  /** For `energy`: what the values are first multiplied by, such as 100 for percentages. Default 1. */
  factor?: number;
}

/** The entropy of a sample, which it may change. NaN is left out. */
type Measure = (values: Float64Array) => number;

// Levels further apart than this are counted by sorting, and not in a table.
const MOST_SLOTS = 2 ** 20;
const SLOTS_PER_VALUE = 4096;

/** The rules of those options. */
export function entropyRules(): Rules<EntropyOptions> {
  return { method: oneOf('rounded', 'histogram256', 'energy'), decimals: wholeNumber(0, 15), factor: positiveNumber() };
}

/** Refuses a setting that the method would ignore. */
export function refuseIdleSettings(owner: string, { method = 'rounded', decimals, factor }: EntropyOptions): void {
  const clash = [
    decimals !== undefined && method !== 'rounded' && '"decimals" needs the method "rounded"',
    factor !== undefined && method !== 'energy' && '"factor" needs the method "energy"',
  ].find(Boolean);
  if (clash) throw new DxError('BAD_OPTION', `${owner}: ${clash}.`);
}

function energy(values: Float64Array, factor: number): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) {
    const square = (factor * values[i]) ** 2;
    if (square > 0) total -= square * Math.log(square);
  }
  return values.length > 0 ? total : NaN;
}

// The two ways to count set tally[c] to the number of levels that occur c times, for each c from 2.
function tallyInTable(
  levels: Float64Array,
  least: number,
  slots: Int32Array,
  repeated: Int32Array,
  tally: Int32Array,
): void {
  let found = 0;
  for (let i = 0; i < levels.length; i++) {
    const slot = (levels[i] - least) | 0;
    // Written always and kept on a second sighting, as a branch here could not be predicted.
    repeated[found] = slot;
    found += +(++slots[slot] === 2);
  }
  for (let k = 0; k < found; k++) tally[slots[repeated[k]]]++;
  for (let i = 0; i < levels.length; i++) slots[(levels[i] - least) | 0] = 0;
}

function tallyBySorting(levels: Float64Array, tally: Int32Array): void {
  levels.sort();
  for (let start = 0, end = 1; start < levels.length; start = end++) {
    while (end < levels.length && levels[end] === levels[start]) end++;
    if (end - start > 1) tally[end - start]++;
  }
}

// Summed in order of count, so that samples with the same counts tie to the last bit. Leaves the tally empty.
function bitsOf(tally: Int32Array, size: number): number {
  let [bits, single] = [0, size];
  for (let count = 2; count <= single; count++) {
    if (tally[count] === 0) continue;
    bits += tally[count] * count * Math.log2(size / count);
    single -= tally[count] * count;
    tally[count] = 0;
  }
  return (bits + single * Math.log2(size)) / size;
}

function levelEntropy(scale: number, size: number): Measure {
  const [repeated, tally] = [new Int32Array(size + 1), new Int32Array(size + 1)];
  let slots = new Int32Array(0);
  return function measure(values) {
    let least = Infinity;
    let greatest = -Infinity;
    for (let i = 0; i < values.length; i++) {
      const level = Math.floor(values[i] * scale + 0.5);
      values[i] = level;
      if (level < least) least = level;
      if (level > greatest) greatest = level;
    }
    const levels = dropMissing(values);
    const span = greatest - least + 1;
    if (span > 0 && span <= Math.min(MOST_SLOTS, SLOTS_PER_VALUE * size)) {
      if (span > slots.length) slots = new Int32Array(2 * span);
      tallyInTable(levels, least, slots, repeated, tally);
    } else {
      tallyBySorting(levels, tally);
    }
    return bitsOf(tally, levels.length);
  };
}

function measureOf({ method = 'rounded', decimals = 4, factor = 1 }: EntropyOptions, size: number): Measure {
  if (method === 'energy') return (values) => energy(dropMissing(values), factor);
  if (method === 'rounded') return levelEntropy(10 ** decimals, size);
  const measure = levelEntropy(255, size);
  return (values) => {
    for (let i = 0; i < values.length; i++) values[i] = Math.min(Math.max(values[i], 0), 1);
    return measure(values);
  };
}

/** Scores columns by their entropy. */
export function entropyScorer(options: EntropyOptions): Scorer {
  return (table, positions, out) => {
    const measure = measureOf(options, table.rowCount);
    visitColumns(table, positions, (values, index) => {
      out[index] = measure(values);
    });
  };
}

/** The entropy of one variable: by default in bits, of its values rounded to four decimals. */
export function entropy(x: ArrayLike<number | null>, options: EntropyOptions & MissingOption = {}): number {
  refuseIdleSettings('entropy', checkOptions('entropy', options, { ...entropyRules(), missing: aMissingRule() }));
  const { values } = checkSample('entropy', x, options);
  return measureOf(options, values.length)(values);
}
