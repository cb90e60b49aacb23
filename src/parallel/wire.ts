// Tasks, results and errors without their code, so that they can cross to another thread or machine.

import type { ErrorCode } from '../core/codes.js';
import { DxError, type Place } from '../core/errors.js';
import type { FittedStep } from '../recipe/applier.js';
import { fromPlain, type Plain, type Reviver, toPlain } from '../recipe/codec.js';
import { definedSteps } from '../recipe/define-step.js';
import { type Step, stepsWithin, type Task, type TaskResult } from '../recipe/step.js';
import { importSteps, reviverWith } from './known-steps.js';

/** A task whose recipe is plain data. */
export type WireTask = Omit<Task, 'recipe'> & { readonly recipe: Plain };

/** A result whose fitted recipe is plain data. */
export type WireResult = Omit<TaskResult, 'fitted'> & { readonly fitted?: Plain };

/** Something thrown. Structured cloning would lose its code. */
export interface WireError {
  readonly name: string;
  readonly message: string;
  readonly code?: string;
  readonly stack?: string;
  readonly place?: Place;
}

/** Converts the recipes of some tasks, each once however many tasks share it. */
function convertRecipes<From extends { readonly recipe: unknown }, To>(
  tasks: readonly From[],
  convert: (recipe: From['recipe']) => To,
): (Omit<From, 'recipe'> & { recipe: To })[] {
  const converted = new Map<unknown, To>();
  return tasks.map((task) => {
    if (!converted.has(task.recipe)) converted.set(task.recipe, convert(task.recipe));
    return { ...task, recipe: converted.get(task.recipe) as To };
  });
}

/** Tasks, ready to be sent. */
export function encodeTasks(tasks: readonly Task[]): WireTask[] {
  return convertRecipes(tasks, (recipe) => toPlain(recipe, `The options of ${recipe.kind}`));
}

/** The inverse of `encodeTasks`. */
export function decodeTasks(tasks: readonly WireTask[], reviver: Reviver): Task[] {
  return convertRecipes(tasks, (recipe) => fromPlain(recipe, reviver) as Step);
}

/** A result, ready to be sent. */
export function encodeResult({ fitted, ...rest }: TaskResult): WireResult {
  return { ...rest, fitted: fitted && toPlain(fitted, `The state of ${fitted.kind}`) };
}

/** The inverse of `encodeResult`. */
export function decodeResult({ fitted, ...rest }: WireResult, reviver: Reviver): TaskResult {
  return { ...rest, fitted: fitted === undefined ? undefined : (fromPlain(fitted, reviver) as FittedStep) };
}

/** Every step in the recipes of some tasks. */
export function stepsOfTasks(tasks: readonly Task[]): Step[] {
  return [...new Set(tasks.map(({ recipe }) => recipe))].flatMap(stepsWithin);
}

/** Decodes results for the caller who set the tasks. A step may fit others that only the `steps` module names. */
export async function receiveResults(
  results: readonly WireResult[],
  tasks: readonly Task[],
  steps: string | undefined,
): Promise<TaskResult[]> {
  const keeping = tasks.filter(({ keepFitted }) => keepFitted);
  const exported = keeping.length > 0 ? await importSteps(steps) : [];
  const reviver = reviverWith([
    ...definedSteps.values(),
    ...exported,
    ...stepsOfTasks(keeping).map(({ definition }) => definition),
  ]);
  return results.map((result) => decodeResult(result, reviver));
}

/** Anything thrown, ready to be sent. */
export function encodeError(thrown: unknown): WireError {
  if (!(thrown instanceof Error)) return { name: 'Error', message: String(thrown) };
  const { name, message, stack, code, column, row, line, option } = thrown as DxError;
  const place = Object.fromEntries(Object.entries({ column, row, line, option }).filter(([, at]) => at !== undefined));
  return { name, message, stack, code: typeof code === 'string' ? code : undefined, place };
}

/** The error again: a `DxError` with its code, or a standard error with the stack of the place where it arose. */
export function decodeError({ name, message, code, stack, place }: WireError): Error {
  if (name === 'DxError') return new DxError(code as ErrorCode, message, place);
  const Type = [TypeError, RangeError, ReferenceError, SyntaxError].find((type) => type.name === name) ?? Error;
  return Object.assign(new Type(message), { name }, code && { code }, stack && { stack });
}
