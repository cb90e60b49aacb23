import type { StepDefinition } from '../recipe/step.js';

/** The steps of this folder, for workers. */
export const selectDefinitions: readonly StepDefinition[] = [];
