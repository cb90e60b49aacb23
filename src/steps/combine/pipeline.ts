import { sum } from '../../core/arrays.js';
import { DxError } from '../../core/errors.js';
import { checkOption, listOf } from '../../core/options.js';
import { ALL_TARGETS } from '../../core/target.js';
import { mapFeatures } from '../../data/dataset.js';
import type { FittedStep } from '../../recipe/applier.js';
import { defineStep, type StepFactory } from '../../recipe/define-step.js';
import { applyFitted, QUIETLY } from '../../recipe/fitted.js';
import { aStep, plannedFits, type Role, type StatesOf, type Step } from '../../recipe/step.js';
import { type PipelineState, pipelineApplier } from './pipeline-apply.js';

type LastRole<Steps> = Steps extends readonly [...unknown[], { readonly role: infer Last extends Role }] ? Last : Role;

/** Fits each step on the output of the one before. */
export const pipelineStep: StepFactory<{ steps: readonly Step[] }, Step> = /* @__PURE__ */ defineStep<
  'pipeline',
  PipelineState,
  { steps: readonly Step[] }
>({
  applier: pipelineApplier,
  wraps: 'steps',
  targets: ALL_TARGETS,
  usesOutcome: false,
  plan: ({ steps }, shape) => sum(steps.map((step) => plannedFits(step, shape))),
  async fit(data, options, context) {
    const steps: FittedStep[] = [];
    let current = data;
    for (const step of options.steps) {
      const previous = steps.at(-1);
      if (previous) current = mapFeatures(current, (table) => applyFitted(previous, table, QUIETLY));
      steps.push(await context.fit(step, current));
    }
    return { steps };
  },
});

/** Chains steps into one. Each learns from the training rows alone, so the whole can be cross-validated honestly. */
export function pipeline<const Steps extends readonly Step[]>(
  ...steps: Steps
): Step<LastRole<Steps>, StatesOf<Steps[number]>> {
  checkOption('pipeline', 'steps', steps, listOf(aStep(), 1));
  const early = steps.slice(0, -1).find((step) => step.role === 'model');
  if (early) {
    throw new DxError(
      'BAD_RECIPE',
      `pipeline: ${early.kind} predicts, so it must come last. To choose among models, use tune.`,
    );
  }
  return pipelineStep({ steps: Object.freeze(steps) }) as never;
}
