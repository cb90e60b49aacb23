import * as v from 'valibot';
import { allFamilies, hasValidParams } from '../distributions/families.js';
import { type SavedStep, savedStep } from '../recipe/saved.js';
import { crossEntropyApplier } from './cross-entropy-apply.js';

/** What a model file must hold of `crossEntropyEncoder`. */
export function savedCrossEntropyStep(): SavedStep {
  const finite = v.pipe(v.number(), v.finite());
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
