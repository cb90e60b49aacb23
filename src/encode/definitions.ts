import type { StepDefinition } from '../recipe/step.js';
import { crossEntropyDefinition } from './cross-entropy.js';
import { hydrophilicityDefinition } from './hydrophilicity-encoder.js';
import { ordinalDefinition } from './ordinal.js';
import { binsDefinition } from './quantile-bins.js';

/** The steps of this folder, for workers. */
export const encodeDefinitions: readonly StepDefinition[] = [
  binsDefinition,
  crossEntropyDefinition,
  hydrophilicityDefinition,
  ordinalDefinition,
];
