import { gather, mean } from '../core/arrays.js';
import { DxError, type Warning } from '../core/errors.js';
import { checkOption, oneOf, type Rule } from '../core/options.js';
import { classScores, likelihoods, type Scores } from '../core/scores.js';
import type { Classes, Label } from '../core/target.js';
import { tableFromColumns } from '../data/build.js';
import { Table } from '../data/table.js';
import { type ClassMatrix, countClassMatrix, pooledConfusion } from '../metrics/class-matrix.js';
import type { Confusion } from '../metrics/confusion.js';
import { eachAgainstRest, type HeldOut } from '../metrics/held-out.js';
import { FROZEN_MODEL, type Inflation, OVERLAPPING_FOLDS } from '../metrics/held-out-intervals.js';
import { estimatesOf } from './intervals.js';
import type { Metrics } from './metric-names.js';

/** How a model or a recipe did on rows that it had not seen. */
export interface Performance extends Classes {
  /**
   * Over several folds, the AUC is the mean of theirs; the other figures pool the test rows. With three or more
   * classes, a figure of one class against the rest, such as the AUC or sensitivity, is the mean over the classes.
   */
  readonly metrics: Metrics;
  /** Each class's figures against the rest, by its label. */
  readonly byClass: Readonly<Record<string, Metrics>>;
  /** The counts over all repeats: a row for each true class and a column for each predicted one, as in `classes`. */
  readonly confusionMatrix: ClassMatrix;
  /** The same as four cells. With three or more classes, those of each class against the rest are added up. */
  readonly confusion: Confusion;
  /** The share of positives that `ppv` and `npv` are for: the stated one, or else the test rows'. NaN unless there are two classes. */
  readonly prevalence: number;
  /**
   * A row for each test prediction: `row` (of the data set), `sourceRow` (of the table as it was read), `outcome` and
   * `predicted` (positions in `classes`), `probability`, and where they apply, `repeat`, `fold` and `group`. With three
   * or more classes, `probability` is the predicted class's, and each class has a column `probability_<label>`.
   */
  readonly predictions: Table;
  readonly warnings: readonly Warning[];
}

/** The rule for an argument that must be a validation. */
export function aValidation(): Rule {
  return {
    allowed: 'the result of crossValidate or validateModel',
    test: (value) => (value as Performance)?.predictions instanceof Table && Boolean((value as Performance).metrics),
  };
}

/** Refuses a stated prevalence where there is no one positive class. */
export function checkPrevalence(owner: string, { classes }: Classes, prevalence: number | undefined): void {
  if (prevalence === undefined || classes.length === 2) return;
  throw new DxError(
    'BAD_OPTION',
    `${owner}: "prevalence" is the share of positives, so it needs two classes, and there are ${classes.length}. Leave it out.`,
    { option: 'prevalence' },
  );
}

const columnOf = (label: Label): string => `probability_${label}`;

/** The columns of a table that hold some predictions. */
export function predictionColumns(heldOut: HeldOut): Record<string, Float64Array> {
  const { classes, outcome, group, probability, predicted } = heldOut;
  const columns = { outcome, ...(group && { group }), probability, predicted };
  if (classes.length === 2) return columns;
  return {
    ...columns,
    probability: likelihoods({ ...heldOut, outcome: predicted }, probability),
    ...Object.fromEntries(classes.map((label, index) => [columnOf(label), classScores(heldOut, probability, index)])),
  };
}

/** The figures and the table of some predictions of a table's rows. `columns` go into the table too. */
export function performanceOf(
  table: Table,
  heldOut: HeldOut,
  inflation: Inflation,
  prevalence?: number,
  columns: Record<string, Float64Array> = {},
): Omit<Performance, 'warnings'> {
  const { classes, ordered, row, outcome, predicted } = heldOut;
  const confusionMatrix = countClassMatrix(heldOut, predicted);
  const sourceRow = gather(table.sourceRows(), row);
  return {
    classes,
    ordered,
    ...estimatesOf(heldOut, inflation, prevalence),
    confusionMatrix,
    confusion: pooledConfusion(confusionMatrix),
    prevalence: classes.length === 2 ? (prevalence ?? mean(outcome)) : NaN,
    predictions: tableFromColumns({ row, sourceRow, ...columns, ...predictionColumns(heldOut) }),
  };
}

/** The matrix of scores, from each class's probabilities. */
export function scoresFrom({ classes }: Classes, probabilitiesOf: (label: Label) => Float64Array): Scores {
  if (classes.length === 2) return probabilitiesOf(classes[1]);
  const columns = classes.map(probabilitiesOf);
  const width = columns.length;
  return new Float64Array(width * columns[0].length).map((_, i) => columns[i % width][Math.floor(i / width)]);
}

/** The predictions of a validation, as its figures were worked out from them. */
export function readHeldOut(performance: Performance): HeldOut {
  const { predictions, classes, ordered } = performance;
  const optional = (name: string) => (predictions.has(name) ? predictions.numbers(name) : undefined);
  const row = predictions.numbers('row');
  return {
    classes,
    ordered,
    row,
    outcome: predictions.numbers('outcome'),
    probability: scoresFrom(performance, (label) => optional(columnOf(label)) ?? predictions.numbers('probability')),
    predicted: predictions.numbers('predicted'),
    fold: optional('fold') ?? row.map(() => 0),
    group: optional('group'),
  };
}

/** The allowance that a validation's intervals make for overlapping folds. */
export function inflationOf(performance: Performance): Inflation {
  return 'folds' in performance ? OVERLAPPING_FOLDS : FROZEN_MODEL;
}

/** The rule for an option that names one of the classes. */
export function aLabelOf({ classes }: Classes): Rule {
  return oneOf(...classes);
}

/** One class's predictions against the rest. Only of two classes may the label be left out, for the positive one. */
export function readClass(owner: string, performance: Performance, label?: Label): HeldOut {
  const heldOut = readHeldOut(performance);
  const { classes, outcome, probability, predicted } = heldOut;
  if (classes.length > 2) {
    checkOption(owner, 'label', label, aLabelOf(heldOut));
    return eachAgainstRest(heldOut)[classes.indexOf(label as Label)];
  }
  if (label !== classes[0]) return heldOut;
  const flip = (values: Float64Array): Float64Array => values.map((value) => 1 - value);
  return { ...heldOut, outcome: flip(outcome), probability: flip(probability), predicted: flip(predicted) };
}

/** A class's share where the model will be used, if one was stated that differs from the sample's. */
export function statedPrevalence({ classes, prevalence, predictions }: Performance, label?: Label): number | undefined {
  if (classes.length > 2 || prevalence === mean(predictions.numbers('outcome'))) return undefined;
  return label === classes[0] ? 1 - prevalence : prevalence;
}
