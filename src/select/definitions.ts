import type { StepDefinition } from '../recipe/step.js';
import { ardDefinition } from './ard.js';
import { entropyFilterDefinition } from './entropy-filter.js';
import { gaMlpDefinition } from './ga-mlp.js';
import { gaSelectorDefinition } from './ga-selector.js';
import { missingFilterDefinition } from './missing-filter.js';
import { pValueFilterDefinition } from './p-value-filter.js';
import { pdmDefinition } from './pdm-selector.js';
import { randomFilterDefinition } from './random-filter.js';
import { varianceFilterDefinition } from './variance-filter.js';

/** The steps of this folder, for workers. */
export const selectDefinitions: readonly StepDefinition[] = [
  ardDefinition,
  entropyFilterDefinition,
  gaMlpDefinition,
  gaSelectorDefinition,
  missingFilterDefinition,
  pValueFilterDefinition,
  pdmDefinition,
  randomFilterDefinition,
  varianceFilterDefinition,
];
