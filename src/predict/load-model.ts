import * as v from 'valibot';
import { BUILT_IN_APPLIERS, type BuiltInState } from '../catalog/appliers.js';
import { DxError } from '../core/errors.js';
import { aRecord, checkOption, checkOptions, listOf } from '../core/options.js';
import { show } from '../core/text.js';
import type { Applier, StateSchema } from '../recipe/applier.js';
import { fromPlain, type Plain, type Reviver } from '../recipe/codec.js';
import { isStepFactory, type StepFactory } from '../recipe/define-step.js';
import { makeFitted, needsOf, predicts } from '../recipe/fitted.js';
import { createModel, type Model, type ModelParts, type Transformer } from '../recipe/model.js';
import { finiteNumber, fittedStep, names, stateSchema } from '../recipe/state-schema.js';
import { aFile, damaged, expectShape, openFile } from './file.js';
import { MODEL_FORMAT } from './format.js';
import { fromFormatOne } from './migrate.js';

/** Options of `loadModel`. */
export interface LoadModelOptions {
  /** Your own steps that the model uses, as `defineStep` returned them, or just their appliers. A file never holds code. */
  steps?: readonly (StepFactory | Applier)[];
}

function readingSchema(): v.GenericSchema {
  return v.partial(
    v.object({
      missing: v.array(v.union([v.string(), v.number()])),
      labels: names(),
      unit: v.string(),
      part: v.object({ of: v.string(), index: v.picklist([0, 1]) }),
      date: v.string(),
    }),
  );
}

function partsSchema(): StateSchema {
  const label = v.union([v.string(), v.number(), v.boolean()]);
  const doubles = v.instance(Float64Array);
  return stateSchema({
    fitted: fittedStep(),
    inputs: v.pipe(
      v.object({
        names: names(),
        least: doubles,
        greatest: doubles,
        medians: doubles,
        whole: v.instance(Uint8Array),
        categories: v.array(v.object({ name: v.string(), levels: names(), reference: v.optional(v.string()) })),
        readings: v.array(v.object({ reading: readingSchema(), inputs: v.instance(Int32Array) })),
        positions: v.instance(Int32Array),
        width: v.number(),
      }),
      v.check(
        (inputs) =>
          [inputs.least, inputs.greatest, inputs.medians, inputs.whole, inputs.positions].every(
            ({ length }) => length === inputs.names.length,
          ),
        'its sizes do not agree',
      ),
    ),
    classes: v.pipe(v.array(label), v.minLength(2)),
    ordered: v.boolean(),
    threshold: finiteNumber(),
    classShares: v.optional(v.array(finiteNumber())),
    prevalence: v.optional(v.pipe(v.number(), v.gtValue(0), v.ltValue(1))),
    fingerprint: v.optional(
      v.pipe(
        v.instance(Uint32Array),
        v.check(({ length }) => length > 0),
      ),
    ),
    formatOne: v.optional(v.object({ least: doubles, greatest: doubles, disclosure: v.optional(v.string()) })),
    outputs: v.optional(names()),
    warnings: v.array(v.object({ code: v.string(), message: v.string() })),
  });
}

function reviverFor(steps: readonly (StepFactory | Applier)[]): Reviver {
  const known: Applier[] = [
    ...BUILT_IN_APPLIERS,
    ...steps.map((step) => (isStepFactory(step) ? step.definition.applier : step)),
  ];
  return {
    // The recipes in a model's options are there to be read, so they come back with no code.
    step: (kind, role, options) => Object.defineProperty({ kind, role, options }, 'definition', { value: undefined }),
    fitted(kind, options, state, columns) {
      const applier = known.find((each) => each.kind === kind);
      if (!applier) {
        const remedy = kind.includes('/')
          ? 'Pass its definition: loadModel(text, { steps: [yourStep] }).'
          : 'Upgrade dxlearn.';
        throw new DxError(
          'UNKNOWN_STEP',
          `The model uses the step ${show(kind)}, which is not known here. ${remedy}`,
          kind.includes('/') ? { option: 'steps' } : {},
        );
      }
      if (applier.schema) expectShape(MODEL_FORMAT, applier.schema(), state, kind);
      expectShape(MODEL_FORMAT, stateSchema({ columns: v.optional(names()) }), { columns }, kind);
      return makeFitted(applier, options, state, columns);
    },
  };
}

function readParts(contents: Plain, version: number, steps: readonly (StepFactory | Applier)[]): ModelParts {
  const reviver = reviverFor(steps);
  const parts = version === 1 ? fromFormatOne(contents, reviver) : (fromPlain(contents, reviver) as ModelParts);
  expectShape(MODEL_FORMAT, partsSchema(), parts, 'model');
  if (!parts.outputs && !predicts(parts.fitted)) throw damaged(MODEL_FORMAT, 'its last step cannot predict');
  const inputs = new Set(parts.inputs.names);
  if (!needsOf(parts.fitted, parts.outputs).every((name) => inputs.has(name)))
    throw damaged(MODEL_FORMAT, 'its steps need columns that are not among its inputs');
  return parts;
}

/** Reads the text that `saveModel` wrote, or its parsed JSON, checking all of it. For a saved transformer, call `loadModel<Transformer>`. */
export function loadModel<Loaded extends Model | Transformer = Model<BuiltInState>>(
  file: string | object,
  options: LoadModelOptions = {},
): Loaded {
  checkOption('loadModel', 'file', file, aFile());
  const aStepOrApplier = {
    allowed: 'a result of defineStep, or its applier',
    test: (value: unknown) =>
      isStepFactory(value) || (aRecord().test(value) && ['apply', 'predict'].some((key) => key in (value as object))),
  };
  const { steps = [] } = checkOptions('loadModel', options, { steps: listOf(aStepOrApplier) });
  return openFile(
    MODEL_FORMAT,
    file,
    (contents, version) => createModel(readParts(contents, version, steps)) as Model as Loaded,
  );
}
