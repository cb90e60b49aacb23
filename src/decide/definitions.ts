import type { StepDefinition } from '../recipe/step.js';
import { classWeightsDefinition } from './class-weights.js';
import { thresholdDefinition } from './decision-threshold.js';
import { recalibrateDefinition } from './recalibrate.js';

/** The steps of this folder, for workers. */
export const decideDefinitions: readonly StepDefinition[] = [
  classWeightsDefinition,
  recalibrateDefinition,
  thresholdDefinition,
];
