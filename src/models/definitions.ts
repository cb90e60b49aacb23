import type { StepDefinition } from '../recipe/step.js';
import { grnnDefinition } from './grnn.js';
import { ldaDefinition } from './lda.js';
import { logisticDefinition } from './logistic-regression.js';
import { mlpDefinition } from './mlp.js';

/** The steps of this folder, for workers. */
export const modelDefinitions: readonly StepDefinition[] = [
  grnnDefinition,
  ldaDefinition,
  logisticDefinition,
  mlpDefinition,
];
