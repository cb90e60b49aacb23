// Columns that give the outcome away. A look at a few pairs of rows clears nearly every column, so the width of the
// table hardly matters.
import { indicesWhere, sum } from '../core/arrays.js';
import type { Warn } from '../core/errors.js';
import { createRandom, DEFAULT_SEED, shuffle } from '../core/random.js';
import { showList } from '../core/text.js';
import type { Dataset } from '../data/dataset.js';
import { isBeyondChance, ofLevels, ofNumbers } from './association.js';
import { codeAt, codesOf } from './cells.js';

// The best honest measurements, such as those of wdbc, reach about 0.98. Ties keep a coarse copy of the outcome lower.
const LEAKING_AREA = 0.985;
const LEAKING_AREA_OF_LEVELS = 0.95;
const FEW_LEVELS = 5;
// The difference between the classes' shares of missing values.
const LEAKING_GAP = 0.25;
const PAIRS = 64;
// A column is cleared once the pairs against each direction pass this head start, plus this share of those tried.
const HEAD_START = 6;
const SHARE_AGAINST = 0.125;
const MOST_NAMED = 12;

// Negative and positive rows in turn.
function samplePairs(outcome: Float64Array): Int32Array {
  const random = createRandom(DEFAULT_SEED);
  const byClass = [0, 1].map((label) =>
    shuffle(
      random,
      indicesWhere(outcome.length, (row) => outcome[row] === label),
    ),
  );
  return Int32Array.from({ length: 2 * PAIRS }, (_, i) => byClass[i % 2][(i >> 1) % byClass[i % 2].length]);
}

function isSuspect(pairs: Float64Array): boolean {
  let notRising = 0;
  let notFalling = 0;
  for (let i = 0; i < pairs.length; i += 2) {
    notRising += Number(pairs[i + 1] <= pairs[i]);
    notFalling += Number(pairs[i + 1] >= pairs[i]);
    if (Math.min(notRising, notFalling) > HEAD_START + (SHARE_AGAINST * i) / 2) return false;
  }
  return true;
}

function valuesLeak({ table, outcome }: Dataset, position: number): boolean {
  const codes = codesOf(table, position);
  const isMeasured = table.blockAt(position).kind === 'numeric' && new Set(codes).size > FEW_LEVELS;
  const found = (isMeasured ? ofNumbers : ofLevels)(outcome, codes);
  return (
    found.area >= (isMeasured ? LEAKING_AREA : LEAKING_AREA_OF_LEVELS) && isBeyondChance(found, table.names.length)
  );
}

function gapsLeak({ table, outcome }: Dataset, position: number, positives: number): boolean {
  let gap = 0;
  for (let row = 0; row < outcome.length; row++) {
    if (Number.isNaN(codeAt(table, position, row)))
      gap += outcome[row] ? 1 / positives : -1 / (outcome.length - positives);
  }
  if (Math.abs(gap) < LEAKING_GAP) return false;
  const isMissing = codesOf(table, position).map((code) => Number(Number.isNaN(code)));
  return isBeyondChance(ofLevels(outcome, isMissing), table.names.length);
}

/** Warns of columns whose values, or whose gaps, follow the outcome too closely. Both classes must be there. */
export function auditLeaks(data: Dataset, warn: Warn): void {
  const { table, outcome } = data;
  const sample = table.take(samplePairs(outcome));
  const pairs = new Float64Array(sample.rowCount);
  const positives = sum(outcome);
  const byValues: string[] = [];
  const byGaps: string[] = [];
  for (let position = 0; position < table.names.length; position++) {
    const isText = table.blockAt(position).kind !== 'numeric';
    if (!isText) sample.readNumbers(position, pairs);
    if ((isText || isSuspect(pairs)) && valuesLeak(data, position)) byValues.push(table.names[position]);
    if ((isText || Number.isNaN(sum(pairs))) && gapsLeak(data, position, positives)) byGaps.push(table.names[position]);
  }
  if (byValues.length > 0) {
    warn(
      'OUTCOME_LEAK',
      `The outcome can be read almost perfectly from ${showList(byValues, MOST_NAMED)}. Add a column to "exclude" if ` +
        'the outcome was derived from it, or if it is known only after the diagnosis.',
    );
  }
  if (byGaps.length > 0) {
    warn(
      'MISSINGNESS_LEAK',
      `Values are missing far more often in one class in ${showList(byGaps, MOST_NAMED)}. A model can learn who was ` +
        'measured, even after imputing. Add a column to "exclude" if the diagnosis decided whether it was recorded.',
    );
  }
}
