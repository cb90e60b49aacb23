import * as v from 'valibot';
import { BUILT_IN_APPLIERS, type BuiltInState } from '../catalog/appliers.js';
import { DxError } from '../core/errors.js';
import { aRecord, aString, checkOption, checkOptions, listOf } from '../core/options.js';
import { show } from '../core/text.js';
import type { Applier, StateSchema } from '../recipe/applier.js';
import { fromPlain, type Plain, type Reviver } from '../recipe/codec.js';
import { isStepFactory, type StepFactory } from '../recipe/define-step.js';
import { makeFitted, needsOf, predicts } from '../recipe/fitted.js';
import { createModel, type Model, type ModelParts, type Transformer } from '../recipe/model.js';
import { finiteNumber, fittedStep, names, stateSchema } from '../recipe/state-schema.js';
import { checksumOf, FORMAT_NAME, FORMAT_VERSION, MOST_CHARACTERS } from './format.js';
import { fromFormatOne } from './migrate.js';

/** Options of `loadModel`. */
export interface LoadModelOptions {
  /** Your own steps that the model uses, as `defineStep` returned them, or just their appliers. A file never holds code. */
  steps?: readonly (StepFactory | Applier)[];
}

interface SchemaResult {
  readonly issues?: readonly { message: string; path?: readonly (PropertyKey | { key: PropertyKey })[] }[];
}

function damaged(reason: string, cause?: unknown): DxError {
  return new DxError(
    'BAD_MODEL_FILE',
    `This model file cannot be used: ${reason}. Restore it, or save the model again.`,
    { cause },
  );
}

function expectShape(schema: StateSchema, value: unknown, what: string): void {
  const issue = (schema['~standard'].validate(value) as SchemaResult).issues?.[0];
  if (!issue) return;
  const path = (issue.path ?? []).map((part) => String(typeof part === 'object' ? part.key : part));
  throw damaged(`${[what, ...path].join('.')} is wrong (${issue.message})`);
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
        throw new DxError('UNKNOWN_STEP', `The model uses the step ${show(kind)}, which is not known here. ${remedy}`);
      }
      if (applier.schema) expectShape(applier.schema(), state, kind);
      expectShape(stateSchema({ columns: v.optional(names()) }), { columns }, kind);
      return makeFitted(applier, options, state, columns);
    },
  };
}

function readParts(text: string, steps: readonly (StepFactory | Applier)[]): ModelParts {
  const file: { format?: unknown; version?: unknown; checksum?: unknown; model: Plain } | null = JSON.parse(
    text.trim(),
  );
  if (file?.format !== FORMAT_NAME)
    throw new DxError('BAD_MODEL_FILE', 'This is not a dxlearn model file. Give the text that saveModel wrote.');
  if (typeof file.version === 'number' && file.version > FORMAT_VERSION) {
    throw new DxError(
      'NEWER_MODEL_FILE',
      `The model file has format version ${file.version}, and this dxlearn reads up to ${FORMAT_VERSION}. Upgrade dxlearn.`,
    );
  }
  if (file.version !== 1 && file.version !== FORMAT_VERSION) throw damaged(`its version is ${show(file.version)}`);
  if (file.checksum !== checksumOf(file.model)) throw damaged('it has changed since it was saved');
  const reviver = reviverFor(steps);
  const parts =
    file.version === 1 ? fromFormatOne(file.model, reviver) : (fromPlain(file.model, reviver) as ModelParts);
  expectShape(partsSchema(), parts, 'model');
  if (!parts.outputs && !predicts(parts.fitted)) throw damaged('its last step cannot predict');
  const inputs = new Set(parts.inputs.names);
  if (!needsOf(parts.fitted, parts.outputs).every((name) => inputs.has(name)))
    throw damaged('its steps need columns that are not among its inputs');
  return parts;
}

/** Reads the text that `saveModel` wrote, checking all of it. For a saved transformer, call `loadModel<Transformer>`. */
export function loadModel<Loaded extends Model | Transformer = Model<BuiltInState>>(
  text: string,
  options: LoadModelOptions = {},
): Loaded {
  checkOption('loadModel', 'text', text, { ...aString(), allowed: "the file's text, as a string" });

  const aStepOrApplier = {
    allowed: 'a result of defineStep, or its applier',
    test: (value: unknown) =>
      isStepFactory(value) || (aRecord().test(value) && ['apply', 'predict'].some((key) => key in (value as object))),
  };
  const { steps = [] } = checkOptions('loadModel', options, { steps: listOf(aStepOrApplier) });
  if (text.length > MOST_CHARACTERS)
    throw new DxError('TOO_LARGE', `A model file has at most ${MOST_CHARACTERS} characters.`);
  try {
    return createModel(readParts(text, steps)) as Model as Loaded;
  } catch (error) {
    if (error instanceof DxError) throw error;
    throw damaged(error instanceof SyntaxError ? 'it is cut short, or is not JSON' : 'its contents are damaged', error);
  }
}
