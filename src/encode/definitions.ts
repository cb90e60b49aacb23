import type { StepDefinition } from '../recipe/step.js';
import { crossEntropyDefinition } from './cross-entropy.js';

/** The steps of this folder, for workers. */
export const encodeDefinitions: readonly StepDefinition[] = [crossEntropyDefinition];
