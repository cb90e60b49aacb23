import type { StepDefinition } from '../recipe/step.js';
import { imputeDefinition } from './impute.js';
import { oneHotDefinition } from './one-hot.js';
import { rangeScaleDefinition } from './range-scale.js';
import { rankDefinition } from './rank-transform.js';
import { standardizeDefinition } from './standardize.js';

/** The steps of this folder, for workers. */
export const preprocessDefinitions: readonly StepDefinition[] = [
  imputeDefinition,
  oneHotDefinition,
  rangeScaleDefinition,
  rankDefinition,
  standardizeDefinition,
];
