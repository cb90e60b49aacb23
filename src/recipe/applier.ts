// The half of the step contract that a fitted model needs. Nothing here trains, so dxlearn/predict stays light.

import type { Sheet } from '../core/display.js';
import type { Warn } from '../core/errors.js';
import type { Classes } from '../core/target.js';
import type { Table } from '../data/table.js';
import type { Formula } from './formula.js';
import type { RegressionEstimates } from './regression-estimates.js';

/** What a step is given when it is applied. */
export interface ApplyContext {
  /** Adds a warning to the prediction. */
  readonly warn: Warn;
}

/** What a model's final step is told when it is printed. */
export interface SheetContext extends Classes {
  /** The steps that a patient passes through to reach it. */
  readonly before: readonly FittedStep[];
}

/** A Standard Schema that validates at once, as those of valibot, zod and ArkType do. */
export interface StateSchema {
  readonly '~standard': { readonly validate: (value: unknown) => unknown };
}

/** What a kind of step declares about its fitted state. */
export interface Declarations<Kind extends string, State> {
  /** Its name in model files and workers. Yours has a slash, such as `acme/log`. */
  readonly kind: Kind;
  /** The shape of a state. `loadModel` refuses a file that breaks it. */
  schema?(): StateSchema;
  /** The input columns it takes to make the `wanted` outputs, or to predict. Default: all it was fitted on. */
  needs?(state: State, wanted: readonly string[]): readonly string[];
  /** The fitted steps inside it. */
  inner?(state: State): readonly FittedStep[];
  /** Its inner steps run one after another, and it does nothing else. */
  readonly sequential?: boolean;
  /** The columns that reach its last step. Default: those it needs. */
  features?(state: State): readonly string[];
  /** The columns it chose to keep. Validation reports how often each was. Default: those its inner steps chose. */
  selected?(state: State): readonly string[] | undefined;
  /** The probability from which a row is called positive. Default: that of its inner models, or 0.5. */
  threshold?(state: State): number;
  /** How many times it overstates the positive class's odds by design. Default: as its inner models do, or 1. */
  oddsFactor?(state: State): number;
  /** The levels it tells apart in each categorical column. New cells are matched to them, so none may be rare. */
  levels?(state: State): readonly (readonly [column: string, levels: readonly string[]])[];
  /** Tables that show what it learnt when a model is printed, such as a regression's odds ratios. */
  sheets?(state: State, context: SheetContext): readonly Sheet[];
  /** How an output follows from its inputs, for `oddsRatios`. Default: in no way that can be told. */
  formula?(state: State, output: string): Formula | undefined;
  /** Its estimates, if it is a logistic regression, for `oddsRatios` and the like. */
  regression?(state: State): RegressionEstimates;
  /** It gives the probabilities of its one inner model, unchanged. */
  readonly transparent?: boolean;
  /** Its state holds the training rows, so `saveModel` refuses it unless told otherwise. */
  readonly holdsTrainingRows?: boolean;
  /** What else it holds of a patient, if anything, and the remedy: "exact ages. Round them". `saveModel` refuses that too. */
  discloses?(state: State): string | undefined;
}

/** How a transforming step uses its fitted state. */
export interface TransformApplier<Kind extends string = string, State = unknown> extends Declarations<Kind, State> {
  /** The table with columns changed, added or dropped, and the same rows. Those that `needs` did not ask for may be absent. */
  apply(state: State, table: Table, context: ApplyContext): Table;
}

/** How a model uses its fitted state. */
export interface ModelApplier<Kind extends string = string, State = unknown> extends Declarations<Kind, State> {
  /** Each row's probability of being positive. With more classes: row after row, a probability for each class. */
  predict(state: State, table: Table, context: ApplyContext): ArrayLike<number>;
}

/** Either of those. */
export type Applier<State = unknown> = Declarations<string, State> &
  Partial<TransformApplier<string, State> & ModelApplier<string, State>>;

/** A step, with what it learnt. */
export interface FittedStep<State = unknown> {
  readonly kind: string;
  readonly options: object;
  readonly state: State;
  /** The columns it was fitted on, kept only where its applier has no `needs`. */
  readonly columns?: readonly string[];
  /** Not enumerable, so that the rest is plain data. */
  readonly applier: Applier<State>;
}

/** One step's fitted state, beside its kind and options. */
export type StepState<Kind extends string = string, State = Record<string, unknown>> = {
  readonly kind: Kind;
  readonly options: object;
} & Readonly<State>;
