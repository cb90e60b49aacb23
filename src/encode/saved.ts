import type { SavedStep } from '../recipe/saved.js';
import { savedCrossEntropyStep } from './cross-entropy-saved.js';
import { savedHydrophilicityStep } from './hydrophilicity-saved.js';

/** The steps of this folder. */
export function savedEncodeSteps(): SavedStep[] {
  return [savedCrossEntropyStep(), savedHydrophilicityStep()];
}
