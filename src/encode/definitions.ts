import type { StepDefinition } from '../recipe/step.js';
import { crossEntropyDefinition } from './cross-entropy.js';
import { hydrophilicityDefinition } from './hydrophilicity-encoder.js';

/** The steps of this folder, for workers. */
export const encodeDefinitions: readonly StepDefinition[] = [hydrophilicityDefinition, crossEntropyDefinition];
