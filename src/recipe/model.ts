import { collectWarnings, DxError, distinctWarnings, type Warning } from '../core/errors.js';
import { logistic, logit } from '../core/logistic.js';
import { aRecord, checkOption, type Rule } from '../core/options.js';
import { classScores, likelihoods, predictedClasses } from '../core/scores.js';
import { type Classes, type Label, type Labels, labelsOf } from '../core/target.js';
import { show, showList } from '../core/text.js';
import { type Dataset, datasetFromParts, isDataset } from '../data/dataset.js';
import { Table } from '../data/table.js';
import type { FittedStep, StepState } from './applier.js';
import { applyFitted, featuresOf, flattenFitted, isFitted, predictFitted, QUIETLY } from './fitted.js';
import { conformInputs, type Patients, warnOfBlankRows, warnOutsideRange } from './inputs.js';
import { markLeakage } from './leakage.js';
import type { ModelParts } from './model-parts.js';

export type { ModelParts };

/** What a model says of several patients. */
export interface Predictions {
  /** Each row's probability of the positive class. With three or more classes, that of its `label`. */
  readonly probability: Float64Array;
  /** Each class's probability for each row, by its label. */
  readonly probabilities: Readonly<Record<string, Float64Array>>;
  /** The probability at the study's stated prevalence. Where none was stated, it equals `probability`. */
  readonly risk: Float64Array;
  /** Each row's class, spelt as in the training data. */
  readonly label: Label[];
  readonly warnings: readonly Warning[];
}

/** What a model says of one patient. */
export interface Prediction {
  readonly probability: number;
  readonly probabilities: Readonly<Record<string, number>>;
  readonly risk: number;
  readonly label: Label;
  readonly warnings: readonly Warning[];
}

type Kinded = { readonly kind: string };
type OfKind<States extends Kinded, Kind> = [Extract<States, { kind: Kind }>] extends [never]
  ? StepState
  : Extract<States, { kind: Kind }>;

/** What models and transformers both show. */
export interface FittedRecipe<States extends Kinded = Kinded> {
  /** The columns it must be given. Those that a selector dropped are not among them. */
  readonly inputs: readonly string[];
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
  predict(patients: Patients): Predictions;
  /** Scores one patient. Numbers may come as text, as they do from a form. */
  predictOne(record: object): Prediction;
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

function riskOf({ prevalence, classShares }: ModelParts, probability: Float64Array): Float64Array {
  if (prevalence === undefined || classShares?.length !== 2) return probability.slice();
  const shift = logit(prevalence) - logit(classShares[1]);
  return probability.map((value) => logistic(logit(value) + shift));
}

function predict(parts: ModelParts, patients: Patients): Predictions {
  const { fitted, inputs, classes, outputs, threshold } = parts;
  if (outputs)
    throw new DxError('BAD_RECIPE', 'This recipe ends in no model, so it cannot predict. Add one, or call transform.');
  const { warnings, warn } = collectWarnings();
  const table = conformInputs(inputs, patients);
  warnOutsideRange(inputs, table, warn);
  warnOfBlankRows(table, warn);
  const scores = predictFitted(fitted, table, { warn }, parts);
  const predicted = predictedClasses(parts, scores, threshold);
  const probability = classes.length === 2 ? scores : likelihoods({ ...parts, outcome: predicted }, scores);
  return {
    probability,
    risk: riskOf(parts, probability),
    probabilities: Object.fromEntries(classes.map((label, index) => [label, classScores(parts, scores, index)])),
    label: Array.from(predicted, (index) => classes[index]),
    warnings: distinctWarnings(warnings),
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
  return { ...(aRecord().test(state) ? (state as object) : { state }), kind, options };
}

/** The user's view of a fitted recipe. */
export function createModel(parts: ModelParts): Model & Transformer {
  const steps = flattenFitted(parts.fitted).map(stateOf);
  const model: Omit<Model & Transformer, 'parts'> = {
    inputs: parts.inputs.names,
    features: parts.outputs ?? featuresOf(parts.fitted),
    classes: parts.classes,
    ordered: parts.ordered,
    labels: labelsOf(parts),
    threshold: parts.threshold,
    prevalence: parts.prevalence,
    steps,
    warnings: parts.warnings,
    step(kind) {
      const found = steps.find((step) => step.kind === kind);
      if (found) return found as never;
      const kinds = showList(
        steps.map((step) => step.kind),
        20,
      );
      throw new DxError('NO_SUCH_STEP', `The model has no step ${show(kind)}. Its steps are ${kinds}.`);
    },
    predict: (patients) => predict(parts, patients),
    predictOne(record) {
      checkOption('predictOne', 'record', record, aRecord());
      const { probability, probabilities, risk, label, warnings } = predict(parts, [record]);
      const ofClasses = Object.entries(probabilities).map(([name, values]) => [name, values[0]]);
      return {
        probability: probability[0],
        probabilities: Object.fromEntries(ofClasses),
        risk: risk[0],
        label: label[0],
        warnings,
      };
    },
    transform: (patients: Patients) => transform(parts, patients) as Table & Dataset,
  };
  return Object.freeze(Object.defineProperty(model, 'parts', { value: parts })) as Model & Transformer;
}

/** A model like another, but for some of its parts, such as `prevalence`, or `fitted` and `threshold`. */
export function withParts<Changed extends FittedRecipe>(model: Changed, changes: Partial<ModelParts>): Changed {
  return createModel({ ...model.parts, ...changes }) as FittedRecipe as Changed;
}
