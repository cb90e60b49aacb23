// Recognises a model's training table in any row order, from sums of hashes that no row can be read back from.
import { hashText } from '../core/hash.js';
import type { Dataset } from '../data/dataset.js';
import { codesOf } from '../data/levels.js';
import type { InputSchema } from './input-schema.js';
import { conformInputs } from './inputs.js';

// Rows fall into buckets by their hashes, so a table with a few rows added or removed still matches in most.
const ROWS_PER_BUCKET = 20;
const MOST_BUCKETS = 64;
// A bucket with fewer different rows than this could match by chance.
const FEWEST_TELLING_ROWS = 10;
const MOST_COLUMNS = 64;

function mix(hash: number, word: number): number {
  const once = Math.imul(hash ^ word, 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

function hashRows(inputs: InputSchema, data: Dataset): Uint32Array {
  const table = conformInputs(inputs, data);
  const hashes = Uint32Array.from(data.outcome, (label) => mix(0x9e3779b9, label));
  const values = new Float64Array(table.rowCount);
  // Single precision, so that a trip through a spreadsheet's 15 digits changes nothing.
  const singles = new Float32Array(table.rowCount);
  const words = new Int32Array(singles.buffer);
  for (let position = 0; position < Math.min(MOST_COLUMNS, table.names.length); position++) {
    if (table.blockAt(position).kind === 'numeric') {
      table.readNumbers(position, values);
      for (let row = 0; row < values.length; row++)
        singles[row] = Number.isNaN(values[row]) ? Infinity : values[row] + 0;
    } else {
      const { codes, levels } = codesOf(table, position);
      const ofLevels = levels.map((level) => Number.parseInt(hashText(level).slice(8), 16));
      for (let row = 0; row < codes.length; row++) words[row] = codes[row] < 0 ? 0 : ofLevels[codes[row]];
    }
    for (let row = 0; row < hashes.length; row++) hashes[row] = mix(hashes[row], words[row]);
  }
  return hashes.sort();
}

function sumByBucket(sorted: Uint32Array, buckets: number): { sums: Uint32Array; distinct: Int32Array } {
  const sums = new Uint32Array(buckets);
  const distinct = new Int32Array(buckets);
  sorted.forEach((hash, row) => {
    sums[hash % buckets] += hash;
    if (hash !== sorted[row - 1]) distinct[hash % buckets]++;
  });
  return { sums, distinct };
}

/** The fingerprint of a model's training rows: one sum for about every twenty different rows, and 64 at most. */
export function fingerprintOf(inputs: InputSchema, data: Dataset): Uint32Array {
  const hashes = hashRows(inputs, data);
  const [different] = sumByBucket(hashes, 1).distinct;
  return sumByBucket(hashes, Math.max(1, Math.min(MOST_BUCKETS, Math.floor(different / ROWS_PER_BUCKET)))).sums;
}

/** Whether a data set is the one that gave a fingerprint, or is that but for a few rows. */
export function matchesFingerprint(inputs: InputSchema, fingerprint: Uint32Array, data: Dataset): boolean {
  const { sums, distinct } = sumByBucket(hashRows(inputs, data), fingerprint.length);
  const same = (_: number, bucket: number): boolean => sums[bucket] === fingerprint[bucket];
  return sums.every(same) || sums.some((sum, bucket) => same(sum, bucket) && distinct[bucket] >= FEWEST_TELLING_ROWS);
}
