import { BUILT_IN_STEPS } from '../catalog/steps.js';
import { withSheets } from '../core/display.js';
import { DxError } from '../core/errors.js';
import { checkOption, checkOptions } from '../core/options.js';
import { show } from '../core/text.js';
import { aFile, expectShape, openFile } from '../predict/file.js';
import { loadModel } from '../predict/load-model.js';
import { fromPlain, type Plain, type Reviver } from '../recipe/codec.js';
import { type StepFactory, someStepFactories } from '../recipe/define-step.js';
import { makeStep } from '../recipe/step.js';
import type { Performance } from '../validate/performance.js';
import { performanceSheets } from '../validate/sheets.js';
import { asDescription } from './description-sheet.js';
import type { Study } from './study.js';
import { mapValidations, type SavedTable, STUDY_FILE, savedStudySchema, tableFromSaved } from './study-format.js';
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

/** Reads what `saveStudy` wrote, as text or parsed JSON, checking all of it. The study gives the report that it gave. */
export function loadStudy(file: string | object, options: LoadStudyOptions = {}): Study {
  checkOption('loadStudy', 'file', file, aFile());
  const { steps = [] } = checkOptions('loadStudy', options, { steps: someStepFactories() });
  return openFile(STUDY_FILE, file, (contents) => {
    const saved = contents as { model: { [key: string]: Plain }; results: Plain };
    const results = fromPlain(saved.results, recipeReviver(steps)) as SavedResults;
    expectShape(STUDY_FILE, savedStudySchema(), results, 'study');
    const study = {
      model: loadModel(saved.model, { steps }),
      ...mapValidations(results, (each) =>
        withSheets({ ...each, predictions: tableFromSaved(each.predictions) }, performanceSheets),
      ),
      description: asDescription(tableFromSaved(results.description)),
    };
    return withSheets(study as Study, studySheets);
  });
}
