import * as v from 'valibot';
import { finiteNumbers, names, type SavedStep, savedStep } from '../recipe/saved.js';
import { hydrophilicityApplier, LENGTH_RULES } from './hydrophilicity-apply.js';
import { AMINO_ACIDS } from './residues.js';

/** `hydrophilicityEncoder`, as the loader knows it. */
export function savedHydrophilicityStep(): SavedStep {
  return savedStep(
    hydrophilicityApplier,
    {
      columns: names(),
      widths: v.array(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(1e6))),
      values: finiteNumbers(),
      lengths: v.picklist(LENGTH_RULES),
      dropOthers: v.boolean(),
    },
    ({ columns, widths, values }) => widths.length === columns.length && values.length === AMINO_ACIDS.length,
  );
}
