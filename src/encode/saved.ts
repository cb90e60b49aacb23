import * as v from 'valibot';
import { allFamilies, hasValidParams } from '../distributions/families.js';
import { finiteNumber, finiteNumbers, names, type SavedStep, savedStep } from '../recipe/saved.js';
import { crossEntropyApplier } from './cross-entropy-apply.js';
import { hydrophilicityApplier, LENGTH_RULES } from './hydrophilicity-apply.js';
import { binsApplier, ordinalApplier } from './ordinal-apply.js';
import { AMINO_ACIDS } from './sequence-signs.js';

function savedCrossEntropyStep(): SavedStep {
  const finite = finiteNumber();
  const positive = v.pipe(finite, v.gtValue(0));
  const code = v.looseObject({
    column: v.string(),
    family: v.picklist(allFamilies()),
    params: v.record(v.string(), finite),
    target: positive,
    knee: finite,
    kneeWidth: positive,
  });
  return savedStep(crossEntropyApplier, { codes: v.array(code) }, ({ codes }) => codes.every(hasValidParams));
}

function savedHydrophilicityStep(): SavedStep {
  return savedStep(
    hydrophilicityApplier,
    {
      columns: names(),
      widths: v.array(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(1e6))),
      shortest: v.optional(v.array(finiteNumber())),
      values: finiteNumbers(),
      lengths: v.picklist(LENGTH_RULES),
      dropOthers: v.boolean(),
    },
    ({ columns, widths, values }) => widths.length === columns.length && values.length === AMINO_ACIDS.length,
  );
}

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
