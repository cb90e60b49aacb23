// Which rows are relatives: identity = 1 - summed edit distances / summed longer lengths, over the chains both have.
// Two lower bounds spare nearly every exact distance. Both rest on one fact: an edit spoils at most three triplets.
import { distance } from 'fastest-levenshtein';
import { mean } from '../core/arrays.js';
import { readSequence, withoutStop } from '../data/sequence-signs.js';

/** One array of sequences for each chain, with null where a row lacks that chain. */
export type Chains = readonly ArrayLike<string | null | undefined>[];

/** The identity from which two rows are relatives, unless the user gives another. */
export const DEFAULT_IDENTITY = 0.85;

interface Chain {
  readonly sequences: readonly string[];
  readonly lengths: Int32Array;
  /** Each sequence's triplets, in order, as 15-bit numbers. */
  readonly triplets: readonly Uint16Array[];
  /** Each sequence's set of triplets, hashed into `words` words, and how many bits that sets. */
  readonly sketches: Int32Array;
  readonly bitCounts: Int32Array;
  readonly words: number;
  /** Holds row + 1 at the triplets of the row last asked about. */
  readonly marks: Int32Array;
}

function countCommonBits(sketches: Int32Array, a: number, b: number, words: number): number {
  let total = 0;
  for (let word = 0; word < words; word++) {
    let bits = sketches[a + word] & sketches[b + word];
    bits = (bits - ((bits >>> 1) & 0x55555555)) | 0;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    total += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return total;
}

function tripletsOf(sequence: string): Uint16Array {
  const triplets = new Uint16Array(Math.max(0, sequence.length - 2));
  for (let i = 0, code = 0; i < sequence.length; i++) {
    code = ((code << 5) | (sequence.charCodeAt(i) & 31)) & 0x7fff;
    if (i >= 2) triplets[i - 2] = code;
  }
  return triplets;
}

function indexChain(given: Chains[number], name: string): Chain {
  const sequences = Array.from(given, (text, row) =>
    withoutStop(readSequence(text ?? '', `${name} at row index ${row}`).replace(/[-.]/g, '')),
  );
  const lengths = Int32Array.from(sequences, ({ length }) => length);
  const triplets = sequences.map(tripletsOf);
  // About four bits for each triplet keeps collisions few.
  const words = Math.max(1, Math.ceil(mean(lengths) / 8) || 1);
  const sketches = new Int32Array(words * sequences.length);
  triplets.forEach((ofRow, row) => {
    for (const triplet of ofRow) {
      const bit = (Math.imul(triplet, 0x9e3779b1) >>> 12) % (32 * words);
      sketches[row * words + (bit >>> 5)] |= 1 << bit;
    }
  });
  const bitCounts = lengths.map((_, row) => countCommonBits(sketches, row * words, row * words, words));
  return { sequences, lengths, triplets, sketches, bitCounts, words, marks: new Int32Array(2 ** 15) };
}

function boundBySketch({ sketches, bitCounts, words }: Chain, a: number, b: number): number {
  const spoilt = Math.max(bitCounts[a], bitCounts[b]) - countCommonBits(sketches, a * words, b * words, words);
  return ((spoilt + 2) / 3) | 0;
}

// Triplets of b that do not overlap, and that a lacks, each take an edit of their own.
function boundByPosition({ triplets, marks }: Chain, a: number, b: number): number {
  const walked = triplets[b];
  let edits = 0;
  for (let i = 0; i < walked.length; i++) {
    if (marks[walked[i]] === a + 1) continue;
    edits++;
    i += 2;
  }
  return edits;
}

/** Prepares the chains. The result takes a row and gives a test for its relatives, which holds until the next call. */
export function relativesAmong(
  given: Chains,
  names: readonly string[],
  identity: number,
): (row: number) => (other: number) => boolean {
  const all = given.map((sequences, index) => indexChain(sequences, names[index]));
  const bounds = new Int32Array(all.length);
  return (a) => {
    const chains = all.filter(({ lengths }) => lengths[a] > 0);
    for (const { triplets, marks } of chains) for (const triplet of triplets[a]) marks[triplet] = a + 1;
    return (b) => {
      let length = 0;
      let edits = 0;
      for (let c = 0; c < chains.length; c++) {
        const { lengths } = chains[c];
        bounds[c] = lengths[b] > 0 ? boundBySketch(chains[c], a, b) : 0;
        if (lengths[b] > 0) length += Math.max(lengths[a], lengths[b]);
        edits += bounds[c];
      }
      // The margin keeps a pair at exactly the identity from being lost to rounding.
      const allowed = (1 - identity) * length + 1e-9;
      if (length === 0 || edits > allowed) return false;
      for (let step = 0; step < 2 * chains.length && edits <= allowed; step++) {
        const c = step % chains.length;
        const { sequences } = chains[c];
        if (sequences[b] === '') continue;
        const found = step < chains.length ? boundByPosition(chains[c], a, b) : distance(sequences[a], sequences[b]);
        edits += Math.max(0, found - bounds[c]);
        bounds[c] = Math.max(bounds[c], found);
      }
      return edits <= allowed;
    };
  };
}
