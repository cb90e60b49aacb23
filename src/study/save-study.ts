import { aBoolean, checkOption, checkOptions } from '../core/options.js';
import { VERSION } from '../core/version.js';
import { checksumOf } from '../predict/format.js';
import { saveModel } from '../predict/save-model.js';
import { type Plain, toPlain } from '../recipe/codec.js';
import type { Performance } from '../validate/performance.js';
import { aStudy, type Study } from './study.js';
import { mapValidations, STUDY_FORMAT, STUDY_VERSION, tableToSaved } from './study-format.js';

/** Options of `saveStudy`. */
export interface SaveStudyOptions {
  /** Save a study whose model holds its training rows, as a GRNN does. The file then holds patients. */
  allowTrainingRows?: boolean;
}

/** A study as JSON text. It holds the model and each row's position, outcome and held-out probability, but no input. */
export function saveStudy(study: Study, options: SaveStudyOptions = {}): string {
  checkOption('saveStudy', 'study', study, aStudy());
  checkOptions('saveStudy', options, { allowTrainingRows: aBoolean() });
  const model: Plain = JSON.parse(saveModel(study.model));
  const results = {
    ...mapValidations<Performance>(study, (each) => ({ ...each, predictions: tableToSaved(each.predictions) })),
    description: tableToSaved(study.description),
    model: undefined,
  };
  const saved = { model, results: toPlain(results, 'A study') };
  return JSON.stringify({
    format: STUDY_FORMAT,
    version: STUDY_VERSION,
    library: VERSION,
    checksum: checksumOf(saved),
    study: saved,
  });
}
