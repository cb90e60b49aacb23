import { DxError } from '../core/errors.js';
import { aBoolean, checkOption, checkOptions } from '../core/options.js';
import type { FittedStep } from '../recipe/applier.js';
import { toPlain } from '../recipe/codec.js';
import { findFitted } from '../recipe/fitted.js';
import { aFittedRecipe, type FittedRecipe } from '../recipe/model.js';
import type { ModelParts } from '../recipe/model-parts.js';
import { sealFile } from './file.js';
import { MODEL_FORMAT } from './format.js';

/** Options of `saveModel`. */
export interface SaveModelOptions {
  /** Save a model that holds patients, as a GRNN does. Guard that file as you guard the data. Default false. */
  allowTrainingRows?: boolean;
}

// The whole state is searched, since a step of the user's may hold a model that it does not declare.
function holderWithin(fitted: FittedStep): string | undefined {
  if (fitted.applier.holdsTrainingRows) return fitted.kind;
  return findFitted(fitted.state).map(holderWithin).find(Boolean);
}

/** Refuses to write out a model that holds patients. `owner` takes the option `allowTrainingRows`. */
export function refusePatients(owner: string, { fitted, unsmoothed }: ModelParts): void {
  const holder = holderWithin(fitted);
  if (!holder && !unsmoothed) return;
  const cause = holder
    ? `its step ${holder} holds the training rows. Fit a recipe without that step`
    : "it came from a format 1 file that holds patients' exact values. Fit it again";
  const message = `${owner}: the file would give patients away, as ${cause}, or set "allowTrainingRows" and guard the file as you guard the data.`;
  throw new DxError('HOLDS_PATIENTS', message, { option: 'allowTrainingRows' });
}

/** A fitted model or transformer as JSON text, with all that it needs to give identical results again. */
export function saveModel(fitted: FittedRecipe, options: SaveModelOptions = {}): string {
  checkOption('saveModel', 'model', fitted, aFittedRecipe());
  const { allowTrainingRows } = checkOptions('saveModel', options, { allowTrainingRows: aBoolean() });
  if (!allowTrainingRows) refusePatients('saveModel', fitted.parts);
  return sealFile(MODEL_FORMAT, () => toPlain(fitted.parts, 'A model'));
}
