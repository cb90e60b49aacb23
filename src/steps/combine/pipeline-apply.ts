import * as v from 'valibot';
import type { Table } from '../../data/table.js';
import type { ApplyContext, FittedStep, ModelApplier, TransformApplier } from '../../recipe/applier.js';
import { applyFitted, featuresOf, needsOf, predictFitted } from '../../recipe/fitted.js';
import { fittedStep, stateSchema } from '../../recipe/state-schema.js';

/** What a pipeline learnt. */
export interface PipelineState {
  readonly steps: readonly FittedStep[];
}

function applyAll(steps: readonly FittedStep[], table: Table, context: ApplyContext): Table {
  return steps.reduce((current, step) => applyFitted(step, current, context), table);
}

/** Runs a fitted pipeline. */
export const pipelineApplier: TransformApplier<'pipeline', PipelineState> & ModelApplier<'pipeline', PipelineState> = {
  kind: 'pipeline',
  schema: () => stateSchema<PipelineState>({ steps: v.array(fittedStep()) }, ({ steps }) => steps.length > 0),
  sequential: true,
  apply: ({ steps }, table, context) => applyAll(steps, table, context),
  predict: ({ steps }, table, context) =>
    predictFitted(steps[steps.length - 1], applyAll(steps.slice(0, -1), table, context), context),
  needs: ({ steps }, wanted) => steps.reduceRight((later, step) => needsOf(step, later), wanted),
  inner: ({ steps }) => steps,
  features: ({ steps }) => featuresOf(steps[steps.length - 1]),
};
