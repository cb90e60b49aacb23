import { finiteNumber, fittedStep, type SavedStep, savedStep } from '../recipe/saved.js';
import { classWeightsApplier, recalibrationApplier, thresholdApplier } from './decide-apply.js';

/** The steps of this folder. */
export function savedDecideSteps(): SavedStep[] {
  const finite = finiteNumber();
  return [
    savedStep(thresholdApplier(), { threshold: finite, model: fittedStep() }),
    savedStep(recalibrationApplier(), { intercept: finite, slope: finite, model: fittedStep() }),
    savedStep(classWeightsApplier(), { model: fittedStep() }),
  ];
}
