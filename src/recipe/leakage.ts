import { DxError, type Warn } from '../core/errors.js';
import type { Dataset } from '../data/dataset.js';
import type { Lineage } from '../data/table.js';
import type { FittedStep } from './applier.js';
import { repeatsExtremes } from './extremes.js';
import { matchesFingerprint } from './fingerprint.js';
import { innerOf } from './fitted.js';
import type { ModelParts } from './model-parts.js';

/** The rows that each fitted recipe of this process learnt from. They are no part of a model or its file. */
export const trainingRows: WeakMap<object, Lineage> = /* @__PURE__ */ new WeakMap();

/** Whether two tables are known to have a row in common. */
export function shareRows(a: Lineage, b: Lineage): boolean {
  if (a.source !== b.source) return false;
  if (!a.rows || !b.rows) return true;
  const rows = new Set(a.rows);
  return b.rows.some((row) => rows.has(row));
}

// An updated model holds the one that it was made from, and has seen the rows of both.
function learntFrom(fitted: FittedStep, rows: Lineage): boolean {
  const lineage = trainingRows.get(fitted);
  return (lineage && shareRows(lineage, rows)) || innerOf(fitted).some((inner) => learntFrom(inner, rows));
}

/** Whether a model is known to have learnt from some of these rows: in this process, or by what its file keeps. */
export function sameAsTraining({ fitted, inputs, fingerprint, formatOne }: ModelParts, data: Dataset): boolean {
  if (learntFrom(fitted, data.table.parts.lineage)) return true;
  if (formatOne && repeatsExtremes(inputs, formatOne, data)) return true;
  return fingerprint !== undefined && matchesFingerprint(inputs, fingerprint, data);
}

/** The lineage of rows after a transformer has passed over them: marked, if it was fitted on their own outcomes. */
export function markLeakage(lineage: Lineage, trainedOn: Lineage | undefined): Lineage {
  if (!trainedOn || !shareRows(lineage, trainedOn)) return lineage;
  return { ...lineage, leakedBy: [...new Set([...(lineage.leakedBy ?? []), ...(trainedOn.leakedBy ?? [])])] };
}

/** Refuses to validate on data that has seen its own outcomes, unless that is allowed, which always warns. */
export function guardLeakage(owner: string, data: Dataset, allowed: boolean, warn: Warn): void {
  const steps = data.table.parts.lineage.leakedBy?.join(' and ');
  if (allowed) {
    const cause = steps ? `${steps} saw the outcomes of the test rows` : 'Leakage was allowed';
    warn('LEAKAGE', `${cause}, so these figures are optimistic. Do not report them as performance.`);
  } else if (steps) {
    throw new DxError(
      'LEAKAGE',
      `${owner}: this data has passed through ${steps}, fitted on the same rows' outcomes, so any score would be too ` +
        'good. Give the untransformed data, and put the step in the recipe: pipeline(step, model).',
      { option: 'allowLeakage' },
    );
  }
}
