import { DxError } from '../core/errors.js';
import { checkOption } from '../core/options.js';
import { VERSION } from '../core/version.js';
import { toPlain } from '../recipe/codec.js';
import { aFittedRecipe, type FittedRecipe } from '../recipe/model.js';
import { checksumOf, FORMAT_NAME, FORMAT_VERSION, MOST_CHARACTERS } from './format.js';

/** A fitted model or transformer as JSON text, with all that it needs to give the same bits again. */
export function saveModel(fitted: FittedRecipe): string {
  checkOption('saveModel', 'model', fitted, aFittedRecipe());
  try {
    const model = toPlain(fitted.parts, 'A model');
    const text = JSON.stringify({
      format: FORMAT_NAME,
      version: FORMAT_VERSION,
      library: VERSION,
      checksum: checksumOf(model),
      model,
    });
    if (text.length <= MOST_CHARACTERS) return text;
  } catch (error) {
    // The engine's own limit on a string shows as a RangeError.
    if (!(error instanceof RangeError)) throw error;
  }
  throw new DxError(
    'TOO_LARGE',
    `saveModel: the file would pass ${MOST_CHARACTERS} characters. Filter the columns, or fit a smaller model.`,
  );
}
