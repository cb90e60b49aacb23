// The entropy of rounded values. A tally holds, for each c from 2, how many levels occur c times.

import { dropMissing } from '../../../core/arrays.js';
import { asWholes } from '../../../kernels/wholes.js';
import { addressesOf } from '../../../kernels/workspace.js';
import { streamBlocks } from './column-blocks.js';
import type { Scorer } from './column-scores.js';

// Levels further apart than this are counted by sorting, and not in a table.
const MOST_SLOTS = 2 ** 20;
const SLOTS_PER_VALUE = 16;

function tallyBySorting(tally: Int32Array, levels: Float64Array): number {
  let repeats = 0;
  levels.sort();
  for (let start = 0, end = 1; start < levels.length; start = end++) {
    while (end < levels.length && levels[end] === levels[start]) end++;
    if (end - start === 1) continue;
    tally[end - start]++;
    repeats++;
  }
  return repeats;
}

// Summed in order of count, so that samples with the same counts tie to the last bit. Leaves the tally empty.
function bitsOf(tally: Int32Array, repeats: number, size: number): number {
  let bits = 0;
  let single = size;
  for (let count = 2, left = repeats; left > 0; count++) {
    if (tally[count] === 0) continue;
    bits += tally[count] * count * Math.log2(size / count);
    single -= tally[count] * count;
    left -= tally[count];
    tally[count] = 0;
  }
  return (bits + single * Math.log2(size)) / size;
}

/** Scores columns by the entropy of floor(x scale + 1/2), where x is held within two limits. */
export function levelScorer(scale: number, low: number, high: number): Scorer {
  const levelOf = (value: number): number => Math.floor(Math.min(Math.max(value, low), high) * scale + 0.5);
  return (table, positions, out) => {
    const { rowCount } = table;
    const slotCount = Math.min(
      MOST_SLOTS,
      2 ** Math.ceil(Math.log2(SLOTS_PER_VALUE * rowCount * (positions.length + 1))),
    );
    const lengths = { levels: rowCount + 5, slots: slotCount / 2, repeated: rowCount, counts: rowCount };
    streamBlocks(table, positions, lengths, ({ roundToLevels, tallyLevels }, arrays) => {
      const { block, counts } = arrays;
      const tally = asWholes(counts);
      const at = addressesOf(arrays);
      const measure = (start: number, size: number): number => {
        if (roundToLevels(at.levels, at.block + 8 * start, 8 * size, scale, low, high) <= slotCount)
          return bitsOf(tally, tallyLevels(at.counts, at.levels, 8 * size, at.slots, slotCount - 1, at.repeated), size);
        const present = dropMissing(block.subarray(start, start + size));
        if (present.length < size) return measure(start, present.length);
        return bitsOf(tally, tallyBySorting(tally, present.map(levelOf)), size);
      };
      return (from, count) => {
        for (let j = 0; j < count; j++) out[from + j] = measure(j * rowCount, rowCount);
      };
    });
  };
}
