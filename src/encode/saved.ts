import type { SavedStep } from '../recipe/saved.js';
import { savedCrossEntropyStep } from './cross-entropy-saved.js';

/** The steps of this folder. */
export function savedEncodeSteps(): SavedStep[] {
  return [savedCrossEntropyStep()];
}
