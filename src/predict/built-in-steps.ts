import { savedDecideSteps } from '../decide/saved.js';
import { savedEncodeSteps } from '../encode/saved.js';
import { savedModelSteps } from '../models/saved.js';
import { savedPreprocessSteps } from '../preprocess/saved.js';
import { type SavedStep, savedRecipeSteps } from '../recipe/saved.js';
import { savedSelectSteps } from '../select/saved.js';

/** Every built-in kind of step that a model file may hold. */
export function builtInSteps(): SavedStep[] {
  return [
    ...savedEncodeSteps(),
    ...savedRecipeSteps(),
    ...savedPreprocessSteps(),
    ...savedModelSteps(),
    ...savedDecideSteps(),
    ...savedSelectSteps(),
  ];
}
