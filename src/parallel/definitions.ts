import { decideDefinitions } from '../decide/definitions.js';
import { encodeDefinitions } from '../encode/definitions.js';
import { modelDefinitions } from '../models/definitions.js';
import { preprocessDefinitions } from '../preprocess/definitions.js';
import { recipeDefinitions } from '../recipe/definitions.js';
import type { StepDefinition } from '../recipe/step.js';
import { selectDefinitions } from '../select/definitions.js';

/** Every built-in kind of step that a worker can fit. */
export function builtInDefinitions(): StepDefinition[] {
  return [
    ...decideDefinitions,
    ...encodeDefinitions,
    ...modelDefinitions,
    ...preprocessDefinitions,
    ...recipeDefinitions,
    ...selectDefinitions,
  ];
}
