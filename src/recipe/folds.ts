import { indicesWhere, range, sum } from '../core/arrays.js';
import { DxError } from '../core/errors.js';
import { aList, aSeed, checkOption, checkOptions, wholeNumber } from '../core/options.js';
import { createRandom, DEFAULT_SEED, type Random, type Seed, shuffle } from '../core/random.js';
import type { Classes, Label, Target } from '../core/target.js';
import { plural, show } from '../core/text.js';
import { labelBlock } from '../data/blocks.js';

/** The row indices that one fold trains and tests on. */
export interface Fold {
  readonly train: Int32Array;
  readonly test: Int32Array;
}

/** Options of `stratifiedFolds`. */
export interface StratifiedFoldsOptions {
  /** How many folds. Default 5, or fewer if a class is too rare for that. */
  folds?: number;
  /** A value for each row; equal ones share a fold. */
  group?: ArrayLike<number | string>;
  seed?: Seed;
}

/** The outcome and groups that folds are made for. A data set serves. */
export interface Splittable extends Target {
  readonly group?: Int32Array;
}

/** Rows that stay together (a group, or a single row), with their count of each class. */
export interface Unit {
  readonly rows: number[];
  readonly counts: number[];
}

/** The number of folds when none is given. */
export const DEFAULT_FOLDS = 5;

const MOST_DEALS = 20;

/** The groups of the data, or else its rows. */
export function unitsOf({ outcome, classes, group }: Splittable): Unit[] {
  const units = new Map<number, Unit>();
  for (let row = 0; row < outcome.length; row++) {
    const key = group ? group[row] : row;
    const unit = units.get(key) ?? { rows: [], counts: classes.map(() => 0) };
    unit.rows.push(row);
    unit.counts[outcome[row]]++;
    units.set(key, unit);
  }
  return [...units.values()];
}

function spreadOf({ classes }: Classes, units: readonly Unit[]): number[] {
  return classes.map((_, label) => units.filter(({ counts }) => counts[label] > 0).length);
}

/** How many units hold each class. */
export function classSpread(data: Splittable): number[] {
  return spreadOf(data, unitsOf(data));
}

/** The most folds in which each can hold every class. */
export function mostFolds(data: Splittable): number {
  return Math.min(...classSpread(data));
}

function className({ classes }: Classes, index: number): string {
  return classes.length === 2 ? ['negative', 'positive'][index] : show(classes[index]);
}

/** The count of folds to use. One that was asked for must work; the default lowers itself. */
export function foldCount(
  owner: string,
  data: Splittable,
  asked: number | undefined,
  byDefault = DEFAULT_FOLDS,
): number {
  const spread = classSpread(data);
  const most = Math.min(...spread);
  if (most >= (asked ?? 2)) return asked ?? Math.min(byDefault, most);
  const rare = className(data, spread.lastIndexOf(most));
  const found = data.group ? `${rare} rows in only ${plural(most, 'group')}` : `only ${plural(most, `${rare} row`)}`;
  const remedy = most >= 2 ? `Set "folds" to ${most}${most > 2 ? ' or fewer' : ''}.` : 'At least 2 are needed.';
  throw new DxError(
    'TOO_FEW_ROWS',
    `${owner}: ${asked ?? 2} folds cannot each hold ${spread.length === 2 ? 'both classes' : 'every class'}, with ${found}. ${remedy}`,
    { option: 'folds' },
  );
}

/**
 * Deals the units into parts that take the given shares of each class. Units of several classes go first, those with a
 * rare one before the others, and large before small. Each goes to the part that most lacks what it holds, and no part
 * gets the rarest of its classes twice while another has none of it.
 */
function dealOnce(
  data: Splittable,
  shares: readonly number[],
  random: Random,
): { partOf: Int32Array; held: number[][] } {
  const units = shuffle(random, unitsOf(data));
  const totals = data.classes.map((_, label) => units.reduce((total, { counts }) => total + counts[label], 0));
  const spread = spreadOf(data, units);
  const rarestFirst = [...spread.keys()].sort((a, b) => spread[a] - spread[b]);
  const turnOf = ({ rows, counts }: Unit): number =>
    counts.includes(rows.length) ? counts.length : rarestFirst.findIndex((label) => counts[label] > 0);
  units.sort((a, b) => turnOf(a) - turnOf(b) || b.rows.length - a.rows.length);

  const held = shares.map(() => totals.map(() => 0));
  const partsLacking = totals.map(() => shares.length);
  const partOf = new Int32Array(data.outcome.length);
  for (const { rows, counts } of units) {
    const wanted = rarestFirst.find((label) => counts[label] > 0 && partsLacking[label] > 0);
    let best = 0;
    let leastFull = Infinity;
    for (let part = 0; part < shares.length; part++) {
      if (wanted !== undefined && held[part][wanted] > 0) continue;
      // The size breaks ties, so that the classes' remainders fall on different parts.
      let fullness = (1e-12 * sum(held[part])) / shares[part];
      for (let label = 0; label < counts.length; label++) {
        if (counts[label] === 0) continue;
        const share = (held[part][label] + counts[label] / 2) / (shares[part] * totals[label]);
        fullness += held[part][label] === 0 ? -1e3 : (share * counts[label]) / totals[label];
      }
      if (fullness < leastFull) {
        best = part;
        leastFull = fullness;
      }
    }
    for (let label = 0; label < counts.length; label++) {
      if (counts[label] > 0 && held[best][label] === 0) partsLacking[label]--;
      held[best][label] += counts[label];
    }
    for (const row of rows) partOf[row] = best;
  }
  return { partOf, held };
}

// Groups that mix three or more classes can leave one of them in a single part, and so out of a training set.
function dealUnits(data: Splittable, shares: readonly number[], random: Random): Int32Array {
  for (let deals = 1; ; deals++) {
    const { partOf, held } = dealOnce(data, shares, random);
    const stranded = data.classes.findIndex((_, label) => held.filter((counts) => counts[label] > 0).length < 2);
    if (stranded < 0) return partOf;
    if (deals < MOST_DEALS) continue;
    throw new DxError(
      'TOO_FEW_ROWS',
      `No split was found that keeps the groups whole and has ${className(data, stranded)} rows on both sides. Merge rare classes, or use folds: "leaveOneOut".`,
      { option: 'folds' },
    );
  }
}

/** The fold that tests on one part and trains on all the others. */
export function foldOfPart(partOf: Int32Array, part: number): Fold {
  return {
    train: indicesWhere(partOf.length, (row) => partOf[row] !== part),
    test: indicesWhere(partOf.length, (row) => partOf[row] === part),
  };
}

/** Stratified folds of a count that `foldCount` has passed, with groups kept whole. */
export function splitIntoFolds(data: Splittable, count: number, random: Random): Fold[] {
  const partOf = dealUnits(data, new Array(count).fill(1 / count), random);
  return Array.from(range(count), (part) => foldOfPart(partOf, part));
}

/** One stratified split that tests on about `share` of the rows, with groups kept whole. */
export function splitOff(owner: string, data: Splittable, share: number, random: Random): Fold {
  foldCount(owner, data, undefined);
  return foldOfPart(dealUnits(data, [1 - share, share], random), 1);
}

/** Folds with about the same share of every class in each. The outcome is each row's class: a number, text or boolean. */
export function stratifiedFolds(outcome: ArrayLike<Label>, options: StratifiedFoldsOptions = {}): Fold[] {
  const owner = 'stratifiedFolds';
  const {
    folds,
    group,
    seed = DEFAULT_SEED,
  } = checkOptions(owner, options, { folds: wholeNumber(2), group: aList(), seed: aSeed() });
  checkOption(owner, 'outcome', outcome, {
    allowed: 'an array of classes (whole numbers, text or booleans) with none missing',
    test: (value) =>
      aList().test(value) &&
      Array.from(outcome).every((label) => Number.isInteger(label) || ['string', 'boolean'].includes(typeof label)),
  });
  if (group && group.length !== outcome.length) {
    throw new DxError('BAD_DATA', `${owner}: "group" has ${group.length} values for ${outcome.length} rows.`, {
      option: 'group',
    });
  }
  const labels = Array.from(outcome, (label) => (typeof label === 'boolean' ? Number(label) : label));
  const classes = labels.every((label) => label === 0 || label === 1) ? [0, 1] : [...new Set(labels)].sort();
  const positions = new Map(classes.map((label, index) => [label, index]));
  const data = {
    classes,
    ordered: false,
    outcome: Float64Array.from(labels, (label) => positions.get(label) as number),
    group: group && labelBlock(Array.from(group, String)).codes,
  };
  return splitIntoFolds(data, foldCount(owner, data, folds), createRandom(seed));
}

/** Refuses rows that a model is to learn from, unless they hold every class. */
export function refuseAbsentClass(rows: string, target: Target): void {
  const absent = target.classes.findLastIndex((_, index) => !target.outcome.includes(index));
  if (absent < 0) return;
  const needed = target.classes.length === 2 ? 'Both classes are' : 'Every class is';
  throw new DxError('TOO_FEW_ROWS', `${rows} has no ${className(target, absent)} row to learn from. ${needed} needed.`);
}
