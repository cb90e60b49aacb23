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
function disclosureOf({ kind, applier, state }: FittedStep): string | undefined {
  if (applier.holdsTrainingRows) return `its step ${kind} holds the training rows. Fit a recipe without that step`;
  const own = applier.discloses?.(state);
  return own ? `its step ${kind} holds ${own}` : findFitted(state).map(disclosureOf).find(Boolean);
}

/** Refuses to write out a model that holds patients. `owner` takes the option `allowTrainingRows`. */
function refusePatients(owner: string, { fitted, formatOne }: ModelParts): void {
  const cause = disclosureOf(fitted) ?? formatOne?.disclosure;
  if (!cause) return;
  const remedy = 'or set "allowTrainingRows" and guard the file as you guard the data';
  const message = `${owner}: the file would give patients away, as ${cause}, ${remedy}.`;
  throw new DxError('HOLDS_PATIENTS', message, { option: 'allowTrainingRows' });
}

/** A fitted model or transformer as JSON text, with all that it needs to give identical results again. */
export function saveModel(fitted: FittedRecipe, options: SaveModelOptions = {}): string {
  checkOption('saveModel', 'model', fitted, aFittedRecipe());
  const { allowTrainingRows } = checkOptions('saveModel', options, { allowTrainingRows: aBoolean() });
  if (!allowTrainingRows) refusePatients('saveModel', fitted.parts);
  const { formatOne: _formatOne, ...shareable } = fitted.parts;
  return sealFile(MODEL_FORMAT, () => toPlain(allowTrainingRows ? fitted.parts : shareable, 'A model'));
}
