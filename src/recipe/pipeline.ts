import { sum } from '../core/arrays.js';
import { DxError } from '../core/errors.js';
import { checkOption, listOf } from '../core/options.js';
import { mapFeatures } from '../data/dataset.js';
import { applyFitted, type FittedStep, QUIETLY } from './fitted.js';
import { type PipelineState, pipelineApplier } from './pipeline-apply.js';
import { aStep, makeStep, plannedFits, type Role, type Step, type StepDefinition, type SummaryOf } from './step.js';

type LastRole<Steps> = Steps extends readonly [...unknown[], { readonly role: infer Last extends Role }] ? Last : Role;

/** Fits each step on the output of the one before. */
export const pipelineDefinition: StepDefinition<{ steps: readonly Step[] }, PipelineState> = {
  applier: pipelineApplier,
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
};

/** Chains steps into one. Each learns from the training rows alone, so the whole can be cross-validated honestly. */
export function pipeline<const Steps extends readonly Step[]>(
  ...steps: Steps
): Step<LastRole<Steps>, SummaryOf<Steps[number]>> {
  checkOption('pipeline', 'steps', steps, listOf(aStep(), 1));
  const early = steps.slice(0, -1).find((step) => step.role === 'model');
  if (early) {
    throw new DxError(
      'BAD_RECIPE',
      `pipeline: ${early.kind} predicts, so it must come last. To choose among models, use tune.`,
    );
  }
  return makeStep(steps[steps.length - 1].role as LastRole<Steps>, pipelineDefinition, { steps: Object.freeze(steps) });
}
