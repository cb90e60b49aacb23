// Which rows are relatives: identity = 1 - summed edit distances / summed longer lengths, over the chains both have.
// Two lower bounds spare nearly every exact distance. Both rest on one fact: an edit spoils at most three triplets.
import { distance } from 'fastest-levenshtein';
import { extent } from '../core/arrays.js';
import { readSequence, withoutStop } from '../data/sequence-signs.js';
import { lackingAtMost, sketchTriplets } from './triplet-sketches.js';

/** One array of sequences for each chain, with null where a row lacks that chain. */
export type Chains = readonly ArrayLike<string | null | undefined>[];

/** The identity from which two rows are relatives, unless the user gives another. */
export const DEFAULT_IDENTITY = 0.85;

interface Chain {
  readonly sequences: readonly string[];
  readonly lengths: Int32Array;
  /** Each sequence's triplets, in order, as 15-bit numbers. */
  readonly triplets: readonly Uint16Array[];
  /** Holds row + 1 at the triplets of the row last asked about. */
  readonly marks: Int32Array;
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
    withoutStop(readSequence(text ?? '', { words: `${name} at row index ${row}`, row }).replace(/[-.]/g, '')),
  );
  const lengths = Int32Array.from(sequences, ({ length }) => length);
  const triplets = sequences.map(tripletsOf);
  return { sequences, lengths, triplets, marks: new Int32Array(2 ** 15) };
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

// The margin keeps a pair at exactly the identity from being lost to rounding.
function editsAllowed(length: number, identity: number): number {
  return Math.floor((1 - identity) * length + 1e-9);
}

function areRelatives(chains: readonly Chain[], a: number, b: number, identity: number, bounds: Int32Array): boolean {
  let length = 0;
  let edits = 0;
  for (let c = 0; c < chains.length; c++) {
    const { lengths } = chains[c];
    bounds[c] = boundByPosition(chains[c], a, b);
    if (lengths[b] > 0) length += Math.max(lengths[a], lengths[b]);
    edits += bounds[c];
  }
  const allowed = editsAllowed(length, identity);
  for (let c = 0; c < chains.length && edits <= allowed; c++) {
    const { sequences } = chains[c];
    if (sequences[b] !== '') edits += distance(sequences[a], sequences[b]) - bounds[c];
  }
  return length > 0 && edits <= allowed;
}

/**
 * Prepares the chains. The result takes a row and gives a test for its relatives, which holds until the next call and
 * is quickest for rows in rising order.
 */
export function relativesAmong(
  given: Chains,
  names: readonly string[],
  identity: number,
): (row: number) => (other: number) => boolean {
  const all = given.map((sequences, index) => indexChain(sequences, names[index]));
  const sketches = sketchTriplets(all.map(({ triplets }) => triplets));
  const bands = Array.from({ length: Math.ceil(given[0].length / 32) }, (_, band) => 32 * band);
  const longest = all.map(({ lengths }) =>
    Int32Array.from(bands, (first) => extent(lengths.subarray(first, first + 32))[1]),
  );
  const lacking = all.map(({ lengths }) =>
    Int32Array.from(bands, (first) =>
      lengths.subarray(first, first + 32).reduce((bits, length, i) => bits | (Number(length === 0) << i), 0),
    ),
  );
  const bounds = new Int32Array(all.length);
  // A bit for each row of a band that may be a relative. One that lacks a chain lacks its triplets for no edit.
  const candidatesIn = (band: number, a: number): number => {
    let length = 0;
    let incomplete = 0;
    for (let c = 0; c < all.length; c++) {
      if (all[c].lengths[a] === 0) continue;
      length += Math.max(all[c].lengths[a], longest[c][band]);
      incomplete |= lacking[c][band];
    }
    return incomplete | lackingAtMost(sketches, a, band, 3 * editsAllowed(length, identity));
  };
  return (a) => {
    const chains = all.filter(({ lengths }) => lengths[a] > 0);
    for (const { triplets, marks } of chains) for (const triplet of triplets[a]) marks[triplet] = a + 1;
    // The band last asked about, and its candidates.
    const last = Int32Array.of(-1, 0);
    return (b) => {
      if (last[0] !== b >> 5) {
        last[0] = b >> 5;
        last[1] = candidatesIn(b >> 5, a);
      }
      return ((last[1] >>> b) & 1) === 1 && areRelatives(chains, a, b, identity, bounds);
    };
  };
}
