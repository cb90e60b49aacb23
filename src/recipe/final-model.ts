import type { Sheet } from '../core/display.js';
import type { Classes } from '../core/target.js';
import type { FittedStep } from './applier.js';
import { innerOf } from './fitted.js';

/** The step whose probabilities a model gives, and the steps that a patient passes through to reach it. */
export interface FinalModel {
  readonly before: readonly FittedStep[];
  readonly last: FittedStep;
}

/** Opens pipelines, and wrappers that leave the probabilities as they are. */
export function finalModel(fitted: FittedStep): FinalModel {
  const inOrder = (step: FittedStep): readonly FittedStep[] =>
    step.applier.sequential || step.applier.transparent ? innerOf(step).flatMap(inOrder) : [step];
  const steps = inOrder(fitted);
  return { before: steps.slice(0, -1), last: steps[steps.length - 1] };
}

/** What a model's final step shows of itself. */
export function sheetsOf(fitted: FittedStep, { classes, ordered }: Classes): readonly Sheet[] {
  const { before, last } = finalModel(fitted);
  return last.applier.sheets?.(last.state, { classes, ordered, before }) ?? [];
}
