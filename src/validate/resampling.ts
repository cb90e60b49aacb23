import { range } from '../core/arrays.js';
import { DxError } from '../core/errors.js';
import { aList, aRecord, aShare, either, listOf, oneOf, type Rule, wholeNumber } from '../core/options.js';
import { createRandom, deriveSeed, type Seed } from '../core/random.js';
import type { Dataset } from '../data/dataset.js';
import { checkRows } from '../data/table.js';
import { type Fold, foldCount, foldOfPart, refuseAbsentClass, splitIntoFolds, splitOff } from '../recipe/folds.js';
import { takeTarget } from '../recipe/score-folds.js';

type GivenFold = { readonly train: ArrayLike<number>; readonly test: ArrayLike<number> };

/** How to split the rows: a count of stratified folds, leave-one-out, one hold-out share, or your own row indices. */
export type Folds = number | 'leaveOneOut' | { readonly holdOut: number } | readonly GivenFold[];

/** A fold, with the repeat that it belongs to. */
export interface PlannedFold extends Fold {
  readonly repeat: number;
}

/** The rule for a `folds` option. */
export function aFoldScheme(): Rule {
  const isHoldOut = (value: unknown): boolean =>
    aRecord().test(value) &&
    Object.keys(value as object).length === 1 &&
    aShare().test((value as { holdOut: unknown }).holdOut);
  const isFold = (value: unknown): boolean =>
    aList().test((value as GivenFold)?.train) && aList().test((value as GivenFold).test);
  const holdOut = { allowed: '{ holdOut: a share above 0 and below 1 }', test: isHoldOut };
  return either(wholeNumber(2), oneOf('leaveOneOut'), holdOut, listOf({ allowed: '{ train, test }', test: isFold }, 1));
}

function checkGivenFold(owner: string, data: Dataset, given: GivenFold, index: number): Fold {
  const [train, test] = [given.train, given.test].map((rows) => checkRows(rows, data.rowCount));
  if (test.length === 0)
    throw new DxError('BAD_OPTION', `${owner}: fold ${index} has no test rows.`, { option: 'folds' });
  const unitOf = (row: number): number => data.group?.[row] ?? row;
  const trained = new Set(Array.from(train, unitOf));
  const shared = test.find((row) => trained.has(unitOf(row)));
  if (shared === undefined) return { train, test };
  const what = train.includes(shared) ? `row ${shared}` : `the group of row ${shared}`;
  throw new DxError('LEAKAGE', `${owner}: fold ${index} both trains and tests on ${what}. Keep it on one side.`, {
    option: 'folds',
    row: shared,
  });
}

function leaveOneOut(data: Dataset): Fold[] {
  const unitOf = data.group ?? range(data.rowCount);
  return Array.from(new Set(unitOf), (unit) => foldOfPart(unitOf, unit));
}

function fixedFolds(owner: string, data: Dataset, folds: 'leaveOneOut' | readonly GivenFold[]): Fold[] {
  const made =
    folds === 'leaveOneOut' ? leaveOneOut(data) : folds.map((fold, index) => checkGivenFold(owner, data, fold, index));
  made.forEach(({ train }, index) => {
    refuseAbsentClass(`${owner}: the training part of fold ${index}`, takeTarget(data, train));
  });
  return made;
}

/** Whether a scheme's folds are the same whatever the outcomes and the seed. */
export function isFixedScheme(folds: Folds | undefined): folds is 'leaveOneOut' | readonly GivenFold[] {
  return folds === 'leaveOneOut' || (typeof folds === 'object' && !('holdOut' in folds));
}

/** All the folds of all the repeats. It refuses, before anything is fitted, a scheme that cannot work. */
export function planFolds(
  owner: string,
  data: Dataset,
  folds: Folds | undefined,
  repeats: number,
  seed: Seed,
): PlannedFold[] {
  if (isFixedScheme(folds)) {
    if (repeats > 1)
      throw new DxError('BAD_OPTION', `${owner}: "repeats" needs random folds, and these are fixed.`, {
        option: 'repeats',
      });
    return fixedFolds(owner, data, folds).map((fold) => ({ ...fold, repeat: 0 }));
  }
  refuseAbsentClass(`${owner}: the data`, data);
  return Array.from(range(repeats)).flatMap((repeat) => {
    const random = createRandom(deriveSeed(seed, 'repeat', repeat));
    const made =
      typeof folds === 'object'
        ? [splitOff(owner, data, folds.holdOut, random)]
        : splitIntoFolds(data, foldCount(owner, data, folds), random);
    return made.map((fold) => ({ ...fold, repeat }));
  });
}
