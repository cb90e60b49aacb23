// The parts from which the built-in steps make the schemas of their states.
import * as v from 'valibot';
import type { FittedStep, StateSchema } from './applier.js';
import { isFitted } from './fitted.js';

/** The schema of all that an applier reads from its state, with a test that the sizes agree. */
export function stateSchema<State>(
  entries: v.ObjectEntries,
  sizesAgree: (state: State) => boolean = () => true,
): StateSchema {
  const agree = v.check((state: unknown) => sizesAgree(state as State), 'its sizes do not agree');
  return v.config(v.pipe(v.looseObject(entries) as v.GenericSchema, agree), { abortEarly: true });
}

/** A list of column names. */
export function names(): v.GenericSchema<string[]> {
  return v.array(v.string());
}

/** A finite number. */
export function finiteNumber(): v.GenericSchema<number> {
  return v.pipe(v.number(), v.finite());
}

/** A Float64Array of finite numbers. */
export function finiteNumbers(): v.GenericSchema<Float64Array> {
  return v.custom((value) => value instanceof Float64Array && value.every(Number.isFinite), 'expected finite numbers');
}

/** A fitted step inside another. */
export function fittedStep(): v.GenericSchema<FittedStep> {
  return v.custom(isFitted, 'expected a fitted step');
}
