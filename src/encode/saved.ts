import * as v from 'valibot';
import { finiteNumbers, names, type SavedStep, savedStep } from '../recipe/saved.js';
import { savedCrossEntropyStep } from './cross-entropy-saved.js';
import { savedHydrophilicityStep } from './hydrophilicity-saved.js';
import { binsApplier, ordinalApplier } from './ordinal-apply.js';

/** The steps of this folder. */
export function savedEncodeSteps(): SavedStep[] {
  return [
    savedHydrophilicityStep(),
    savedCrossEntropyStep(),
    savedStep(
      ordinalApplier,
      { columns: names(), levels: v.array(names()), genotypes: v.array(v.boolean()) },
      ({ columns, levels, genotypes }) => levels.length === columns.length && genotypes.length === columns.length,
    ),
    savedStep(
      binsApplier,
      { columns: names(), cuts: v.array(finiteNumbers()) },
      ({ columns, cuts }) => cuts.length === columns.length,
    ),
  ];
}
