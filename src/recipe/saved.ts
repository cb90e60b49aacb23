// The shapes that a model file's states must have. Only the loader imports this.
import * as v from 'valibot';
import { type Applier, type FittedStep, isFitted } from './fitted.js';
import { pipelineApplier } from './pipeline-apply.js';
import { stackApplier } from './stack-apply.js';
import { tuneApplier } from './tune-apply.js';

/** A built-in kind of step, as the loader knows it. */
export interface SavedStep {
  readonly applier: Applier;
  readonly schema: v.GenericSchema;
}

/** Pairs an applier with the schema of all that it reads from its state, and with a test that the sizes agree. */
export function savedStep<State, const Entries extends v.ObjectEntries>(
  applier: Applier<State>,
  entries: Entries,
  sizesAgree: (state: State) => boolean = () => true,
): SavedStep {
  const agree = v.check((state: unknown) => sizesAgree(state as State), 'its sizes do not agree');
  return { applier, schema: v.pipe(v.looseObject(entries) as v.GenericSchema, agree) };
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

/** The steps of this folder. */
export function savedRecipeSteps(): SavedStep[] {
  return [
    savedStep(pipelineApplier, { steps: v.array(fittedStep()) }, ({ steps }) => steps.length > 0),
    savedStep(
      stackApplier,
      { weights: finiteNumbers(), models: v.array(fittedStep()) },
      ({ weights, models }) => models.length > 0 && models.length === weights.filter((weight) => weight > 0).length,
    ),
    savedStep(tuneApplier, { chosen: v.number(), model: fittedStep() }),
  ];
}
