// Columns that give the outcome away. A look at a few pairs of rows clears nearly every column, so the width of the
// table hardly matters.
import { indicesWhere, sum } from '../core/arrays.js';
import type { Warn } from '../core/errors.js';
import { createRandom, DEFAULT_SEED, shuffle } from '../core/random.js';
import { showList } from '../core/text.js';
import type { Dataset } from '../data/dataset.js';
import type { Table } from '../data/table.js';
import { eachAgainstRest, isBeyondChance, ofLevels, ofNumbers } from './association.js';
import { codesOf } from './cells.js';

// The best honest measurements, such as those of wdbc, reach about 0.98. Ties keep a coarse copy of the outcome lower.
const LEAKING_AUC = 0.985;
const LEAKING_AUC_OF_LEVELS = 0.95;
const FEW_LEVELS = 5;
// Numbers may be codes, whose order means nothing, if each is in this many rows on average.
const ROWS_PER_CODE = 4;
// The difference between the classes' shares of missing values.
const LEAKING_GAP = 0.25;
const PAIRS = 64;
// A column is cleared once the pairs against each direction pass this head start, plus this share of those tried.
const HEAD_START = 6;
const SHARE_AGAINST = 0.125;
const MOST_NAMED = 12;

// Negative and positive rows in turn.
function samplePairs(truth: Float64Array): Int32Array {
  const random = createRandom(DEFAULT_SEED);
  const byClass = [0, 1].map((label) =>
    shuffle(
      random,
      indicesWhere(truth.length, (row) => truth[row] === label),
    ),
  );
  return Int32Array.from({ length: 2 * PAIRS }, (_, i) => byClass[i % 2][(i >> 1) % byClass[i % 2].length]);
}

function mayPartByOrder(pairs: Float64Array): boolean {
  let notRising = 0;
  let notFalling = 0;
  for (let i = 0; i < pairs.length; i += 2) {
    notRising += Number(pairs[i + 1] <= pairs[i]);
    notFalling += Number(pairs[i + 1] >= pairs[i]);
    if (Math.min(notRising, notFalling) > HEAD_START + (SHARE_AGAINST * i) / 2) return false;
  }
  return true;
}

// A code repeats within a class, and hardly ever across the classes.
function mayPartByCode(pairs: Float64Array): boolean {
  let within = 0;
  let across = 0;
  for (let i = 2; i < pairs.length && across <= 2 * HEAD_START; i++) {
    if (pairs[i] === pairs[i - 2]) within++;
    if (pairs[i] === pairs[i - 1]) across++;
  }
  return across <= 2 * HEAD_START && within > 2 + 4 * across;
}

function valuesLeak(table: Table, position: number, truth: Float64Array, tried: number): boolean {
  const codes = codesOf(table, position);
  const distinct = new Set(codes).size;
  const isMeasured = table.blockAt(position).kind === 'numeric' && distinct > FEW_LEVELS;
  const measures = !isMeasured
    ? [ofLevels]
    : distinct * ROWS_PER_CODE <= codes.length
      ? [ofNumbers, ofLevels]
      : [ofNumbers];
  return measures
    .map((measure) => measure(truth, codes))
    .some((found) => found.auc >= (isMeasured ? LEAKING_AUC : LEAKING_AUC_OF_LEVELS) && isBeyondChance(found, tried));
}

function gapsLeak(table: Table, position: number, truth: Float64Array, tried: number): boolean {
  const isMissing = codesOf(table, position).map((code) => Number(Number.isNaN(code)));
  const positives = sum(truth);
  let gap = 0;
  for (let row = 0; row < truth.length; row++)
    if (isMissing[row]) gap += truth[row] ? 1 / positives : -1 / (truth.length - positives);
  return Math.abs(gap) >= LEAKING_GAP && isBeyondChance(ofLevels(truth, isMissing), tried);
}

/** Warns of columns whose values, or whose gaps, follow the outcome too closely. At least two classes must be there. */
export function auditLeaks(data: Dataset, warn: Warn): void {
  const { table } = data;
  const width = table.names.length;
  const truths = eachAgainstRest(data);
  const tried = width * truths.length;
  const byValues = new Int32Array(width);
  const byGaps = new Int32Array(width);
  const pairs = new Float64Array(2 * PAIRS);
  for (const truth of truths) {
    const sample = table.take(samplePairs(truth));
    for (let position = 0; position < width; position++) {
      const isText = table.blockAt(position).kind !== 'numeric';
      if (!isText) sample.readNumbers(position, pairs);
      if ((isText || mayPartByOrder(pairs) || mayPartByCode(pairs)) && valuesLeak(table, position, truth, tried))
        byValues[position]++;
      if ((isText || Number.isNaN(sum(pairs))) && gapsLeak(table, position, truth, tried)) byGaps[position]++;
    }
  }
  // Among many diseases, a sign that marks just one of them is ordinary.
  const named = (counts: Int32Array): string[] =>
    table.namesAt(indicesWhere(width, (at) => counts[at] >= truths.length / 3));
  const leaking = named(byValues);
  if (leaking.length > 0) {
    warn(
      'OUTCOME_LEAK',
      `${truths.length > 1 ? 'A class' : 'The outcome'} can be read almost perfectly from ${showList(leaking, MOST_NAMED)}. Add a column to "exclude" if ` +
        'the outcome was derived from it, or if it is known only after the diagnosis.',
      { column: leaking[0], option: 'exclude' },
    );
  }
  const gapped = named(byGaps);
  if (gapped.length > 0) {
    warn(
      'MISSINGNESS_LEAK',
      `Values are missing far more often in one class in ${showList(gapped, MOST_NAMED)}. A model can learn who was ` +
        'measured, even after imputing. Add a column to "exclude" if the diagnosis decided whether it was recorded.',
      { column: gapped[0], option: 'exclude' },
    );
  }
}
