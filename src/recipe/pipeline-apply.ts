import type { Table } from '../data/table.js';
import { type Applier, type ApplyContext, applyFitted, type FittedStep, needsOf, predictFitted } from './fitted.js';

/** What a pipeline learnt. */
export interface PipelineState {
  readonly steps: readonly FittedStep[];
}

function applyAll(steps: readonly FittedStep[], table: Table, context: ApplyContext): Table {
  return steps.reduce((current, step) => applyFitted(step, current, context), table);
}

/** Runs a fitted pipeline. */
export const pipelineApplier: Applier<PipelineState> = {
  kind: 'pipeline',
  apply: ({ steps }, table, context) => applyAll(steps, table, context),
  predict: ({ steps }, table, context) =>
    predictFitted(steps[steps.length - 1], applyAll(steps.slice(0, -1), table, context), context),
  needs: ({ steps }, wanted) => steps.reduceRight((later, step) => needsOf(step, later), wanted),
  parts: ({ steps }) => steps,
};
