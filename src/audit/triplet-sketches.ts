// How many different triplets two rows share, at most. Each triplet is hashed to a bucket, and a bucket is one bit
// for each row, so that one pass over a row's buckets counts its matches with a band of 32 other rows.
import { mean } from '../core/arrays.js';

/** The hashed triplets of some rows. */
export interface Sketches {
  /** Each row's different buckets, padded to a multiple of four with one that no row has. */
  readonly buckets: readonly Int32Array[];
  /** How many buckets each row really has. */
  readonly sizes: Int32Array;
  /** For each band, a word for each of the `width` buckets. */
  readonly bands: Int32Array;
  readonly width: number;
  /** Room for counts: bit k of word d is binary digit d of the count of the band's row k. */
  readonly digits: Int32Array;
}

// Enough to keep collisions few.
const BUCKETS_PER_TRIPLET = 16;
const MOST_BUCKETS = 2 ** 14;

/** Hashes the triplets of each row's chains. */
export function sketchTriplets(chains: readonly (readonly Uint16Array[])[]): Sketches {
  const counts = chains[0].map((_, row) => chains.reduce((total, triplets) => total + triplets[row].length, 0));
  const spare = Math.min(MOST_BUCKETS, Math.ceil(BUCKETS_PER_TRIPLET * mean(counts)) || 1);
  const width = spare + 1;
  const bands = new Int32Array(width * Math.ceil(counts.length / 32));
  const sizes = new Int32Array(counts.length);
  const buckets = counts.map((count, row) => {
    const own = new Int32Array(count + 3).fill(spare);
    for (const [chain, triplets] of chains.entries()) {
      for (const triplet of triplets[row]) {
        const bucket = (Math.imul(triplet + (chain << 15), 0x9e3779b1) >>> 12) % spare;
        const at = (row >> 5) * width + bucket;
        if ((bands[at] & (1 << row)) === 0) own[sizes[row]++] = bucket;
        bands[at] |= 1 << row;
      }
    }
    return own.subarray(0, (sizes[row] + 3) & ~3);
  });
  return { buckets, sizes, bands, width, digits: new Int32Array(32) };
}

/** A bit for each row of a band that lacks at most `most` of a row's buckets. */
export function lackingAtMost(sketches: Sketches, row: number, band: number, most: number): number {
  const { buckets, sizes, bands, width, digits } = sketches;
  const needed = sizes[row] - most;
  if (needed <= 0) return -1;
  const own = buckets[row];
  const start = band * width;
  const length = 32 - Math.clz32(own.length);
  for (let digit = 4; digit < length; digit++) digits[digit] = 0;
  let ones = 0;
  let twos = 0;
  let fours = 0;
  let eights = 0;
  // Carry-save addition, four buckets at a time. The count takes four rounds to carry again past the eights.
  let sixteens = 0;
  for (let i = 0; i < own.length; i += 4) {
    const first = bands[start + own[i]];
    const second = bands[start + own[i + 1]];
    const third = bands[start + own[i + 2]];
    const fourth = bands[start + own[i + 3]];
    const earlyTwos = (first & second) | (ones & (first ^ second));
    ones ^= first ^ second;
    const lateTwos = (third & fourth) | (ones & (third ^ fourth));
    ones ^= third ^ fourth;
    const newFours = (earlyTwos & lateTwos) | (twos & (earlyTwos ^ lateTwos));
    twos ^= earlyTwos ^ lateTwos;
    sixteens |= eights & fours & newFours;
    eights ^= fours & newFours;
    fours ^= newFours;
    if ((i & 12) !== 12 && i + 4 < own.length) continue;
    for (let digit = 4; digit < length; digit++) {
      digits[digit] ^= sixteens;
      sixteens &= ~digits[digit];
    }
  }
  digits[0] = ones;
  digits[1] = twos;
  digits[2] = fours;
  digits[3] = eights;
  let enough = -1;
  for (let digit = 0; digit < length; digit++)
    enough = (needed >> digit) & 1 ? enough & digits[digit] : enough | digits[digit];
  return enough;
}
