import * as v from 'valibot';
import { DxError } from '../core/errors.js';
import { aString, checkOption, checkOptions } from '../core/options.js';
import { show } from '../core/text.js';
import { fromPlain, type Plain, type Reviver } from '../recipe/codec.js';
import { type StepFactory, someStepFactories } from '../recipe/define-step.js';
import { type FittedStep, makeFitted, needsOf } from '../recipe/fitted.js';
import { createModel, type Model, type ModelParts, type Transformer } from '../recipe/model.js';
import { fittedStep, names, type SavedStep } from '../recipe/saved.js';
import { builtInSteps } from './built-in-steps.js';
import { checksumOf, FORMAT_NAME, FORMAT_VERSION, MOST_CHARACTERS } from './format.js';

/** Options of `loadModel`. */
export interface LoadModelOptions {
  /** Your own steps that the model uses, as `defineStep` returned them. A file never holds code. */
  steps?: readonly StepFactory[];
}

let builtIn: SavedStep[] | undefined;

function damaged(reason: string, cause?: unknown): DxError {
  return new DxError(
    'BAD_MODEL_FILE',
    `This model file cannot be used: ${reason}. Restore it, or save the model again.`,
    { cause },
  );
}

function expectShape(schema: v.GenericSchema, value: unknown, what: string): void {
  const issue = v.safeParse(schema, value, { abortEarly: true }).issues?.[0];
  if (issue) throw damaged(`${[what, v.getDotPath(issue)].filter(Boolean).join('.')} is wrong (${issue.message})`);
}

function partsSchema(): v.GenericSchema {
  const label = v.union([v.string(), v.number(), v.boolean()]);
  const doubles = v.instance(Float64Array);
  return v.object({
    fitted: fittedStep(),
    inputs: v.pipe(
      v.object({
        names: names(),
        least: doubles,
        greatest: doubles,
        positions: v.instance(Int32Array),
        width: v.number(),
      }),
      v.check(
        (inputs) =>
          [inputs.least, inputs.greatest, inputs.positions].every(({ length }) => length === inputs.names.length),
        'its sizes do not agree',
      ),
    ),
    labels: v.object({ negative: label, positive: label }),
    outputs: v.optional(names()),
    warnings: v.array(v.object({ code: v.string(), message: v.string() })),
  });
}

function reviverFor(steps: readonly StepFactory[]): Reviver {
  builtIn ??= builtInSteps();
  const known = [...builtIn, ...steps.map(({ definition }) => ({ applier: definition.applier, schema: v.unknown() }))];
  return {
    // The recipes in a model's options are there to be read, so they come back with no code.
    step: (kind, role, options) => Object.defineProperty({ kind, role, options }, 'definition', { value: undefined }),
    fitted(kind, options, state, columns) {
      const step = known.find(({ applier }) => applier.kind === kind);
      if (!step) {
        const remedy = kind.includes('/')
          ? 'Pass its definition: loadModel(text, { steps: [yourStep] }).'
          : 'Upgrade dxlearn.';
        throw new DxError('UNKNOWN_STEP', `The model uses the step ${show(kind)}, which is not known here. ${remedy}`);
      }
      expectShape(step.schema, state, kind);
      expectShape(v.optional(names()), columns, `${kind}.columns`);
      return makeFitted(step.applier, options, state, columns);
    },
  };
}

function endsInModel({ applier, state }: FittedStep): boolean {
  const last = applier.parts?.(state).at(-1);
  return applier.predict !== undefined && (last === undefined || endsInModel(last));
}

function readParts(text: string, steps: readonly StepFactory[]): ModelParts {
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
  if (file.version !== FORMAT_VERSION) throw damaged(`its version is ${show(file.version)}`);
  if (file.checksum !== checksumOf(file.model)) throw damaged('it has changed since it was saved');
  const parts = fromPlain(file.model, reviverFor(steps)) as ModelParts;
  expectShape(partsSchema(), parts, 'model');
  if (!parts.outputs && !endsInModel(parts.fitted)) throw damaged('its last step cannot predict');
  const inputs = new Set(parts.inputs.names);
  if (!needsOf(parts.fitted, parts.outputs).every((name) => inputs.has(name)))
    throw damaged('its steps need columns that are not among its inputs');
  return parts;
}

/** Reads the text that `saveModel` wrote, checking all of it. For a saved transformer, call `loadModel<Transformer>`. */
export function loadModel<Loaded extends Model | Transformer = Model>(
  text: string,
  options: LoadModelOptions = {},
): Loaded {
  checkOption('loadModel', 'text', text, { ...aString(), allowed: "the file's text, as a string" });

  const { steps = [] } = checkOptions('loadModel', options, { steps: someStepFactories() });
  if (text.length > MOST_CHARACTERS)
    throw new DxError('TOO_LARGE', `A model file has at most ${MOST_CHARACTERS} characters.`);
  try {
    return createModel(readParts(text, steps)) as Model as Loaded;
  } catch (error) {
    if (error instanceof DxError) throw error;
    throw damaged(error instanceof SyntaxError ? 'it is cut short, or is not JSON' : 'its contents are damaged', error);
  }
}
