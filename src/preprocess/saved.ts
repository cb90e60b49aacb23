import * as v from 'valibot';
import { finiteNumbers, names, type SavedStep, savedStep } from '../recipe/saved.js';
import { imputeApplier } from './impute-apply.js';
import { oneHotApplier } from './one-hot-apply.js';
import { rankApplier } from './rank-apply.js';
import { rangeScaleApplier, type Scaling, standardizeApplier } from './scale-apply.js';

/** The fields of a scaling. */
export function scalingEntries(): v.ObjectEntries {
  return { columns: names(), center: finiteNumbers(), factor: finiteNumbers() };
}

/** Whether a scaling has a center and a factor for each column. */
export function scalingAgrees({ columns, center, factor }: Scaling): boolean {
  return center.length === columns.length && factor.length === columns.length;
}

/** The steps of this folder. */
export function savedPreprocessSteps(): SavedStep[] {
  return [
    savedStep(
      imputeApplier,
      {
        columns: names(),
        values: finiteNumbers(),
        categories: names(),
        levels: names(),
        empty: names(),
        indicated: names(),
        incomplete: names(),
      },
      ({ columns, values, categories, levels }) =>
        values.length === columns.length && levels.length === categories.length,
    ),
    savedStep(
      rankApplier,
      { columns: names(), values: finiteNumbers(), ranks: finiteNumbers(), starts: v.instance(Int32Array) },
      ({ columns, values, ranks, starts }) =>
        ranks.length === values.length &&
        starts.length === columns.length + 1 &&
        starts.every((start, j) => start >= (starts[j - 1] ?? 0) && start <= values.length),
    ),
    savedStep(standardizeApplier, { ...scalingEntries(), offset: v.number() }, scalingAgrees),
    savedStep(rangeScaleApplier, { ...scalingEntries(), offset: v.number() }, scalingAgrees),
    savedStep(
      oneHotApplier,
      {
        columns: names(),
        levels: v.array(names()),
        shares: v.array(finiteNumbers()),
        dropFirst: v.boolean(),
        synonyms: v.array(v.tuple([v.string(), v.string()])),
        identifiers: names(),
      },
      ({ columns, levels, shares }) =>
        levels.length === columns.length && levels.every((of, i) => of.length === shares[i]?.length),
    ),
  ];
}
