// The half of the step contract that a fitted model needs. Nothing here trains, so dxlearn/predict stays light.
import { DxError, type Warn } from '../core/errors.js';
import { isList } from '../core/options.js';
import { show } from '../core/text.js';
import { Table } from '../data/table.js';

/** What a step is given when it is applied. */
export interface ApplyContext {
  /** Adds a warning to the prediction. */
  readonly warn: Warn;
}

/** How a kind of step uses what it learnt. A transforming step has `apply`, and a model has `predict`. */
export interface Applier<State = unknown> {
  readonly kind: string;
  /** The transformed table, with the same rows. Columns that `needs` did not ask for may be absent. */
  apply?(state: State, table: Table, context: ApplyContext): Table;
  /** Each row's probability of being positive. */
  predict?(state: State, table: Table, context: ApplyContext): ArrayLike<number>;
  /** The input columns it takes to make the `wanted` output columns, or to predict. Default: all it was fitted on. */
  needs?(state: State, wanted: readonly string[]): readonly string[];
  /** The fitted steps inside this one. The last speaks for the whole, unless `features` or `threshold` do. */
  parts?(state: State): readonly FittedStep[];
  /** The columns that reach the last step. */
  features?(state: State): readonly string[];
  /** The probability from which a row is called positive. */
  threshold?(state: State): number;
}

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

/** What one step learnt, beside its kind and options. */
export type Learnt<Kind extends string = string, State = Record<string, unknown>> = {
  readonly kind: Kind;
  readonly options: object;
} & Readonly<State>;

/** A context for rows whose warnings nobody needs, such as the training rows. */
export const QUIETLY: ApplyContext = { warn: () => {} };

/** Joins a learnt state to the code that uses it. */
export function makeFitted<State>(
  applier: Applier<State>,
  options: object,
  state: State,
  columns?: readonly string[],
): FittedStep<State> {
  const fitted = { kind: applier.kind, options, state, ...(applier.needs ? {} : { columns }) };
  return Object.defineProperty(fitted, 'applier', { value: applier }) as FittedStep<State>;
}

/** Whether a value is a fitted step. */
export function isFitted(value: unknown): value is FittedStep {
  return (
    typeof value === 'object' && value !== null && Object.hasOwn(value, 'applier') && Object.hasOwn(value, 'state')
  );
}

function checkCall(owner: string, fitted: FittedStep, table: Table, context: ApplyContext): void {
  if (isFitted(fitted) && table instanceof Table && typeof context?.warn === 'function') return;
  throw new DxError('BAD_OPTION', `${owner} takes a result of context.fit, a table, and the step's context.`);
}

/** Transforms a table, holding the step to its contract. */
export function applyFitted(fitted: FittedStep, table: Table, context: ApplyContext): Table {
  checkCall('applyFitted', fitted, table, context);
  const result: unknown = fitted.applier.apply?.(fitted.state, table, context);
  if (result instanceof Table && result.rowCount === table.rowCount) return result;
  const got = result instanceof Table ? `${result.rowCount} rows` : show(result);
  throw new DxError(
    'BAD_STEP',
    `${fitted.kind}: apply must return a table of ${table.rowCount} rows, but gave ${got}.`,
  );
}

/** Predicts probabilities, holding the step to its contract. */
export function predictFitted(fitted: FittedStep, table: Table, context: ApplyContext): Float64Array {
  checkCall('predictFitted', fitted, table, context);
  const result: unknown = fitted.applier.predict?.(fitted.state, table, context);
  if (isList(result) && result.length === table.rowCount) {
    const probability = result instanceof Float64Array ? result : Float64Array.from(result as ArrayLike<number>);
    if (probability.every((value) => value >= 0 && value <= 1)) return probability;
  }
  throw new DxError('BAD_STEP', `${fitted.kind}: predict must return a probability from 0 to 1 for each row.`);
}

/** The input columns that a fitted step takes to make the `wanted` ones. A model wants none. */
export function needsOf(fitted: FittedStep, wanted: readonly string[] = []): readonly string[] {
  return fitted.applier.needs?.(fitted.state, wanted) ?? fitted.columns ?? [];
}

function lastPart(fitted: FittedStep): FittedStep | undefined {
  return fitted.applier.parts?.(fitted.state).at(-1);
}

/** The columns that reach the last step of a fitted model. */
export function featuresOf(fitted: FittedStep): readonly string[] {
  const last = lastPart(fitted);
  return fitted.applier.features?.(fitted.state) ?? (last ? featuresOf(last) : needsOf(fitted));
}

/** The probability from which a fitted model calls a row positive. */
export function thresholdOf(fitted: FittedStep): number {
  const last = lastPart(fitted);
  return fitted.applier.threshold?.(fitted.state) ?? (last ? thresholdOf(last) : 0.5);
}

/** A fitted step and all those inside it, in order. A pipeline stands for its steps alone. */
export function flattenFitted(fitted: FittedStep): FittedStep[] {
  const parts = fitted.applier.parts?.(fitted.state).flatMap(flattenFitted) ?? [];
  return fitted.kind === 'pipeline' ? parts : [fitted, ...parts];
}

/** The applier of a step that learns a `model` and hands every question to it. */
export function handingOver<State extends { readonly model: FittedStep }>(kind: string): Applier<State> {
  return {
    kind,
    predict: ({ model }, table, context) => predictFitted(model, table, context),
    needs: ({ model }) => needsOf(model),
    parts: ({ model }) => [model],
  };
}
