import { pipelineDefinition } from './pipeline.js';
import { stackDefinition } from './stack.js';
import type { StepDefinition } from './step.js';
import { tuneDefinition } from './tune.js';

/** The steps of this folder, for workers. */
export const recipeDefinitions: readonly StepDefinition[] = [pipelineDefinition, stackDefinition, tuneDefinition];
