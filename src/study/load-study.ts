import { BUILT_IN_STEPS } from '../catalog/steps.js';
import { withSheets } from '../core/display.js';
import { DxError } from '../core/errors.js';
import { aString, checkOption, checkOptions } from '../core/options.js';
import { show } from '../core/text.js';
import { checksumOf } from '../predict/format.js';
import { loadModel } from '../predict/load-model.js';
import { fromPlain, type Plain, type Reviver } from '../recipe/codec.js';
import { type StepFactory, someStepFactories } from '../recipe/define-step.js';
import { makeStep } from '../recipe/step.js';
import type { Performance } from '../validate/performance.js';
import { performanceSheets } from '../validate/sheets.js';
import { asDescription } from './description-sheet.js';
import type { Study } from './study.js';
import {
  mapValidations,
  type SavedTable,
  STUDY_FORMAT,
  STUDY_VERSION,
  savedStudySchema,
  tableFromSaved,
} from './study-format.js';
import { studySheets } from './study-sheets.js';

/** Options of `loadStudy`. */
export interface LoadStudyOptions {
  /** Your own steps that the study's recipes use, as `defineStep` returned them. A file never holds code. */
  steps?: readonly StepFactory[];
}

type SavedPerformance = Omit<Performance, 'predictions'> & { readonly predictions: SavedTable };

interface SavedResults {
  readonly validation: SavedPerformance;
  readonly baseline: SavedPerformance;
  readonly description: SavedTable;
}

// The recipes come back with their code, so that they can be fitted again.
function recipeReviver(steps: readonly StepFactory[]): Reviver {
  return {
    step(kind, role, options) {
      const known = [...BUILT_IN_STEPS, ...steps].find(({ definition }) => definition.applier.kind === kind);
      if (known) return makeStep(role, known.definition, options);
      const remedy = kind.includes('/') ? 'Pass it: loadStudy(text, { steps: [yourStep] }).' : 'Upgrade dxlearn.';
      throw new DxError('UNKNOWN_STEP', `The study uses the step ${show(kind)}, which is not known here. ${remedy}`, {
        option: 'steps',
      });
    },
    fitted() {
      throw new TypeError('a fitted step outside the model');
    },
  };
}

const damaged = (reason: string, cause?: unknown): DxError =>
  new DxError('BAD_MODEL_FILE', `This study file cannot be used: ${reason}. Restore it, or save the study again.`, {
    cause,
  });

/** Reads the text that `saveStudy` wrote, checking all of it. The study gives the same report as it did. */
export function loadStudy(text: string, options: LoadStudyOptions = {}): Study {
  checkOption('loadStudy', 'text', text, { ...aString(), allowed: "the file's text, as a string" });
  const { steps = [] } = checkOptions('loadStudy', options, { steps: someStepFactories() });
  try {
    const file = JSON.parse(text.trim());
    if (file?.format !== STUDY_FORMAT) throw damaged('it is not what saveStudy wrote');
    if (file.version > STUDY_VERSION)
      throw new DxError('NEWER_MODEL_FILE', 'The study file has a newer format. Upgrade dxlearn.');
    if (file.checksum !== checksumOf(file.study)) throw damaged('it has changed since it was saved');
    const saved: { model: Plain; results: Plain } = file.study;
    const results = fromPlain(saved.results, recipeReviver(steps)) as SavedResults;
    if ((savedStudySchema()['~standard'].validate(results) as { issues?: unknown }).issues)
      throw damaged('its shape is wrong');
    const study = {
      model: loadModel(JSON.stringify(saved.model), { steps }),
      ...mapValidations(results, (each) =>
        withSheets({ ...each, predictions: tableFromSaved(each.predictions) }, performanceSheets),
      ),
      description: asDescription(tableFromSaved(results.description)),
    };
    return withSheets(study as Study, studySheets);
  } catch (error) {
    if (error instanceof DxError) throw error;
    throw damaged('its contents are damaged', error);
  }
}
