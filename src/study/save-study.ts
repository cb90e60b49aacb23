import { aBoolean, checkOption, checkOptions } from '../core/options.js';
import { sealFile } from '../predict/file.js';
import { saveModel } from '../predict/save-model.js';
import { toPlain } from '../recipe/codec.js';
import type { Performance } from '../validate/performance.js';
import { withoutRows } from './shared-warnings.js';
import { aStudy, type Study } from './study.js';
import { mapValidations, STUDY_FILE, tableToSaved } from './study-format.js';

/** Options of `saveStudy`. */
export interface SaveStudyOptions {
  /** Save a study whose model holds its training rows, as a GRNN does. The file then holds patients. */
  allowTrainingRows?: boolean;
}

/** A study as JSON text. It holds the model and each row's position, outcome and held-out probability, but no input. */
export function saveStudy(study: Study, options: SaveStudyOptions = {}): string {
  checkOption('saveStudy', 'study', study, aStudy());
  const checked = checkOptions('saveStudy', options, { allowTrainingRows: aBoolean() });
  const results = {
    ...mapValidations<Performance>(study, (each) => ({
      ...each,
      predictions: tableToSaved(each.predictions),
      warnings: withoutRows(each.warnings),
    })),
    description: tableToSaved(study.description),
    warnings: withoutRows(study.warnings),
    model: undefined,
  };
  return sealFile(STUDY_FILE, () => ({
    model: JSON.parse(saveModel(study.model, checked)),
    results: toPlain(results, 'A study'),
  }));
}
