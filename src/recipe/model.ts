import { deepCopy } from '../core/copy.js';
import { withSheets } from '../core/display.js';
import { collectWarnings, DxError, distinctWarnings, type Warning } from '../core/errors.js';
import { aRecord, type Rule } from '../core/options.js';
import { type Classes, type Labels, labelsOf } from '../core/target.js';
import { show, showList } from '../core/text.js';
import { type Dataset, datasetFromParts, isDataset } from '../data/dataset.js';
import { Table } from '../data/table.js';
import type { FittedStep, StepState } from './applier.js';
import { applyFitted, featuresOf, flattenFitted, isFitted, QUIETLY } from './fitted.js';
import { conformInputs, type Patients } from './inputs.js';
import { type PatientSchema, patientSchema } from './json-schema.js';
import { markLeakage } from './leakage.js';
import type { ModelParts } from './model-parts.js';
import { modelSheets } from './model-sheets.js';
import { type Prediction, type Predictions, type PredictOptions, predict, predictOne } from './predict.js';

export type { ModelParts, Prediction, Predictions };

type Kinded = { readonly kind: string };
type OfKind<States extends Kinded, Kind> = [Extract<States, { kind: Kind }>] extends [never]
  ? StepState
  : Extract<States, { kind: Kind }>;

/** What models and transformers both show. Each look at a list or a state gives a new copy of it. */
export interface FittedRecipe<States extends Kinded = Kinded> {
  /** The columns it must be given. Those that a selector dropped are not among them. */
  readonly inputs: readonly string[];
  /** The JSON Schema (2020-12) of one patient: each input's type, levels, range, and whether it may be null. */
  readonly schema: PatientSchema;
  /** The columns that reach a model's last step, or that a transformer gives. */
  readonly features: readonly string[];
  /** What each step learnt, in order. A tuner is followed by the steps that it chose. */
  readonly steps: readonly (States & StepState<string, unknown>)[];
  /** What the first step of a kind learnt. */
  step<Kind extends States['kind'] | (string & {})>(kind: Kind): OfKind<States, Kind>;
  /** What was noticed in the data and in training. */
  readonly warnings: readonly Warning[];
  /** @internal */
  readonly parts: ModelParts;
}

/** A fitted recipe that ends in a model. Columns are matched by name, and their order does not matter. */
export interface Model<States extends Kinded = Kinded> extends FittedRecipe<States>, Classes {
  /** How the training data spelt the negative and the positive class. With more than two, use `classes`. */
  readonly labels: Labels;
  /** The probability from which a row is labelled positive. */
  readonly threshold: number;
  /** The prevalence for which `risk` is worked out, if the study stated one. */
  readonly prevalence?: number;
  /** Scores several patients. Rows without names hold the training columns, or else `inputs`, in order. */
  predict(patients: Patients, options?: PredictOptions): Predictions;
  /** Scores one patient. Numbers may come as text, as they do from a form. */
  predictOne(record: object, options?: PredictOptions): Prediction;
}

/** A fitted recipe that ends in a transforming step. */
export interface Transformer<States extends Kinded = Kinded> extends FittedRecipe<States> {
  /** The data set with its features transformed. */
  transform(data: Dataset): Dataset;
  /** The transformed features. */
  transform(patients: Patients): Table;
}

/** The rule for an argument that must be a fitted model or transformer. */
export function aFittedRecipe(): Rule {
  return {
    allowed: 'the result of fit or loadModel, or a study.model',
    test: (value) => isFitted((value as FittedRecipe | undefined)?.parts?.fitted),
  };
}

function transform(parts: ModelParts, patients: Patients): Table | Dataset {
  const { fitted, inputs, outputs, trainedOn } = parts;
  if (!outputs) throw new DxError('BAD_RECIPE', 'This recipe ends in a model, so it has no transform. Call predict.');
  if (isDataset(patients)) {
    const { unlabelled } = patients;
    const table = transform(parts, patients.table) as Table;
    const rest = unlabelled && ((): Table => applyFitted(fitted, conformInputs(inputs, unlabelled()), QUIETLY));
    const warnings = distinctWarnings([...patients.warnings, ...table.warnings]);
    return datasetFromParts({ ...patients, table, unlabelled: rest, warnings });
  }
  const { warnings, warn } = collectWarnings();
  const table = conformInputs(inputs, patients);
  const lineage = markLeakage((patients instanceof Table ? patients : table).parts.lineage, trainedOn);
  return applyFitted(fitted, table, { warn })
    .select(outputs)
    .with({ lineage, warnings: distinctWarnings(warnings) });
}

function stateOf({ kind, options, state }: FittedStep): StepState {
  return deepCopy({ ...(aRecord().test(state) ? (state as object) : { state }), kind, options });
}

function findStep(fitted: FittedStep, kind: string): FittedStep {
  const steps = flattenFitted(fitted);
  const found = steps.find((step) => step.kind === kind);
  if (found) return found;
  const kinds = steps.map((step) => step.kind);
  throw new DxError('NO_SUCH_STEP', `The model has no step ${show(kind)}. Its steps are ${showList(kinds, 20)}.`);
}

// What a step learnt may be the training rows, and belongs in saveModel's file, where that is checked.
function withoutStates(this: Model): object {
  const { inputs, features, classes, ordered, threshold, prevalence, warnings } = this;
  const steps = flattenFitted(this.parts.fitted).map(({ kind, options }) => ({ kind, options }));
  return { inputs, features, classes, ordered, threshold, prevalence, steps, warnings };
}

/** The user's view of a fitted recipe. Every list that it hands out is a copy, so sorting one harms nothing. */
export function createModel(parts: ModelParts): Model & Transformer {
  const { fitted } = parts;
  let schema: PatientSchema | undefined;
  const model: Omit<Model & Transformer, 'parts'> = {
    get inputs() {
      return [...parts.inputs.names];
    },
    get features() {
      return [...(parts.outputs ?? featuresOf(fitted))];
    },
    get classes() {
      return [...parts.classes];
    },
    get steps() {
      return flattenFitted(fitted).map(stateOf);
    },
    get warnings() {
      return deepCopy(parts.warnings);
    },
    get schema() {
      schema ??= patientSchema(parts);
      return deepCopy(schema);
    },
    ordered: parts.ordered,
    labels: labelsOf(parts),
    threshold: parts.threshold,
    prevalence: parts.prevalence,
    step: (kind) => stateOf(findStep(fitted, kind)) as never,
    predict: (patients, options) => predict(parts, patients, options),
    predictOne: (record, options) => predictOne(parts, record, options),
    transform: (patients: Patients) => transform(parts, patients) as Table & Dataset,
  };
  Object.defineProperties(model, { parts: { value: parts }, toJSON: { value: withoutStates } });
  return Object.freeze(withSheets(model, () => modelSheets(parts))) as Model & Transformer;
}

/** A model like another, but for some of its parts, such as `prevalence`, or `fitted` and `threshold`. */
export function withParts<Changed extends FittedRecipe>(model: Changed, changes: Partial<ModelParts>): Changed {
  return createModel({ ...model.parts, ...changes }) as FittedRecipe as Changed;
}
