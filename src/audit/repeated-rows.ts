// Tables in which rows repeat as a rule, although each is too coarse to be judged alone. Rows that coincide by chance
// do so a Poisson number of times, and in any mixture of Poisson counts, many pairs come with many single rows or many
// triples (Good 1953). A table entered twice has pairs and little else.
import { createRandom, DEFAULT_SEED } from '../core/random.js';
import type { Table } from '../data/table.js';
import { codesOf } from './cells.js';
import type { Stages } from './in-stages.js';

const FEWEST_COLUMNS = 3;
// Larger tables are costly to search, and wider ones have enough columns to judge each row alone.
const MOST_COLUMNS = 60;
const MOST_CELLS = 1e6;
const MOST_VISITS = 8;
const FEWEST_SETS = 15;
// Sums of 60 such numbers are exact.
const HASH_RANGE = 2 ** 46;

function setsBeyondChance(hashes: Float64Array): number[][] {
  const sets = [...Map.groupBy(hashes.keys(), (row) => hashes[row]).values()];
  const ofSize = new Int32Array(MOST_VISITS + 2);
  for (const { length } of sets) if (length < ofSize.length) ofSize[length]++;
  for (let size = 2; size <= MOST_VISITS; size++) {
    const leastExpected = (size * ofSize[size] ** 2) / ((size + 1) * (ofSize[size - 1] + 1));
    if (ofSize[size] >= FEWEST_SETS && leastExpected > 4 * (ofSize[size + 1] + 3))
      return sets.filter(({ length }) => length > 1 && length <= 3 * size);
  }
  return [];
}

/** The sets of rows that are equal in every column, or in all but one such as the visit, if far too many are. */
export function* findRepeatedRows(table: Table): Stages<number[][]> {
  const width = table.names.length;
  if (width < FEWEST_COLUMNS || width > MOST_COLUMNS || width * table.rowCount > MOST_CELLS) return [];
  const random = createRandom(DEFAULT_SEED);
  const totals = new Float64Array(table.rowCount);
  const mayBeVisits: Float64Array[] = [];
  for (let position = 0; position < width; position++) {
    const hashOf = new Map<number, number>();
    const hashes = codesOf(table, position).map((code) => {
      if (!hashOf.has(code)) hashOf.set(code, Math.floor(HASH_RANGE * random()));
      return hashOf.get(code) as number;
    });
    for (let row = 0; row < totals.length; row++) totals[row] += hashes[row];
    if (hashOf.size <= MOST_VISITS && width > FEWEST_COLUMNS) mayBeVisits.push(hashes);
    yield;
  }
  for (const ignored of [undefined, ...mayBeVisits]) {
    const sets = setsBeyondChance(totals.map((total, row) => total - (ignored?.[row] ?? 0)));
    if (sets.length > 0) return sets;
    yield;
  }
  return [];
}
