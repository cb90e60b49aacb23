// Scoring new patients with a fitted recipe.
import { collectWarnings, DxError, distinctWarnings, type Warning } from '../core/errors.js';
import { logistic, logit } from '../core/logistic.js';
import { aBoolean, aRecord, checkOption, checkOptions } from '../core/options.js';
import { classScores, likelihoods, predictedClasses } from '../core/scores.js';
import type { Label } from '../core/target.js';
import { isDataset } from '../data/dataset.js';
import { oddsFactorOf, predictFitted } from './fitted.js';
import { checkInputs } from './input-checks.js';
import { conformInputs, type Patients } from './inputs.js';
import type { ModelParts } from './model-parts.js';

/** Options of `predict` and `predictOne`. */
export interface PredictOptions {
  /**
   * Answer, with a warning, where a value is many times beyond the training range. Default: refuse, as the unit is
   * probably wrong. For a data set the default is true, so that one outlier does not stop a validation.
   */
  extrapolate?: boolean;
}

/** What a model says of several patients. In JSON its typed arrays are plain lists. */
export interface Predictions {
  /** Each row's probability of the positive class. With three or more classes, that of its `label`. */
  readonly probability: Float64Array;
  /** Each class's probability for each row, by its label. */
  readonly probabilities: Readonly<Record<string, Float64Array>>;
  /** The probability at the study's stated prevalence. Where none was stated, it equals `probability`. */
  readonly risk: Float64Array;
  /** Each row's class, spelt as in the training data. */
  readonly label: Label[];
  /** The inputs that each row lacked, and that the model filled in. */
  readonly filled: readonly (readonly string[])[];
  /** Each names its `column` and its `rows`. */
  readonly warnings: readonly Warning[];
}

/** What a model says of one patient. The fields mean what those of `Predictions` do. */
export interface Prediction {
  readonly probability: number;
  readonly probabilities: Readonly<Record<string, number>>;
  readonly risk: number;
  readonly label: Label;
  /** The inputs that the patient lacked, and that the model filled in. */
  readonly filled: string[];
  readonly warnings: readonly Warning[];
}

/** Probabilities at the model's stated prevalence, if it has one. */
export function riskOf({ fitted, prevalence, classShares }: ModelParts, probability: Float64Array): Float64Array {
  if (prevalence === undefined || classShares?.length !== 2) return probability.slice();
  const shift = logit(prevalence) - logit(classShares[1]) - Math.log(oddsFactorOf(fitted));
  return probability.map((value) => logistic(logit(value) + shift));
}

function byClass<Value>({ probabilities }: Predictions, pick: (values: Float64Array) => Value): Record<string, Value> {
  return Object.fromEntries(Object.entries(probabilities).map(([label, values]) => [label, pick(values)]));
}

function withPlainLists(this: Predictions): object {
  const probabilities = byClass(this, (values) => Array.from(values));
  return { ...this, probability: Array.from(this.probability), probabilities, risk: Array.from(this.risk) };
}

function score(owner: string, parts: ModelParts, patients: Patients, options: PredictOptions): Predictions {
  const { fitted, inputs, classes, outputs, threshold } = parts;
  if (outputs)
    throw new DxError('BAD_RECIPE', 'This recipe ends in no model, so it cannot predict. Add one, or call transform.');
  const { extrapolate = isDataset(patients) } = checkOptions(owner, options, { extrapolate: aBoolean() });
  const { warnings, warn } = collectWarnings();
  const table = conformInputs(inputs, patients);
  const filled = checkInputs(inputs, table, extrapolate, warn);
  const scores = predictFitted(fitted, table, { warn }, parts);
  const predicted = predictedClasses(parts, scores, threshold);
  const probability = classes.length === 2 ? scores.slice() : likelihoods({ ...parts, outcome: predicted }, scores);
  const label = new Array<Label>(predicted.length);
  for (let row = 0; row < label.length; row++) label[row] = classes[predicted[row]];
  return {
    probability,
    probabilities: Object.fromEntries(classes.map((each, index) => [each, classScores(parts, scores, index)])),
    risk: riskOf(parts, probability),
    label,
    filled,
    warnings: distinctWarnings(warnings),
  };
}

/** Scores several patients. */
export function predict(parts: ModelParts, patients: Patients, options: PredictOptions = {}): Predictions {
  return Object.defineProperty(score('predict', parts, patients, options), 'toJSON', { value: withPlainLists });
}

/** Scores one patient. `records.map(model.predictOne)` passes an index for the options, which is passed over. */
export function predictOne(parts: ModelParts, record: object, options: PredictOptions = {}): Prediction {
  checkOption('predictOne', 'record', record, aRecord());
  const all = score('predictOne', parts, [record], typeof options === 'number' ? {} : options);
  return {
    probability: all.probability[0],
    probabilities: byClass(all, (values) => values[0]),
    risk: all.risk[0],
    label: all.label[0],
    filled: [...all.filled[0]],
    warnings: all.warnings,
  };
}
