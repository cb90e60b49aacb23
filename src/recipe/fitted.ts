// Using a fitted step, and asking what it declares.

import { sum } from '../core/arrays.js';
import { DxError } from '../core/errors.js';
import { isList } from '../core/options.js';
import { type Scores, scoreWidth } from '../core/scores.js';
import type { Classes } from '../core/target.js';
import { show } from '../core/text.js';
import { Table } from '../data/table.js';
import type { Applier, ApplyContext, Declarations, FittedStep, ModelApplier } from './applier.js';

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

function isDistribution(scores: Scores, width: number): boolean {
  if (!scores.every((value) => value >= 0 && value <= 1)) return false;
  for (let start = 0; width > 1 && start < scores.length; start += width)
    if (Math.abs(sum(scores.subarray(start, start + width)) - 1) > 1e-6) return false;
  return true;
}

/** Predicts probabilities, holding the step to its contract. With `target`, their count for each row is checked too. */
export function predictFitted(fitted: FittedStep, table: Table, context: ApplyContext, target?: Classes): Scores {
  checkCall('predictFitted', fitted, table, context);
  const result: unknown = fitted.applier.predict?.(fitted.state, table, context);
  const found = isList(result) ? Math.round(result.length / table.rowCount) : 0;
  const width = target ? scoreWidth(target) : found > 2 ? found : 1;
  if (isList(result) && result.length === width * table.rowCount) {
    const scores = result instanceof Float64Array ? result : Float64Array.from(result as ArrayLike<number>);
    if (isDistribution(scores, width)) return scores;
  }
  const wanted = width === 1 ? 'a probability from 0 to 1' : `${width} probabilities that add up to 1`;
  throw new DxError('BAD_STEP', `${fitted.kind}: predict must return ${wanted} for each row.`);
}

/** The input columns that a fitted step takes to make the `wanted` ones. A model wants none. */
export function needsOf(fitted: FittedStep, wanted: readonly string[] = []): readonly string[] {
  return fitted.applier.needs?.(fitted.state, wanted) ?? fitted.columns ?? [];
}

/** The fitted steps directly inside one. */
export function innerOf({ applier, state }: FittedStep): readonly FittedStep[] {
  return applier.inner?.(state) ?? [];
}

/** Whether a fitted step ends in a model. */
export function predicts(fitted: FittedStep): boolean {
  return fitted.applier.sequential ? innerOf(fitted).slice(-1).some(predicts) : fitted.applier.predict !== undefined;
}

/** The columns that reach the last step of a fitted model. */
export function featuresOf(fitted: FittedStep): readonly string[] {
  return fitted.applier.features?.(fitted.state) ?? needsOf(fitted);
}

/** The columns that the last selector kept, if there was one. Of steps side by side, those that any kept. */
export function selectedOf(fitted: FittedStep): readonly string[] | undefined {
  const own = fitted.applier.selected?.(fitted.state);
  if (own) return own;
  const inner = innerOf(fitted)
    .map(selectedOf)
    .filter((selected) => selected !== undefined);
  return fitted.applier.sequential || inner.length < 2 ? inner.at(-1) : [...new Set(inner.flat())].sort();
}

/** The threshold that the models inside a step share. Thresholds that differ have no meaningful average. */
export function commonThreshold(owner: string, thresholds: readonly number[]): number {
  if (thresholds.every((threshold) => threshold === thresholds[0])) return thresholds[0] ?? 0.5;
  const remedy = `Take their thresholds off, and set one for the whole: decisionThreshold(${owner}(…)).`;
  throw new DxError('BAD_RECIPE', `The models inside ${owner} have different thresholds. ${remedy}`);
}

/** The probability from which a fitted model calls a row positive. */
export function thresholdOf(fitted: FittedStep): number {
  const own = fitted.applier.threshold?.(fitted.state);
  return (
    own ?? (predicts(fitted) ? commonThreshold(fitted.kind, innerOf(fitted).filter(predicts).map(thresholdOf)) : 0.5)
  );
}

/** How many times a fitted model overstates the positive class's odds. Of models side by side, the geometric mean. */
export function oddsFactorOf(fitted: FittedStep): number {
  const own = fitted.applier.oddsFactor?.(fitted.state);
  if (own !== undefined) return own;
  const inner = innerOf(fitted).filter(predicts).map(oddsFactorOf);
  return inner.reduce((product, factor) => product * factor ** (1 / inner.length), 1);
}

/** A fitted step and all those inside it, in order. A pipeline stands for its steps alone. */
export function flattenFitted(fitted: FittedStep): FittedStep[] {
  const inner = innerOf(fitted).flatMap(flattenFitted);
  return fitted.applier.sequential ? inner : [fitted, ...inner];
}

/** Every fitted step that a state holds, however deep in its lists and objects, but not those inside them. */
export function findFitted(state: unknown): FittedStep[] {
  if (isFitted(state)) return [state];
  return typeof state === 'object' && state !== null && !ArrayBuffer.isView(state)
    ? Object.values(state).flatMap(findFitted)
    : [];
}

/** The applier of a step that wraps one fitted `model` and predicts as it does. `own` adds to it, or overrides it. */
export function wrapperApplier<Kind extends string, State extends { readonly model: FittedStep }>(
  own: Declarations<Kind, State> & Partial<ModelApplier<Kind, State>>,
): ModelApplier<Kind, State> {
  return {
    predict: ({ model }, table, context) => predictFitted(model, table, context),
    needs: ({ model }) => needsOf(model),
    features: ({ model }) => featuresOf(model),
    inner: ({ model }) => [model],
    transparent: own.predict === undefined,
    ...own,
  };
}
